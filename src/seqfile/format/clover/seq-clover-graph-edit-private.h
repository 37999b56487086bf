#pragma once

#include "seqfile/format/seq-document-private.h"

/* Sets the functions that turn edits of a graph's sequences into splices. */
void seq_clover_graph_install_edits(SeqDocumentClass *klass);
