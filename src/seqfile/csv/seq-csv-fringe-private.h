/* Rows at the edges of a table that people often add, and that hold no data. */
#pragma once

#include "seqfile/csv/seq-csv-reader-private.h"

/* Whether the batch's first row has only text, and that only above numbers. If so, it has further rows. */
gboolean seq_csv_begins_with_units(const SeqCsvReader *reader);

/* Whether its last row begins with a word for a sum, or is a lone cell below a wider table. It must have a row. */
gboolean seq_csv_ends_with_footer(const SeqCsvReader *reader);
