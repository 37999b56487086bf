/* Puts sealed edits on disk: all of them or none, and never over a file that changed since it was read. */
#pragma once

#include "seqfile/base/seq-edits-private.h"

typedef struct _SeqTransaction SeqTransaction;

/* Locks the folders, finishes an interrupted change, compares every target, and syncs the temporaries.
 * `grounds` maps the paths of other files that were read to a SeqStamp each. Those are locked and compared too,
 * so no other change has touched them, or will until the transaction is freed. `edits` may be empty.
 * Freeing the transaction without a commit leaves nothing behind. */
SeqTransaction *seq_transaction_prepare(const char *root, SeqEdits *edits, GHashTable *grounds,
                                        GCancellable *cancellable, GError **error);

/* Renames new files first and deletes last, so that no link ever dangles. A failure rolls back. */
gboolean seq_transaction_commit(SeqTransaction *self, GError **error);
void seq_transaction_free(SeqTransaction *self);

/* Whether a change was killed between its first rename and its last. Changes nothing. */
gboolean seq_transaction_was_interrupted(const char *root);

/* Finishes such a change, or clears up after one that had not yet touched a target. */
gboolean seq_transaction_recover(const char *root, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqTransaction, seq_transaction_free)
