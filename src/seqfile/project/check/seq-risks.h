#pragma once

#include "seqfile/project/index/seq-index.h"

G_BEGIN_DECLS

SEQ_API GStrv seq_index_describe_risks(SeqIndex *self, SeqSequence *sequence);

G_END_DECLS
