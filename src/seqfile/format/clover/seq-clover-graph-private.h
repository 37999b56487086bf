/* A Clover job: graph, subgraph, jobflow or data service. */
#pragma once

#include "seqfile/format/clover/seq-clover-document-private.h"
#include "seqfile/format/xml/seq-xml-private.h"

#define SEQ_TYPE_CLOVER_GRAPH (seq_clover_graph_get_type())
G_DECLARE_FINAL_TYPE(SeqCloverGraph, seq_clover_graph, SEQ, CLOVER_GRAPH, SeqCloverDocument)

const SeqXml *seq_clover_graph_get_xml(SeqCloverGraph *self);
const SeqElement *seq_clover_graph_get_element(SeqCloverGraph *self, SeqSequence *sequence);

/* Tables of the folders that build on this one. */
extern const SeqUseOps seq_clover_use_ops;
extern const SeqDiagramOps seq_clover_diagram_ops;
