/* What a graph says about a node, beside its code. */
#pragma once

#include "seqfile/format/clover/seq-clover-graph-private.h"

gboolean seq_clover_node_is_off(SeqDocument *document, const SeqElement *node);

/* The fields of a <Metadata>, internal or linked, name to type; NULL where they cannot be known. */
SeqFields *seq_clover_metadata_dup_fields(SeqDocument *document, const SeqElement *metadata);
