#include "seqfile/format/uses/seq-use-ops-private.h"

const SeqUseOps seq_clover_use_ops = { NULL };
