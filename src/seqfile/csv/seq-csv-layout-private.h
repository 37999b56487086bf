/* Works out from the start of a file which delimiter it has, and where its table begins. */
#pragma once

#include "seqfile/csv/seq-csv-input-private.h"

typedef struct {
  char delimiter;
  gsize table_start;    /* before it lie the byte order mark and the title */
  gboolean found_title; /* a title was recognised, rather than skipped on request */
  gboolean is_utf8;     /* as far as the start of the file tells */
} SeqCsvLayout;

/* Reads ahead in `input`, and drops nothing. The answer does not depend on how fast the bytes arrive. */
gboolean seq_csv_layout_find(SeqCsvLayout *out_layout, SeqCsvInput *input, const SeqCsvSettings *settings,
                             GError **error);

/* Fails if `length` bytes are too many to lie above the header. */
gboolean seq_csv_layout_check_head(const SeqCsvInput *input, gsize length, GError **error);

/* As the delimiter setting takes it. */
const char *seq_csv_name_delimiter(char delimiter);
