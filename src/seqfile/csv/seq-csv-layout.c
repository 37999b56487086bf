#include "seqfile/csv/seq-csv-layout-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/csv/seq-csv-cell-private.h"

#define SAMPLE_ROWS 100
#define FIRST_READ ((gsize)4096)
#define DELIMITERS ",;\t|"

typedef struct {
  const char *data;
  guint32 length;
  gboolean at_end;
} Sample;

typedef struct {
  guint32 start;
  guint32 end;
  guint cells;
  guint width; /* up to the last filled cell */
  guint filled;
  guint numbers;
  gboolean after_gap;   /* an empty row precedes it */
  gboolean splits_text; /* has a delimiter that is not between two digits */
} Row;

/* The sample, as one delimiter would have it. */
typedef struct {
  char delimiter;
  Row rows[SAMPLE_ROWS];
  guint count;
  guint header;
  guint rival; /* another row that may as well be the header; else equal to it */
  guint score; /* 0 if it does not make a table */
  guint stray_quotes;
  gboolean splits_text;
} Reading;

static Row
measure_row(const SeqCsvScan *scan, guint32 start)
{
  SeqCsvCell cell = seq_csv_cell_at(scan, start);
  Row row = { .start = start };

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
  return row;
}

static guint
count_rows_with(const Reading *self, guint first, guint cells)
{
  guint count = 0;

  for (guint i = first; i < self->count; i++)
    count += self->rows[i].cells == cells;
  return count;
}

/* The first row that spans the table, whose width is that of the commonest kind of row. */
static guint
find_first_full_row(const Reading *self)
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
  for (const Row *row = self->rows; row->width < width; row = &self->rows[++first]) {
    if (row->cells >= cells && row->filled * 2 > width)
      break;
  }
  return first;
}

static gboolean
has_names_above_numbers(const Reading *self, guint position)
{
  return position + 1 < self->count && self->rows[position].numbers == 0 &&
         self->rows[position + 1].numbers > 0;
}

/* The rows above the first full one are a title, unless one of them is a header that is short of names. */
static void
find_header(Reading *self)
{
  guint full = find_first_full_row(self);
  const Row *row = &self->rows[full];
  guint wide = 0;

  while (wide < full && self->rows[wide].filled < 2)
    wide++;
  self->header = self->rival = full;
  if (full == 0) {
    /* A title may have as many cells as the table by chance. */
    if (has_names_above_numbers(self, 1) && row[1].after_gap && !row[2].after_gap &&
        row[1].filled == row[2].filled && row[1].filled > 1)
      self->rival = 1;
  } else if (row->numbers == row->filled || (row->numbers > 0 && wide < full && !row->after_gap)) {
    self->header = self->rival = MIN(wide, full - 1);
  } else if (row->numbers > 0 ? wide < full || !row->after_gap
                              : wide < full && !row->after_gap && !has_names_above_numbers(self, full)) {
    self->header = MIN(wide, full - 1);
  }
}

static void
score_reading(Reading *self, gboolean has_header)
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

static void
read_sample(Reading *self, const Sample *sample, const SeqCsvSettings *settings)
{
  g_auto(SeqCsvScan) scan = { .delimiter = self->delimiter, .ignores_quotes = settings->no_quotes };

  seq_csv_scan(&scan, sample->data, sample->length, sample->at_end);
  self->count = MIN(scan.row_count, SAMPLE_ROWS);
  self->stray_quotes = scan.stray_quotes;
  for (guint i = 0; i < self->count; i++) {
    guint32 previous_end = i > 0 ? self->rows[i - 1].end : 0;

    self->rows[i] = measure_row(&scan, scan.rows[i]);
    self->rows[i].after_gap = seq_csv_count_lines(scan.data + previous_end, scan.rows[i] - previous_end) > 1;
  }
  if (self->count == 0)
    return;
  if (!settings->has_skip && !settings->no_header)
    find_header(self);
  score_reading(self, !settings->no_header);
}

/* Positive if `a` is the likelier one. */
static int
compare_readings(const Reading *a, const Reading *b)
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

static const char *
name_delimiter(char delimiter)
{
  return delimiter == ',' ? "," : delimiter == ';' ? ";" : delimiter == '|' ? "|" : "tab";
}

/* For a file of one column: a delimiter that does not split it. */
static char
choose_unused_delimiter(const Reading *readings, const char *label)
{
  if (seq_path_has_extension(label, ".tsv"))
    return '\t';
  for (const Reading *reading = readings; reading->delimiter != '\0'; reading++) {
    if (count_rows_with(reading, 0, 1) == reading->count)
      return reading->delimiter;
  }
  return ',';
}

static gboolean
choose_reading(SeqCsvLayout *layout, const Reading *readings, const SeqCsvInput *input,
               const SeqCsvSettings *settings, GError **error)
{
  const Reading *best = readings, *tied = NULL;
  gsize header;

  for (const Reading *reading = readings + 1; reading->delimiter != '\0'; reading++) {
    int order = compare_readings(reading, best);

    tied = order > 0 ? NULL : order == 0 ? reading : tied;
    best = order > 0 ? reading : best;
  }
  if (best->score == 0) {
    layout->delimiter = layout->delimiter ?: choose_unused_delimiter(readings, input->label);
    return TRUE;
  }
  header = layout->table_start + best->rows[best->header].start;
  if (tied != NULL)
    return seq_csv_input_fail(input, header, error, SEQ_ERROR_AMBIGUOUS,
                              _("both “%s” and “%s” could separate the cells; choose one with %s"),
                              name_delimiter(best->delimiter), name_delimiter(tied->delimiter),
                              seq_csv_settings_get_label(settings, SEQ_CSV_DELIMITER));
  if (best->rival != best->header)
    return seq_csv_input_fail(
        input, header, error, SEQ_ERROR_AMBIGUOUS,
        _("this line could be the header, or a title above the header on line %u; say how many lines lie "
          "above the header with %s"),
        (guint)seq_csv_input_get_line(input, layout->table_start + best->rows[best->rival].start),
        seq_csv_settings_get_label(settings, SEQ_CSV_SKIP));
  layout->delimiter = best->delimiter;
  layout->table_start = header;
  layout->found_title = best->header > 0;
  return TRUE;
}

/* Moves `*at` past `count` lines, or to the end of the input, or to `limit`. */
static gboolean
skip_lines(SeqCsvInput *input, gsize *at, guint64 count, gsize limit, GError **error)
{
  while (count > 0 && *at < limit) {
    gsize end = *at + seq_csv_skip_line(input->data + *at, input->length - *at);
    gboolean whole = end > *at && (input->data[end - 1] == '\n' || end < input->length);

    if (whole || input->at_end || end >= limit) {
      count = whole ? count - 1 : 0;
      *at = MIN(end, limit);
    } else if (!seq_csv_input_fill(input, input->length + 1, MIN(input->length * 2 + FIRST_READ, limit + 1),
                                   error)) {
      return FALSE;
    }
  }
  return TRUE;
}

/* A hundred lines or a megabyte; more only if that does not hold two rows. */
static gboolean
take_sample(Sample *sample, SeqCsvInput *input, gsize start, const SeqCsvSettings *settings, GError **error)
{
  g_auto(SeqCsvScan) scan = { .delimiter = ',', .ignores_quotes = settings->no_quotes };
  gsize end = start;

  for (gsize scale = 1;; scale *= 4) {
    if (!skip_lines(input, &end, SAMPLE_ROWS * scale, start + SEQ_MIB * scale, error))
      return FALSE;
    *sample = (Sample){ input->data + start, (guint32)(end - start), input->at_end && end == input->length };
    seq_csv_scan(&scan, sample->data, sample->length, sample->at_end);
    if (scan.row_count >= 2 || scan.unclosed || sample->at_end || end - start >= SEQ_LIMIT_CSV_RECORD_BYTES)
      return TRUE;
  }
}

/* Passes the byte order mark, the lines that the user said to skip, and Excel's "sep=;" line. */
static gboolean
skip_preamble(SeqCsvLayout *layout, SeqCsvInput *input, const SeqCsvSettings *settings, GError **error)
{
  gsize *start = &layout->table_start;
  const char *line;
  gsize end = 0;

  if (!skip_lines(input, &end, 1, SEQ_MIB, error))
    return FALSE;
  if (memchr(input->data, '\0', end) != NULL)
    return seq_csv_input_fail(input, 0, error, SEQ_ERROR_WRONG_FORMAT,
                              _("this is not delimited text; save it as CSV, or if it is UTF-16 without a "
                                "byte order mark, give UTF-16LE as %s"),
                              seq_csv_settings_get_label(settings, SEQ_CSV_ENCODING));
  *start = end >= 3 && memcmp(input->data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  line = input->data + *start;
  if (end - *start > 5 && g_ascii_strncasecmp(line, "sep=", 4) == 0 && strchr(DELIMITERS, line[4]) != NULL &&
      seq_csv_is_line_end(line[5])) {
    layout->delimiter = layout->delimiter ?: line[4];
    if (settings->skip == 0)
      *start = end;
  }
  if (!skip_lines(input, start, settings->skip, SEQ_LIMIT_CSV_RECORD_BYTES, error))
    return FALSE;
  return *start < SEQ_LIMIT_CSV_RECORD_BYTES ||
         seq_fail(error, SEQ_ERROR_LIMIT, _("%s: more than %u MiB lie above the header"), input->label,
                  (guint)(SEQ_LIMIT_CSV_RECORD_BYTES / SEQ_MIB));
}

gboolean
seq_csv_layout_find(SeqCsvLayout *out_layout, SeqCsvInput *input, const SeqCsvSettings *settings,
                    GError **error)
{
  g_autofree Reading *readings = g_new0(Reading, sizeof DELIMITERS);
  const char *valid_end;
  Sample sample;

  *out_layout = (SeqCsvLayout){ .delimiter = settings->delimiter };
  if (!skip_preamble(out_layout, input, settings, error) ||
      !take_sample(&sample, input, out_layout->table_start, settings, error))
    return FALSE;
  /* The sample may end within a character. */
  out_layout->is_utf8 = g_utf8_validate_len(sample.data, sample.length, &valid_end) ||
                        (sample.length >= SEQ_MIB && sample.data + sample.length - valid_end < 4);

  for (guint i = 0; i < (out_layout->delimiter != '\0' ? 1 : strlen(DELIMITERS)); i++) {
    readings[i].delimiter = out_layout->delimiter ?: DELIMITERS[i];
    read_sample(&readings[i], &sample, settings);
  }
  return choose_reading(out_layout, readings, input, settings, error);
}
