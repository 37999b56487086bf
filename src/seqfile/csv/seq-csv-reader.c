#include "seqfile/csv/seq-csv-reader-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-limits-private.h"

#define BATCH_SIZE ((gsize)128 * 1024)
#define MAX_COLUMNS 2000000U
/* The longest row, its line end, and the byte that tells CR from CRLF. */
#define MAX_WINDOW (SEQ_LIMIT_CSV_RECORD_BYTES + 2)

static const char *
get_label(const SeqCsvReader *self, const char *key)
{
  return seq_csv_settings_get_label(self->settings, key);
}

gboolean
seq_csv_reader_next(SeqCsvReader *self, GError **error)
{
  SeqCsvInput *input = self->input;
  SeqCsvScan *batch = &self->batch;
  gsize needed = 1;

  seq_csv_input_drop(input, batch->length, batch->line_count);
  do {
    /* Doubling keeps the repeated scans of a long row linear. */
    gsize wanted = MIN(MAX(self->batch_size, needed * 2), MAX_WINDOW);

    if (needed > MAX_WINDOW)
      return seq_csv_input_fail(input, 0, error, SEQ_ERROR_LIMIT,
                                _("this row is longer than the limit of %u MiB; if a quote in it is never "
                                  "closed, close it, or treat quotes as ordinary characters with %s"),
                                (guint)(SEQ_LIMIT_CSV_RECORD_BYTES / SEQ_MIB),
                                get_label(self, SEQ_CSV_NO_QUOTES));
    if (!seq_csv_input_fill(input, needed, wanted, error))
      return FALSE;
    seq_csv_scan(batch, input->data, (guint32)input->length, input->at_end);
    if (batch->unclosed)
      return seq_csv_input_fail(
          input, batch->unclosed_at, error, SEQ_ERROR_MALFORMED,
          _("a quote opens a cell here and is never properly closed; close it (a quote "
            "inside it is written twice), or treat quotes as ordinary characters with %s"),
          get_label(self, SEQ_CSV_NO_QUOTES));
    needed = input->length + 1;
  } while (batch->length == 0 && !input->at_end);
  return TRUE;
}

/* The encoding of the text in the window, if that is known not to be UTF-8. */
static const char *
get_narrow_encoding(const SeqCsvReader *self)
{
  return self->input->wide_encoding == NULL ? self->settings->encoding : NULL;
}

char *
seq_csv_reader_dup_text(const SeqCsvReader *self, SeqCsvCell cell)
{
  g_autoptr(GString) text = g_string_new(NULL);
  const char *encoding = get_narrow_encoding(self);
  char *converted = NULL;

  seq_csv_cell_append(&self->batch, cell, text);
  if (encoding != NULL)
    converted = g_convert(text->str, (gssize)text->len, "UTF-8", encoding, NULL, NULL, NULL);
  return converted != NULL ? converted : g_utf8_make_valid(text->str, (gssize)text->len);
}

char *
seq_csv_reader_encode_cell(const SeqCsvReader *self, const char *text, GError **error)
{
  const char *encoding = get_narrow_encoding(self);
  g_autoptr(GString) cell = g_string_new(text);
  char *encoded;

  seq_csv_quote(cell, (const char[]){ self->layout.delimiter, '\0' });
  if (encoding == NULL)
    encoding = self->layout.is_utf8 ? "UTF-8" : "ASCII";
  encoded = g_convert(cell->str, -1, encoding, "UTF-8", NULL, NULL, NULL);
  if (encoded == NULL)
    seq_fail(error, SEQ_ERROR_AMBIGUOUS,
             _("%s is not UTF-8, so “%s” can be written into it only if %s names an encoding that has those "
               "letters"),
             self->input->label, text, get_label(self, SEQ_CSV_ENCODING));
  return encoded;
}

/* Moves bytes from the window to the head. */
static void
take_head(SeqCsvReader *self, GByteArray *head, gsize length)
{
  SeqCsvInput *input = self->input;

  g_byte_array_append(head, (const guint8 *)input->data, (guint)length);
  seq_csv_input_drop(input, length, seq_csv_count_lines(input->data, length));
  self->batch.length = self->batch.line_count = self->batch.row_count = 0;
}

static gboolean
read_names(SeqCsvReader *self, guint32 *out_end, GError **error)
{
  SeqCsvCell cell = seq_csv_cell_at(&self->batch, self->batch.rows[0]);

  self->header_line = seq_csv_input_get_line(self->input, cell.start);
  do {
    if (self->names->len == MAX_COLUMNS)
      return seq_csv_input_fail(self->input, cell.start, error, SEQ_ERROR_LIMIT,
                                _("this row has more than the limit of %u columns"), MAX_COLUMNS);
    g_ptr_array_add(self->names, self->settings->no_header ? g_strdup("")
                                                           : g_strstrip(seq_csv_reader_dup_text(self, cell)));
  } while (seq_csv_cell_next(&self->batch, &cell));
  *out_end = cell.end;
  return TRUE;
}

static gboolean
read_head(SeqCsvReader *self, GError **error)
{
  g_autoptr(GByteArray) head = g_byte_array_new();
  const SeqCsvScan *batch = &self->batch;
  guint32 end = 0;

  take_head(self, head, self->layout.table_start);
  /* Enough for most headers, without waiting for a whole batch. */
  self->batch_size = 1024;
  do {
    take_head(self, head, batch->length);
    if (!seq_csv_layout_check_head(self->input, head->len, error) || !seq_csv_reader_next(self, error))
      return FALSE;
  } while (batch->row_count == 0 && batch->length > 0);
  self->batch_size = BATCH_SIZE;

  if (batch->row_count > 0 && !read_names(self, &end, error))
    return FALSE;
  if (end > 0 && !self->settings->no_header) {
    self->header_start = head->len + batch->rows[0];
    take_head(self, head, end + seq_csv_skip_line(batch->data + end, batch->length - end));
  } else {
    take_head(self, head, 0);
  }
  self->head = g_byte_array_free_to_bytes(g_steal_pointer(&head));
  return TRUE;
}

SeqCsvReader *
seq_csv_reader_open(const char *path, const SeqCsvSettings *settings, GCancellable *cancellable,
                    GError **error)
{
  g_autoptr(SeqCsvReader) self = g_new0(SeqCsvReader, 1);

  self->settings = settings;
  self->header_start = -1;
  self->header_line = 1;
  self->names = g_ptr_array_new_with_free_func(g_free);
  self->input = seq_csv_input_open(path, settings, cancellable, error);
  if (self->input == NULL || !seq_csv_layout_find(&self->layout, self->input, settings, error))
    return NULL;
  self->batch.delimiter = self->layout.delimiter;
  self->batch.ignores_quotes = settings->no_quotes;
  return read_head(self, error) ? g_steal_pointer(&self) : NULL;
}

void
seq_csv_reader_free(SeqCsvReader *self)
{
  g_clear_pointer(&self->input, seq_csv_input_free);
  g_clear_pointer(&self->head, g_bytes_unref);
  g_ptr_array_unref(self->names);
  seq_csv_scan_clear(&self->batch);
  g_free(self);
}

gboolean
seq_csv_reader_can_rewind(const SeqCsvReader *self)
{
  return self->input->size >= 0;
}

gboolean
seq_csv_reader_rewind(SeqCsvReader *self, GError **error)
{
  SeqCsvInput *input = self->input;
  gsize length = g_bytes_get_size(self->head);

  if (!seq_csv_input_rewind(input, error) || !seq_csv_input_fill(input, length, length, error))
    return FALSE;
  /* As if the head were the last batch. */
  self->batch.length = (guint32)MIN(length, input->length);
  self->batch.line_count = seq_csv_count_lines(input->data, self->batch.length);
  self->batch.row_count = 0;
  return TRUE;
}
