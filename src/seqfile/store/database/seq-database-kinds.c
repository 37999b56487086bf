#include "seqfile/store/seq-store-private.h"

const SeqStoreKind seq_database_store_kinds[] = {
  { NULL },
};
