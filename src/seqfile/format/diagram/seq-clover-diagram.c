#include "seqfile/format/diagram/seq-diagram-ops-private.h"

const SeqDiagramOps seq_clover_diagram_ops = { 0 };
