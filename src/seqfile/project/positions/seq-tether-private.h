/* Ties a generator to the files that define its sequence, so that it never goes on in a store which an edit
 * has carried the position away from. docs/positions.md has the protocol. For one thread at a time. */
#pragma once

#include "seqfile/project/seq-project.h"
#include "seqfile/store/seq-store-private.h"

G_DECLARE_FINAL_TYPE(SeqTether, seq_tether, SEQ, TETHER, GObject)

SeqTether *seq_tether_new(SeqProject *project, SeqSequence *sequence);

/* The sequence as it is now; SEQ_ERROR_CHANGED if it has gone, left its store or turned round. */
SeqSequence *seq_tether_check(SeqTether *self, GCancellable *cancellable, GError **error);

/* seq_store_reserve(), of values that no edit can have carried over as unused. */
gboolean seq_tether_reserve(SeqTether *self, SeqStore *store, guint64 count, GArray *runs,
                            GCancellable *cancellable, GError **error);
