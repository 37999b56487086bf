#include "seqfile/project/check/seq-rule-private.h"

const SeqRule seq_kettle_rules[] = {
  { NULL },
};
