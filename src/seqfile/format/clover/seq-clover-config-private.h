/* A shared sequence in a .cfg file. */
#pragma once

#include "seqfile/format/clover/seq-clover-document-private.h"

#define SEQ_TYPE_CLOVER_CONFIG (seq_clover_config_get_type())
G_DECLARE_FINAL_TYPE(SeqCloverConfig, seq_clover_config, SEQ, CLOVER_CONFIG, SeqCloverDocument)
