#pragma once

#include "seqfile/project/index/seq-index.h"
#include "seqfile/store/seq-store.h"

G_BEGIN_DECLS

SEQ_API GStrv seq_index_describe_risks(SeqIndex *self, SeqSequence *sequence, const SeqPosition *position);

G_END_DECLS
