#include "seqfile/csv/seq-csv-fringe-private.h"

#define LONGEST_LABEL 40

static gboolean
is_filled(const SeqCsvScan *batch, SeqCsvCell cell)
{
  cell = seq_csv_cell_trim(batch, cell);
  return cell.start < cell.end;
}

static gboolean
is_numeric(const SeqCsvScan *batch, SeqCsvCell cell)
{
  return seq_csv_cell_looks_numeric(batch, seq_csv_cell_trim(batch, cell));
}

gboolean
seq_csv_begins_with_units(const SeqCsvReader *reader)
{
  const SeqCsvScan *batch = &reader->batch;
  SeqCsvCell cell, below;

  if (batch->row_count < 2 || reader->header_start < 0 || reader->names->len < 2)
    return FALSE;
  cell = seq_csv_cell_at(batch, batch->rows[0]);
  below = seq_csv_cell_at(batch, batch->rows[1]);
  do {
    if (is_filled(batch, cell) && (is_numeric(batch, cell) || !is_numeric(batch, below)))
      return FALSE;
    seq_csv_cell_skip(batch, &below, 1);
  } while (seq_csv_cell_next(batch, &cell));
  return TRUE;
}

static gboolean
names_sum(const SeqCsvReader *reader, SeqCsvCell cell)
{
  static const char *const words[] = { "total",  "totals",         "grand total", "sum",    "summe",
                                       "gesamt", "gesamtergebnis", "celkem",      "součet", "totale",
                                       "totaal", "suma",           NULL };
  g_autofree char *text =
      cell.end - cell.start <= LONGEST_LABEL ? seq_csv_reader_dup_text(reader, cell) : NULL;
  g_autofree char *folded = text != NULL ? g_utf8_casefold(g_strdelimit(text, ":", ' '), -1) : NULL;

  return folded != NULL && g_strv_contains(words, g_strstrip(folded));
}

static gboolean
is_lone_cell(const SeqCsvScan *batch, guint32 row)
{
  SeqCsvCell cell = seq_csv_cell_at(batch, batch->rows[row]);

  return !seq_csv_cell_next(batch, &cell);
}

gboolean
seq_csv_ends_with_footer(const SeqCsvReader *reader)
{
  const SeqCsvScan *batch = &reader->batch;
  guint32 last = batch->row_count - 1;
  SeqCsvCell cell = seq_csv_cell_at(batch, batch->rows[last]);

  if (reader->names->len < 2)
    return FALSE;
  if (is_lone_cell(batch, last) && !is_numeric(batch, cell) && (last == 0 || !is_lone_cell(batch, last - 1)))
    return TRUE;
  while (!is_filled(batch, cell) && seq_csv_cell_next(batch, &cell))
    continue;
  return names_sum(reader, cell);
}
