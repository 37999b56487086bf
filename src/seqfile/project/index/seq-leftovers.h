#pragma once

#include "seqfile/project/index/seq-index.h"

G_BEGIN_DECLS

SEQ_API gboolean seq_index_is_unlinked(SeqIndex *self, SeqSequence *sequence);
SEQ_API GStrv seq_index_find_stray_states(SeqIndex *self);

G_END_DECLS
