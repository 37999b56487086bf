#include "seqfile/format/seq-document-private.h"

const SeqFormat seq_kettle_formats[] = {
  { NULL },
};
