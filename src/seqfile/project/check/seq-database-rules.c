#include "seqfile/project/check/seq-rule-private.h"

const SeqRule seq_database_rules[] = {
  { NULL },
};
