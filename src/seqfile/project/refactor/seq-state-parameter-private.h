/* The parameter that a plan gives to state files: which folder it stands for, and where it is safe to use. */
#pragma once

#include "seqfile/project/change/seq-plan-private.h"

typedef struct {
  char *folder; /* its value, as written */

  /* private */
  SeqPlan *plan;
  const char *name;
  char *prefix; /* "${NAME}/" */
  char *file;   /* the project's workspace.prm */
  char *path;   /* where `folder` leads; NULL until some document can tell */
  gboolean is_new;
  GHashTable *reach; /* a document to whether it reads `file` */
} SeqStateParameter;

/* A new one stands for the folder that most of `sequences` are written with. Refuses a name that is in use
 * for something else. */
SeqStateParameter *seq_state_parameter_new(SeqPlan *plan, const char *name, GPtrArray *sequences,
                                           GError **error);
void seq_state_parameter_free(SeqStateParameter *self);

gboolean seq_state_parameter_begins(const SeqStateParameter *self, const char *url);
gboolean seq_state_parameter_reaches(SeqStateParameter *self, SeqDocument *document);

/* The same file as `${NAME}/…`, or NULL if it is not in the folder. `out_respelled` (nullable) tells that
 * the folder was written otherwise than the parameter's value, so that other launches may tell them apart. */
char *seq_state_parameter_rewrite(SeqStateParameter *self, SeqDocument *document, const char *url,
                                  gboolean *out_respelled);

/* Adds a new one to workspace.prm, and says what follows for `users`. */
gboolean seq_state_parameter_define(const SeqStateParameter *self, GPtrArray *users, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqStateParameter, seq_state_parameter_free)
