/* How a command describes itself. Parsing, help, completion and the manual page all come from here. */
#pragma once

#include <seqfile.h>

typedef struct _CtlCall CtlCall;

typedef struct {
  const char *name;
  char letter;       /* or 0 */
  const char *value; /* "N", "FILE"; NULL for a switch */
  const char *help;  /* N_() */
} CtlOption;

/* Each flag brings its options. All commands take --project, --sandbox, -P and --context. */
typedef enum {
  CTL_REPORTS = 1 << 0, /* --json */
  CTL_CHANGES = 1 << 1, /* --dry-run, --yes, --wait, --confirm-context */
  CTL_DRAWS = 1 << 2,   /* --wait, --confirm-context */
} CtlFlags;

#define CTL_MANY G_MAXINT

typedef struct {
  const char *name;      /* "list", or two words as in "db add" */
  const char *arguments; /* "REF..." */
  int min_arguments;
  int max_arguments;
  CtlFlags flags;
  const char *summary;      /* N_(), one line */
  const char *examples;     /* whole command lines, one a line */
  const CtlOption *options; /* nullable; ends with an empty row */
  /* An error in G_OPTION_ERROR exits with 2, SEQ_ERROR_BUSY with 3, any other with 1. So does FALSE
   * without an error, for a command that has reported its failure itself. */
  gboolean (*run)(CtlCall *call, GError **error);
} CtlCommand;

/* The families of commands. Each ends with an empty row. */
extern const CtlCommand ctl_list_commands[];
extern const CtlCommand ctl_edit_commands[];
extern const CtlCommand ctl_share_commands[];
extern const CtlCommand ctl_position_commands[];
extern const CtlCommand ctl_check_commands[];
extern const CtlCommand ctl_design_commands[];
extern const CtlCommand ctl_number_commands[];
extern const CtlCommand ctl_database_commands[];
extern const CtlCommand ctl_kettle_commands[];
