#include "seqfile/format/seq-document-private.h"

const SeqFormat seq_own_formats[] = {
  { NULL },
};
