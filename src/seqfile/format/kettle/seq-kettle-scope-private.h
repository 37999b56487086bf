/* The variables that a transformation would start with, and their substitution. */
#pragma once

#include "seqfile/format/kettle/seq-kettle-document-private.h"

struct _SeqKettleScope {
  SeqKettleDocument *document;
  GArray *layers; /* of variables, the weakest first */
  GMutex lock;
  GHashTable *secrecy; /* a name to whether its value is a secret */
  char *trouble;       /* why a file of variables could not be read */

  /* Hop only: where connections are, the nearest first; and whether these are all such folders. */
  GPtrArray *metadata_folders;
  gboolean knows_all_folders;
};

SeqKettleScope *seq_kettle_get_scope(SeqKettleDocument *document);
void seq_kettle_scope_free(SeqKettleScope *self);

/* A later value replaces an earlier one. `origin` is a file's name or the like, for messages. */
void seq_kettle_scope_set(SeqKettleScope *self, const char *name, const char *value, const char *origin);

/* The same for a table of names and values that the loader keeps, which is not copied. */
void seq_kettle_scope_add_table(SeqKettleScope *self, GHashTable *values, const char *origin);

/* A file that may be absent. If it is there and cannot be read, that becomes the scope's trouble, and the values so far, which it may have replaced, are dropped. */
gconstpointer seq_kettle_scope_read(SeqKettleScope *self, const SeqParser *parser, const char *path);

void seq_pentaho_add_variables(SeqKettleScope *scope);
void seq_hop_add_variables(SeqKettleScope *scope);

/* The path of one of the user's own Pentaho files, such as kettle.properties. */
char *seq_pentaho_dup_user_path(const char *name);

/* Text after substitution. */
typedef struct {
  char *text;      /* unknown variables stay as written, as in the tools */
  char *unknown;   /* the first of those, or NULL */
  char *empty;     /* the first parameter that has neither a value nor a default, or NULL */
  char *origins;   /* "X from kettle.properties, …"; NULL if nothing was replaced */
  GError *failure; /* a cycle, or a limit */
} SeqKettleValue;

SeqKettleValue *seq_kettle_scope_substitute(SeqKettleScope *self, const char *text);
SeqKettleValue *seq_kettle_substitute(SeqKettleDocument *document, const char *text);
void seq_kettle_value_free(SeqKettleValue *self);

/* Fails with SEQ_ERROR_UNRESOLVED if the value is not known yet. An empty parameter is a known value,
 * unless it leaves a `required` one empty. */
gboolean seq_kettle_value_check(SeqKettleDocument *document, const SeqKettleValue *value, gboolean required,
                                GError **error);

char *seq_kettle_expand(SeqDocument *document, const char *text, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqKettleValue, seq_kettle_value_free)
