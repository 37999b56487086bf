/* The cells of a scanned row. */
#pragma once

#include "seqfile/csv/seq-csv-scan-private.h"

/* Offsets in the scan's data, quotes included. */
typedef struct {
  guint32 start;
  guint32 end;
} SeqCsvCell;

/* The cell that begins at `start`, such as a row's first. */
static inline SeqCsvCell
seq_csv_cell_at(const SeqCsvScan *scan, guint32 start)
{
  guint32 word = start / 64;
  guint64 bits = scan->breaks[word] & G_MAXUINT64 << start % 64;

  while (bits == 0)
    bits = scan->breaks[++word];
  return (SeqCsvCell){ start, word * 64 + (guint32)__builtin_ctzll(bits) };
}

/* Moves to the next cell, unless this is the row's last. */
static inline gboolean
seq_csv_cell_next(const SeqCsvScan *scan, SeqCsvCell *cell)
{
  if (cell->end == scan->length || scan->data[cell->end] != scan->delimiter)
    return FALSE;
  *cell = seq_csv_cell_at(scan, cell->end + 1);
  return TRUE;
}

/* Moves `count` cells on. Returns how many of them the row lacks; then `cell` is empty, at the row's end. */
static inline guint
seq_csv_cell_skip(const SeqCsvScan *scan, SeqCsvCell *cell, guint count)
{
  while (count > 0 && seq_csv_cell_next(scan, cell))
    count--;
  if (count > 0)
    cell->start = cell->end;
  return count;
}

/* Puts `text` in quotes if it holds a quote, a line end or one of `delimiters`. */
void seq_csv_quote(GString *text, const char *delimiters);

/* Appends the cell's text, without its quotes. */
void seq_csv_cell_append(const SeqCsvScan *scan, SeqCsvCell cell, GString *text);

/* The text without blanks around it, as far as it lies in one piece: doubled quotes stay doubled. For an empty
 * cell, `start` is where a value belongs. */
SeqCsvCell seq_csv_cell_trim(const SeqCsvScan *scan, SeqCsvCell cell);

/* Whether a trimmed cell is a 64-bit integer. A fraction of zeros, as in 12.00, is allowed. */
gboolean seq_csv_cell_get_integer(const SeqCsvScan *scan, SeqCsvCell trimmed, gint64 *out_value);

/* Whether it has only digits and the punctuation of numbers, dates and times. */
gboolean seq_csv_cell_looks_numeric(const SeqCsvScan *scan, SeqCsvCell trimmed);
