/* One run of a command: its arguments, options and project. */
#pragma once

#include "cli/ctl-command.h"

struct _CtlCall {
  const CtlCommand *command;
  const char *const *arguments; /* ends with NULL */
  guint argument_count;
  GPtrArray *projects; /* those that it has opened so far */

  /* private */
  GHashTable *values;
  GPtrArray *words;
  gint64 wait_until;
  gboolean has_waited;
};

/* Reads the words after the command's name into a call that has only its `command` set. */
gboolean ctl_call_parse(CtlCall *call, char **words, GError **error);
void ctl_call_clear(CtlCall *call);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CtlCall, ctl_call_clear)

gboolean ctl_call_has(CtlCall *call, const char *option);
/* The last value given, or NULL; and all of them, or NULL. */
const char *ctl_call_get(CtlCall *call, const char *option);
const char *const *ctl_call_get_all(CtlCall *call, const char *option);
/* Leaves `value` alone if the option was not given. */
gboolean ctl_call_get_number(CtlCall *call, const char *option, gint64 *value, GError **error);
/* Sets the field of each option's name to its value, or for a switch to "true". `options` end with an empty row. */
void ctl_call_copy_options(CtlCall *call, const CtlOption *options, SeqFields *fields);

/* A path argument as an absolute path; with --project, as seq_project_locate() has it. */
char *ctl_call_dup_path(CtlCall *call, const char *path);

/* The project of a file or folder (NULL: the working folder), with the command line's settings. The call
 * owns it. */
SeqProject *ctl_call_get_project(CtlCall *call, const char *path, GError **error);

/* The sequences that the first `count` arguments name, and the project of the first. */
GPtrArray *ctl_call_find_all(CtlCall *call, guint count, SeqProject **out_project, GError **error);
SeqSequence *ctl_call_find(CtlCall *call, const char *ref, SeqProject **out_project, GError **error);

/* Sets an error for a malformed command line, and returns FALSE. */
gboolean ctl_fail_usage(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
