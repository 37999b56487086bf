#pragma once

#include "seqfile/format/seq-document-private.h"

struct _SeqUseOps {
  GObject *(*find)(SeqDocument *document);
};

extern const SeqUseOps seq_clover_use_ops;
