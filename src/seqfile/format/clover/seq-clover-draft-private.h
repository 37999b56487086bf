#pragma once

#include "seqfile/format/seq-document-private.h"

/* SeqDocumentClass.draft for graphs and .cfg files. */
SeqSequence *seq_clover_draft(SeqDocument *document, SeqSequence *original, const SeqFields *fields,
                              SeqFields *hints);
