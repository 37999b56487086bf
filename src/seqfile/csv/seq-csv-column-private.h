/* Columns by name, and the keys in them. */
#pragma once

#include "seqfile/csv/seq-csv-reader-private.h"

/* Whether the header has that name, in any letter case. */
gboolean seq_csv_has_column(const SeqCsvReader *reader, const char *name);

/* By its name, exact or else in any letter case; or else by its number, from 1. Gives the position from 0. */
gboolean seq_csv_find_column(const SeqCsvReader *reader, const char *name, guint *out_column, GError **error);

typedef struct {
  gboolean found; /* FALSE if every cell is empty */
  gint64 lowest;
  gint64 highest;
} SeqCsvKeyRange;

void seq_csv_key_range_add(SeqCsvKeyRange *self, gint64 key);

/* Sets the error for a cell that should hold a key, and returns FALSE. */
gboolean seq_csv_fail_key(const SeqCsvReader *reader, SeqCsvCell cell, const char *column, GError **error);

/* The range of the integers in a column of a file. Empty cells are passed over, and any other text is an
 * error. `fields` (nullable) has the SEQ_CSV_ keys. */
gboolean seq_csv_find_key_range(const char *path, const char *column, const SeqFields *fields,
                                SeqCsvKeyRange *out_range, GCancellable *cancellable, GError **error);
