#include "seqfile/csv/seq-csv-cell-private.h"

#include <string.h>

static inline gboolean
is_blank(char byte)
{
  return byte == ' ' || byte == '\t';
}

static SeqCsvCell
trim_blanks(const char *data, SeqCsvCell cell)
{
  while (cell.start < cell.end && is_blank(data[cell.start]))
    cell.start++;
  while (cell.start < cell.end && is_blank(data[cell.end - 1]))
    cell.end--;
  return cell;
}

void
seq_csv_quote(GString *text, const char *delimiters)
{
  if (strpbrk(text->str, "\"\r\n") == NULL && strpbrk(text->str, delimiters) == NULL)
    return;
  g_string_replace(text, "\"", "\"\"", 0);
  g_string_append_c(g_string_prepend_c(text, '"'), '"');
}

/* `at` follows the opening quote. */
static void
append_quoted(const char *at, const char *end, GString *text)
{
  const char *quote;

  while ((quote = memchr(at, '"', (gsize)(end - at))) != NULL) {
    gboolean doubled = quote + 1 < end && quote[1] == '"';

    g_string_append_len(text, at, quote - at + doubled);
    at = quote + 1 + doubled;
    if (!doubled)
      break;
  }
  while (end > at && end[-1] == ' ')
    end--;
  g_string_append_len(text, at, end - at);
}

void
seq_csv_cell_append(const SeqCsvScan *scan, SeqCsvCell cell, GString *text)
{
  const char *first = scan->data + cell.start;
  const char *end = scan->data + cell.end;

  while (first < end && *first == ' ')
    first++;
  if (first < end && *first == '"' && !scan->ignores_quotes)
    append_quoted(first + 1, end, text);
  else
    g_string_append_len(text, scan->data + cell.start, cell.end - cell.start);
}

SeqCsvCell
seq_csv_cell_trim(const SeqCsvScan *scan, SeqCsvCell cell)
{
  cell = trim_blanks(scan->data, cell);
  if (cell.end - cell.start < 2 || scan->data[cell.start] != '"' || scan->data[cell.end - 1] != '"' ||
      scan->ignores_quotes)
    return cell;
  return trim_blanks(scan->data, (SeqCsvCell){ cell.start + 1, cell.end - 1 });
}

/* Not three zeros, since 12.000 is twelve thousand in much of the world. */
static gboolean
is_zero_fraction(const char *at, const char *end)
{
  if ((*at != '.' && *at != ',') || end - at == 4)
    return FALSE;
  while (++at < end && *at == '0')
    continue;
  return at == end;
}

gboolean
seq_csv_cell_get_integer(const SeqCsvScan *scan, SeqCsvCell trimmed, gint64 *out_value)
{
  const char *at = scan->data + trimmed.start;
  const char *end = scan->data + trimmed.end;
  int sign = at < end && *at == '-' ? -1 : 1;
  const char *digits;
  gint64 value = 0;

  if (at < end && (*at == '-' || *at == '+'))
    at++;
  for (digits = at; at < end && *at >= '0' && *at <= '9'; at++) {
    if (__builtin_mul_overflow(value, 10, &value) ||
        __builtin_add_overflow(value, sign * (*at - '0'), &value))
      return FALSE;
  }
  *out_value = value;
  return at > digits && (at == end || is_zero_fraction(at, end));
}

gboolean
seq_csv_cell_looks_numeric(const SeqCsvScan *scan, SeqCsvCell trimmed)
{
  gboolean has_digit = FALSE;

  for (guint32 at = trimmed.start; at < trimmed.end; at++) {
    if (g_ascii_isdigit(scan->data[at]))
      has_digit = TRUE;
    else if (strchr("+-.,:/% ", scan->data[at]) == NULL)
      return FALSE;
  }
  return has_digit;
}
