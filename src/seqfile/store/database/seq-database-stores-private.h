#pragma once

#include "seqfile/store/seq-store-private.h"

#define SEQ_TYPE_CELL_STORE (seq_cell_store_get_type())
G_DECLARE_FINAL_TYPE(SeqCellStore, seq_cell_store, SEQ, CELL_STORE, SeqStore)

#define SEQ_TYPE_NATIVE_STORE (seq_native_store_get_type())
G_DECLARE_FINAL_TYPE(SeqNativeStore, seq_native_store, SEQ, NATIVE_STORE, SeqStore)

/* The note that goes with every move in a database. */
char *seq_database_describe_blocks(void);
