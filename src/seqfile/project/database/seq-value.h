#pragma once

#include "seqfile/project/index/seq-index.h"
#include "seqfile/project/seq-status.h"

G_BEGIN_DECLS

#define SEQ_TYPE_VALUE (seq_value_get_type())

/**
 * SeqValue:
 * @sequence: (nullable): the sequence as it is in that context; %NULL if its file cannot be read
 * @status: where it stands there
 * @store: (nullable): where its position is kept there
 *
 * A sequence's value in one context.
 */
typedef struct {
  SeqSequence *sequence;
  SeqStatus *status;
  char *store;
} SeqValue;

SEQ_API GType seq_value_get_type(void);
SEQ_API SeqValue *seq_value_copy(const SeqValue *self);
SEQ_API void seq_value_free(SeqValue *self);
SEQ_API gboolean seq_value_shares_store(const SeqValue *self, const SeqValue *other);

SEQ_API GPtrArray *seq_project_read_values(SeqProject *self, GPtrArray *sequences, const char *context,
                                           gboolean connect, GCancellable *cancellable);
SEQ_API GPtrArray *seq_index_list_kept(SeqIndex *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqValue, seq_value_free)

G_END_DECLS
