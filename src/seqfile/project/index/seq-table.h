#pragma once

#include "seqfile/project/index/seq-index.h"

G_BEGIN_DECLS

SEQ_API char *seq_sequences_dup_csv(GPtrArray *sequences, SeqIndex *index, const char *root,
                                    gboolean with_header);
SEQ_API char *seq_sequences_dup_tsv(GPtrArray *sequences, SeqIndex *index, const char *root);

G_END_DECLS
