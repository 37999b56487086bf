/* A check is a row in a SeqRule table. docs/checks.md explains each rule to users. */
#pragma once

#include "seqfile/project/change/seq-change.h"
#include "seqfile/project/check/seq-finding.h"
#include "seqfile/project/index/seq-index-private.h"
#include "seqfile/store/seq-store.h"

typedef struct _SeqRule SeqRule;

/* One run over a project, on one thread. */
typedef struct {
  SeqProject *project;
  SeqIndex *index;
  GCancellable *cancellable;
  guint64 expected_rows; /* --expect-rows; 0 if not given */
  gboolean connect;      /* --connect: the user allows connections to databases */

  /* private */
  const SeqRule *rule;
  GPtrArray *files; /* the SeqIndexedFiles that were asked about */
  GPtrArray *findings;
  GHashTable *positions;
  GHashTable *memo;
} SeqCheck;

struct _SeqRule {
  const char *id;       /* "silent-wrap" */
  SeqSeverity severity; /* of its findings, unless it changes one */
  const char *summary;  /* N_(), one sentence */

  /* Each is optional, and is called for what was asked about, whatever its format. */
  void (*check_sequence)(SeqCheck *check, SeqSequence *sequence);
  void (*check_file)(SeqCheck *check, SeqIndexedFile *file);
  void (*check_all)(SeqCheck *check, GPtrArray *files);

  /* Optional: for the findings that were given a `fix_label`. */
  SeqChange *(*plan_fix)(SeqProject *project, SeqFinding *finding, GCancellable *cancellable, GError **error);

  const char *title; /* N_(), optional: two or three words for a row's status */
};

/* Each table ends with an empty row. */
extern const SeqRule seq_definition_rules[];
extern const SeqRule seq_code_rules[];
extern const SeqRule seq_state_rules[];
extern const SeqRule seq_kettle_rules[];
extern const SeqRule seq_database_rules[];

/* A rule may change `severity` and set `fix_label` on a finding that it has just reported. */
struct _SeqFinding {
  GObject parent_instance;

  const SeqRule *rule;
  SeqSeverity severity;
  char *path;
  guint line;
  char *message;
  SeqSequence *sequence; /* nullable */
  char *root;            /* of the project that keeps its acceptance */
  char *subject;         /* what an acceptance names: a REF, or a file */
  char *accepted_reason;
  const char *fix_label; /* translated, such as "Use Separate Counters" */
};

/* These report for the running rule, at a sequence, a use or a line of a file. The message has the cause and
 * what to do, without "file:line:". The check owns the result. */
SeqFinding *seq_check_report(SeqCheck *self, SeqSequence *sequence, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
SeqFinding *seq_check_report_use(SeqCheck *self, SeqUse *use, const char *format, ...) G_GNUC_PRINTF(3, 4);
SeqFinding *seq_check_report_file(SeqCheck *self, const char *root, const char *path, guint line,
                                  const char *format, ...) G_GNUC_PRINTF(5, 6);

/* The sequence's position, read once a store and check. NULL with no error where it has a problem of its
 * own, or is in a database and `connect` is off. */
const SeqPosition *seq_check_peek(SeqCheck *self, SeqSequence *sequence, GError **error);

/* Keeps what the running rule has worked out about `key`, until it ends. `make` gives NULL or text. */
const char *seq_check_remember(SeqCheck *self, gconstpointer key,
                               char *(*make)(SeqCheck *self, gconstpointer key));

/* Gives each finding that the project has accepted its reason. */
void seq_check_mark_accepted(SeqCheck *self, SeqLoader *loader);
