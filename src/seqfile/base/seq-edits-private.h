/* Wanted edits to several files, as splices. Nothing here touches the disk. */
#pragma once

#include "seqfile/base/seq-source-private.h"

typedef struct {
  gsize start;
  gsize end;
  char *text;
} SeqSplice;

typedef struct {
  SeqSource *before; /* its bytes are NULL for a new file */
  SeqSource *after;  /* set by seq_edits_seal(); its bytes are NULL for a deleted file */
  GArray *splices;   /* SeqSplice, in order once sealed */
  gboolean deletes;
} SeqFileEdit;

typedef struct {
  GPtrArray *files;   /* SeqFileEdit */
  GPtrArray *folders; /* paths to create; a new file's own folder need not be listed */
} SeqEdits;

SeqEdits *seq_edits_new(void);
SeqEdits *seq_edits_ref(SeqEdits *self);
void seq_edits_unref(SeqEdits *self);

/* Replaces text[start, end). Insertions at one offset keep the order of the calls, and a splice that
 * repeats an earlier replacement counts once. To create a file, splice at 0 of a source without bytes. */
void seq_edits_splice(SeqEdits *self, SeqSource *source, gsize start, gsize end, const char *text);
void seq_edits_delete(SeqEdits *self, SeqSource *source);
void seq_edits_add_folder(SeqEdits *self, const char *path);

/* Works out each file's new content, and drops edits that change nothing. No splice may follow. */
gboolean seq_edits_seal(SeqEdits *self, GError **error);

/* The edit of the file at `path`, by whatever symlink, or NULL. */
const SeqFileEdit *seq_edits_lookup(const SeqEdits *self, const char *path);

/* The sealed edits that give every byte back. */
SeqEdits *seq_edits_invert(const SeqEdits *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqEdits, seq_edits_unref)
