#include "seqfile/csv/seq-csv-layout-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/base/seq-source-private.h"
#include "seqfile/csv/seq-csv-reading-private.h"
#include "seqfile/csv/seq-csv-scan-private.h"

#define FIRST_READ ((gsize)4096)
#define DELIMITERS ",;\t|"

const char *
seq_csv_name_delimiter(char delimiter)
{
  const char text[] = { delimiter, '\0' };

  return delimiter == '\t' ? "tab" : g_intern_string(text);
}

/* For a file of one column: a delimiter that does not split it. */
static const SeqCsvReading *
find_unused_delimiter(const SeqCsvReading *readings, const char *label)
{
  const SeqCsvReading *found = NULL;

  for (const SeqCsvReading *reading = readings; reading->delimiter != '\0'; reading++) {
    if (reading->keeps_rows_whole &&
        (found == NULL || (reading->delimiter == '\t' && seq_path_has_extension(label, ".tsv"))))
      found = reading;
  }
  return found != NULL ? found : readings;
}

static const SeqCsvReading *
choose_reading(const SeqCsvReading *readings, const SeqCsvInput *input, gsize start,
               const SeqCsvSettings *settings, GError **error)
{
  const SeqCsvReading *best = readings, *tied = NULL;

  for (const SeqCsvReading *reading = readings + 1; reading->delimiter != '\0'; reading++) {
    int order = seq_csv_reading_compare(reading, best);

    tied = order > 0 ? NULL : order == 0 ? reading : tied;
    best = order > 0 ? reading : best;
  }
  if (best->score == 0)
    return find_unused_delimiter(readings, input->label);
  if (tied == NULL)
    return best;
  seq_csv_input_fail(input, start + best->rows[best->header].start, error, SEQ_ERROR_AMBIGUOUS,
                     _("both “%s” and “%s” could separate the cells; choose one with %s"),
                     seq_csv_name_delimiter(best->delimiter), seq_csv_name_delimiter(tied->delimiter),
                     seq_csv_settings_get_label(settings, SEQ_CSV_DELIMITER));
  return NULL;
}

static gboolean
take_reading(SeqCsvLayout *layout, const SeqCsvReading *reading, const SeqCsvInput *input,
             const SeqCsvSettings *settings, GError **error)
{
  const SeqCsvShape *header = &reading->rows[reading->header];
  const char *skip = seq_csv_settings_get_label(settings, SEQ_CSV_SKIP);
  gsize start = layout->table_start + header->start;

  if (reading->rival != reading->header)
    return seq_csv_input_fail(
        input, start, error, SEQ_ERROR_AMBIGUOUS,
        _("this line could be the header, or a title above the header on line %u; say how many lines lie "
          "above the header with %s"),
        (guint)seq_csv_input_get_line(input, layout->table_start + reading->rows[reading->rival].start),
        skip);
  if (header->numbers > 0 && header->numbers == header->filled && !settings->no_header && !settings->has_skip)
    return seq_csv_input_fail(
        input, start, error, SEQ_ERROR_AMBIGUOUS,
        _("this line has only numbers; if it is data, say so with %s, and if it is the header, "
          "say how many lines lie above it with %s"),
        seq_csv_settings_get_label(settings, SEQ_CSV_NO_HEADER), skip);
  layout->delimiter = reading->delimiter;
  layout->table_start = start;
  layout->found_title = reading->header > 0;
  return TRUE;
}

gboolean
seq_csv_layout_check_head(const SeqCsvInput *input, gsize length, GError **error)
{
  return length < SEQ_LIMIT_CSV_RECORD_BYTES ||
         seq_fail(error, SEQ_ERROR_LIMIT, _("%s: more than the limit of %u MiB lies above the header"),
                  input->label, (guint)(SEQ_LIMIT_CSV_RECORD_BYTES / SEQ_MIB));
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
take_sample(SeqCsvSample *sample, SeqCsvInput *input, gsize start, const SeqCsvSettings *settings,
            GError **error)
{
  g_auto(SeqCsvScan) scan = { .delimiter = ',', .ignores_quotes = settings->no_quotes };
  gsize end = start;

  for (gsize scale = 1;; scale *= 4) {
    if (!skip_lines(input, &end, SEQ_CSV_SAMPLE_ROWS * scale, start + SEQ_MIB * scale, error))
      return FALSE;
    *sample =
        (SeqCsvSample){ input->data + start, (guint32)(end - start), input->at_end && end == input->length };
    seq_csv_scan(&scan, sample->data, sample->length, sample->at_end);
    if (scan.row_count >= 2 || scan.unclosed || sample->at_end)
      return TRUE;
    /* A row that is too long will be refused, so no delimiter need be tried on it. */
    if (end - start >= SEQ_LIMIT_CSV_RECORD_BYTES) {
      sample->length = scan.length;
      return TRUE;
    }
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
  *start = end >= strlen(SEQ_UTF8_BOM) ? seq_bom_length(input->data) : 0;
  line = input->data + *start;
  if (end - *start > 5 && g_ascii_strncasecmp(line, "sep=", 4) == 0 && strchr(DELIMITERS, line[4]) != NULL &&
      seq_csv_is_line_end(line[5])) {
    layout->delimiter = layout->delimiter ?: line[4];
    if (settings->skip == 0)
      *start = end;
  }
  return skip_lines(input, start, settings->skip, SEQ_LIMIT_CSV_RECORD_BYTES, error) &&
         seq_csv_layout_check_head(input, *start, error);
}

gboolean
seq_csv_layout_find(SeqCsvLayout *out_layout, SeqCsvInput *input, const SeqCsvSettings *settings,
                    GError **error)
{
  g_autofree SeqCsvReading *readings = g_new0(SeqCsvReading, sizeof DELIMITERS);
  const SeqCsvReading *best;
  const char *valid_end;
  SeqCsvSample sample;

  *out_layout = (SeqCsvLayout){ .delimiter = settings->delimiter };
  if (!skip_preamble(out_layout, input, settings, error) ||
      !take_sample(&sample, input, out_layout->table_start, settings, error))
    return FALSE;
  /* The sample may end within a character. */
  out_layout->is_utf8 = g_utf8_validate_len(sample.data, sample.length, &valid_end) ||
                        (sample.length >= SEQ_MIB && sample.data + sample.length - valid_end < 4);

  for (guint i = 0; i < (out_layout->delimiter != '\0' ? 1 : strlen(DELIMITERS)); i++) {
    readings[i].delimiter = out_layout->delimiter ?: DELIMITERS[i];
    seq_csv_reading_make(&readings[i], &sample, settings);
  }
  best = choose_reading(readings, input, out_layout->table_start, settings, error);
  return best != NULL && take_reading(out_layout, best, input, settings, error);
}
