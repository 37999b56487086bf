#include "seqfile/csv/seq-csv-column-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"

#define LISTED_NAMES 20
#define SHOWN_CHARACTERS 40

/* Equal for names that differ only in letter case, in how accents are composed, or in kinds of space. */
static char *
fold_name(const char *name)
{
  g_autofree char *valid = g_utf8_make_valid(name, -1);
  g_autofree char *folded = g_utf8_casefold(valid, -1);

  return g_strstrip(g_strdelimit(g_utf8_normalize(folded, -1, G_NORMALIZE_ALL), "\r\n\t", ' '));
}

/* Returns how many columns match. */
static guint
match_name(const SeqCsvReader *reader, const char *name, gboolean exactly, guint *out_first)
{
  g_autofree char *wanted = exactly ? g_strdup(name) : fold_name(name);
  guint count = 0;

  for (guint i = reader->names->len; *wanted != '\0' && i-- > 0;) {
    g_autofree char *folded = exactly ? NULL : fold_name(reader->names->pdata[i]);

    if (strcmp(exactly ? reader->names->pdata[i] : folded, wanted) == 0) {
      *out_first = i;
      count++;
    }
  }
  return count;
}

gboolean
seq_csv_has_column(const SeqCsvReader *reader, const char *name)
{
  guint column;

  return match_name(reader, name, FALSE, &column) > 0;
}

static char *
quote_briefly(const char *text)
{
  g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), SHOWN_CHARACTERS));

  return g_strdup_printf(strlen(start) < strlen(text) ? _("“%s…”") : _("“%s”"), start);
}

static char *
describe_columns(const SeqCsvReader *reader)
{
  g_autoptr(GString) list = g_string_new(NULL);

  if (reader->names->len == 0)
    return g_strdup(_("the file is empty"));
  if (reader->header_start < 0)
    return g_strdup_printf(_("without a header, give a column’s number, from 1 to %u"), reader->names->len);
  for (guint i = 0; i < MIN(reader->names->len, LISTED_NAMES); i++) {
    g_autofree char *name = quote_briefly(reader->names->pdata[i]);

    g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", name);
  }
  if (reader->names->len > LISTED_NAMES)
    g_string_append(list, ", …");
  if (!reader->layout.is_utf8 && reader->settings->encoding == NULL)
    return g_strdup_printf(_("choose from %s, or name the file’s encoding, which is not UTF-8, with %s"),
                           list->str, seq_csv_settings_get_label(reader->settings, SEQ_CSV_ENCODING));
  return g_strdup_printf(_("choose from %s"), list->str);
}

gboolean
seq_csv_find_column(const SeqCsvReader *reader, const char *name, guint *out_column, GError **error)
{
  guint count = match_name(reader, name, TRUE, out_column) ?: match_name(reader, name, FALSE, out_column);
  g_autofree char *advice = NULL;
  guint64 number;

  if (count == 1)
    return TRUE;
  if (count > 1)
    return seq_fail(error, SEQ_ERROR_AMBIGUOUS,
                    _("%s:%u: several columns are called “%s”; give the column’s number instead, such as %u"),
                    reader->input->label, (guint)reader->header_line, name, *out_column + 1);
  if (reader->names->len > 0 && g_ascii_string_to_unsigned(name, 10, 1, reader->names->len, &number, NULL)) {
    *out_column = (guint)number - 1;
    return TRUE;
  }
  advice = describe_columns(reader);
  return seq_fail(error, SEQ_ERROR_NOT_FOUND, _("%s:%u: there is no column “%s”; %s"), reader->input->label,
                  (guint)reader->header_line, name, advice);
}

void
seq_csv_key_range_add(SeqCsvKeyRange *self, gint64 key)
{
  self->lowest = self->found ? MIN(self->lowest, key) : key;
  self->highest = self->found ? MAX(self->highest, key) : key;
  self->found = TRUE;
}

gboolean
seq_csv_fail_key(const SeqCsvReader *reader, SeqCsvCell cell, const char *column, GError **error)
{
  g_autofree char *text = seq_csv_reader_dup_text(reader, cell);
  g_autofree char *shown = quote_briefly(text);

  return seq_csv_input_fail(reader->input, cell.start, error, SEQ_ERROR_INVALID,
                            _("%s in the column “%s” is not a plain whole number within 64 bits; correct it, "
                              "or choose another column"),
                            shown, column);
}

static gboolean
add_keys(const SeqCsvReader *reader, guint column, const char *name, SeqCsvKeyRange *range, GError **error)
{
  const SeqCsvScan *batch = &reader->batch;

  for (guint32 i = 0; i < batch->row_count; i++) {
    SeqCsvCell cell = seq_csv_cell_at(batch, batch->rows[i]);
    SeqCsvCell text;
    gint64 key;

    seq_csv_cell_skip(batch, &cell, column);
    text = seq_csv_cell_trim(batch, cell);
    if (text.start == text.end)
      continue;
    if (!seq_csv_cell_get_integer(batch, text, &key))
      return seq_csv_fail_key(reader, cell, name, error);
    seq_csv_key_range_add(range, key);
  }
  return TRUE;
}

gboolean
seq_csv_find_key_range(const char *path, const char *column, const SeqFields *fields,
                       SeqCsvKeyRange *out_range, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqCsvSettings) settings = seq_csv_settings_new(fields, NULL, error);
  g_autoptr(SeqCsvReader) reader = NULL;
  guint position = 0;

  *out_range = (SeqCsvKeyRange){ 0 };
  if (settings == NULL || (reader = seq_csv_reader_open(path, settings, cancellable, error)) == NULL ||
      !seq_csv_find_column(reader, column, &position, error))
    return FALSE;
  do {
    if (!seq_csv_reader_next(reader, error) || !add_keys(reader, position, column, out_range, error))
      return FALSE;
  } while (reader->batch.length > 0);
  return TRUE;
}
