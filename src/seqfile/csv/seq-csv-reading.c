#include "seqfile/csv/seq-csv-reading-private.h"

#include <string.h>

#include "seqfile/csv/seq-csv-cell-private.h"

static SeqCsvShape
measure_row(const SeqCsvScan *scan, guint32 start)
{
  SeqCsvCell cell = seq_csv_cell_at(scan, start);
  SeqCsvShape row = { .start = start };

  do {
    SeqCsvCell text = seq_csv_cell_trim(scan, cell);

    if (row.cells++ > 0 && !(cell.start > 1 && g_ascii_isdigit(scan->data[cell.start - 2]) &&
                             cell.start < cell.end && g_ascii_isdigit(scan->data[cell.start])))
      row.splits_text = TRUE;
    if (text.start < text.end) {
      row.width = row.cells;
      row.filled++;
      row.numbers += seq_csv_cell_looks_numeric(scan, text);
    }
  } while (seq_csv_cell_next(scan, &cell));
  row.end = cell.end;
  row.has_space = memchr(scan->data + start, ' ', row.end - start) != NULL;
  return row;
}

static guint
count_rows_with(const SeqCsvReading *self, guint first, guint cells)
{
  guint count = 0;

  for (guint i = first; i < self->count; i++)
    count += self->rows[i].cells == cells;
  return count;
}

/* The first row that spans the table, whose width is that of the commonest kind of row. */
static guint
find_first_full_row(const SeqCsvReading *self)
{
  guint cells = 0, votes = 0, width = 0, first = 0;

  for (guint i = 0; i < self->count; i++) {
    guint count = self->rows[i].cells > 1 ? count_rows_with(self, 0, self->rows[i].cells) : 0;

    if (count > votes || (count == votes && self->rows[i].cells > cells)) {
      cells = self->rows[i].cells;
      votes = count;
    }
  }
  for (guint i = 0; i < self->count; i++)
    width = self->rows[i].cells == cells ? MAX(width, self->rows[i].width) : width;
  for (const SeqCsvShape *row = self->rows; row->width < width; row = &self->rows[++first]) {
    if (row->cells >= cells && row->filled * 2 > width)
      break;
  }
  return first;
}

static gboolean
has_names_above_numbers(const SeqCsvReading *self, guint position)
{
  return position + 1 < self->count && self->rows[position].numbers == 0 &&
         self->rows[position + 1].numbers > 0;
}

/* A title may have as many cells as the table, and in a file of one column it always does. */
static gboolean
may_begin_with_title(const SeqCsvReading *self)
{
  const SeqCsvShape *rows = self->rows;

  if (self->count < 3 || !rows[1].after_gap || rows[2].after_gap || rows[1].filled != rows[2].filled)
    return FALSE;
  if (self->keeps_rows_whole && rows[0].has_space && rows[1].numbers == 0)
    return TRUE;
  return has_names_above_numbers(self, 1) && (self->keeps_rows_whole || rows[1].filled > 1);
}

/* The rows above the first full one are a title, unless one of them is a header that is short of names. */
static void
find_header(SeqCsvReading *self)
{
  guint full = find_first_full_row(self);
  const SeqCsvShape *row = &self->rows[full];
  guint above = 0; /* the best header among the rows above */
  gboolean above_is_split, is_data, is_header;

  if (full == 0) {
    self->rival = may_begin_with_title(self) ? 1 : 0;
    return;
  }
  while (above + 1 < full && self->rows[above].filled < 2)
    above++;
  above_is_split = self->rows[above].filled >= 2;
  is_data = row->numbers == row->filled || (row->numbers > 0 && above_is_split && !row->after_gap);
  if (row->numbers > 0)
    is_header = !is_data && !above_is_split && row->after_gap;
  else
    is_header = !above_is_split || row->after_gap || has_names_above_numbers(self, full);
  self->header = is_header ? full : above;
  self->rival = is_data ? above : full;
}

static void
score_reading(SeqCsvReading *self, gboolean has_header)
{
  guint first = MAX(self->header, self->rival);
  guint split = self->count - first - count_rows_with(self, first, 1);
  gboolean header_is_split = self->rows[first].cells > 1;

  for (guint i = first + has_header; i < self->count; i++)
    self->splits_text |= self->rows[i].splits_text;
  if (self->count == first + has_header)
    self->splits_text = TRUE;
  /* Where the very first row is split, rows that lack their empty last cells do not count against it. */
  if (header_is_split && (split * 2 > self->count - first || (first == 0 && has_header)) &&
      (first == 0 || split > 1))
    self->score = split + count_rows_with(self, first, self->rows[first].cells);
}

void
seq_csv_reading_make(SeqCsvReading *self, const SeqCsvSample *sample, const SeqCsvSettings *settings)
{
  g_auto(SeqCsvScan) scan = { .delimiter = self->delimiter, .ignores_quotes = settings->no_quotes };

  seq_csv_scan(&scan, sample->data, sample->length, sample->at_end);
  self->count = MIN(scan.row_count, SEQ_CSV_SAMPLE_ROWS);
  self->stray_quotes = scan.stray_quotes;
  for (guint i = 0; i < self->count; i++) {
    guint32 previous_end = i > 0 ? self->rows[i - 1].end : 0;

    self->rows[i] = measure_row(&scan, scan.rows[i]);
    self->rows[i].after_gap = seq_csv_count_lines(scan.data + previous_end, scan.rows[i] - previous_end) > 1;
  }
  self->keeps_rows_whole = count_rows_with(self, 0, 1) == self->count;
  if (self->count == 0)
    return;
  if (!settings->has_skip && !settings->no_header)
    find_header(self);
  score_reading(self, !settings->no_header);
  if (self->score == 0 && !self->keeps_rows_whole)
    self->header = self->rival = 0;
}

int
seq_csv_reading_compare(const SeqCsvReading *a, const SeqCsvReading *b)
{
  gboolean a_is_decimal_comma = a->delimiter == ',' && !a->splits_text && b->score * 2 > a->score;
  gboolean b_is_decimal_comma = b->delimiter == ',' && !b->splits_text && a->score * 2 > b->score;

  if (a_is_decimal_comma != b_is_decimal_comma)
    return b_is_decimal_comma - a_is_decimal_comma;
  if (a->score != b->score)
    return (int)a->score - (int)b->score;
  if (a->stray_quotes != b->stray_quotes)
    return (int)b->stray_quotes - (int)a->stray_quotes;
  return (a->delimiter == '\t') - (b->delimiter == '\t');
}
