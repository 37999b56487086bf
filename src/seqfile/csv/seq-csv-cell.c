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

static gboolean
is_number_punctuation(gunichar character)
{
  return g_unichar_isspace(character) ||
         (character != 0 && g_utf8_strchr("+-.,:/%'’−", -1, character) != NULL);
}

gboolean
seq_csv_cell_looks_numeric(const SeqCsvScan *scan, SeqCsvCell trimmed)
{
  const char *end = scan->data + trimmed.end;
  gboolean has_digit = FALSE;

  for (const char *at = scan->data + trimmed.start; at < end;) {
    gunichar character = g_utf8_get_char_validated(at, end - at);
    gboolean is_utf8 = character < (gunichar)-2;
    gboolean is_exponent = has_digit && (*at == 'e' || *at == 'E') && at + 1 < end;

    /* In most other encodings, a byte that is a space stands for itself. */
    character = is_utf8 ? character : (guchar)*at;
    if (g_unichar_isdigit(character))
      has_digit = TRUE;
    else if (!is_exponent && !is_number_punctuation(character))
      return FALSE;
    at = is_utf8 ? g_utf8_next_char(at) : at + 1;
  }
  return has_digit;
}
