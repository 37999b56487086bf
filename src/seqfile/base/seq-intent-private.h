/* The record that a change keeps in the project's root while it writes, so that one that was killed can
 * be cleaned up or finished. docs/formats.md has its format. Callers hold the root's lock. */
#pragma once

#include "seqfile/base/seq-api.h"

typedef struct {
  char *path;        /* real */
  char *old_content; /* a checksum; empty for a new file */
  gboolean deletes;
} SeqIntentFile;

typedef enum {
  SEQ_INTENT_NONE,
  SEQ_INTENT_PREPARING, /* temporaries may exist; no target is touched */
  SEQ_INTENT_COMMITTED, /* all temporaries are whole; some may be in place */
} SeqIntentStage;

/* An array for SeqIntentFile. */
GArray *seq_intent_new_files(void);
char *seq_intent_checksum(GBytes *bytes);

/* Where a target's new content waits. For a deletion, an empty file there says that it is still to do. */
char *seq_intent_dup_temporary(const char *path);

SeqIntentStage seq_intent_get_stage(const char *root);
gboolean seq_intent_write(const char *root, GArray *files, GError **error);
GArray *seq_intent_read(const char *root, GError **error);
gboolean seq_intent_set_stage(const char *root, SeqIntentStage stage, GError **error);

/* Removes the temporaries that are left, and then the record. */
void seq_intent_discard(const char *root, GArray *files);
