#pragma once

#include "seqfile/format/seq-document-private.h"

struct _SeqDiagramOps {
  GObject *(*read)(SeqDocument *document);
};

extern const SeqDiagramOps seq_clover_diagram_ops;
