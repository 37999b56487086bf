#include "seqfile/base/seq-limits-private.h"
#include "seqfile/format/clover/seq-clover-config-private.h"
#include "seqfile/format/clover/seq-clover-graph-private.h"

const SeqFormat seq_clover_formats[] = {
  { ".grf", SEQ_FILE_JOB, SEQ_LIMIT_DOCUMENT_BYTES, seq_clover_graph_get_type },
  { ".sgrf", SEQ_FILE_JOB, SEQ_LIMIT_DOCUMENT_BYTES, seq_clover_graph_get_type },
  { ".jbf", SEQ_FILE_JOB, SEQ_LIMIT_DOCUMENT_BYTES, seq_clover_graph_get_type },
  { ".sjbf", SEQ_FILE_JOB, SEQ_LIMIT_DOCUMENT_BYTES, seq_clover_graph_get_type },
  { ".rjob", SEQ_FILE_JOB, SEQ_LIMIT_DOCUMENT_BYTES, seq_clover_graph_get_type },
  { ".cfg", SEQ_FILE_SHARED, SEQ_LIMIT_SMALL_FILE_BYTES, seq_clover_config_get_type },
  { ".prm", SEQ_FILE_PARAMETERS },
  { NULL },
};
