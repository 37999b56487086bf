#include "seqfile/rows/seq-numbering-preview.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/rows/seq-numbering-job-private.h"
#include "seqfile/store/seq-store-private.h"

#define UNKNOWN_NUMBER "…"

G_DEFINE_BOXED_TYPE(SeqNumberingPreview, seq_numbering_preview, seq_numbering_preview_copy,
                    seq_numbering_preview_free)

static char *
describe_layout(const SeqCsvReader *reader)
{
  const char *name = seq_csv_name_delimiter(reader->layout.delimiter);

  if (reader->header_start < 0)
    return g_strdup_printf(_("Cells are separated by “%s”, and there is no header"), name);
  return g_strdup_printf(_("Cells are separated by “%s”, and the header is on line %u"), name,
                         (guint)reader->header_line);
}

/* A column without a name of its own goes by its number. */
static char **
list_columns(const SeqCsvReader *reader)
{
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  char **columns = g_new0(char *, reader->names->len + 1);

  for (guint i = 0; i < reader->names->len; i++) {
    char *name = reader->names->pdata[i];

    columns[i] = *name != '\0' && g_hash_table_add(seen, name) ? g_strdelimit(g_strdup(name), "\r\n", ' ')
                                                               : seq_number_format(i + 1);
  }
  return columns;
}

static char **
read_row(const SeqCsvReader *reader, guint32 start)
{
  char **cells = g_new0(char *, reader->names->len + 1);
  SeqCsvCell cell = seq_csv_cell_at(&reader->batch, start);

  for (guint i = 0; i < reader->names->len; i++) {
    cells[i] = seq_csv_reader_dup_text(reader, cell);
    seq_csv_cell_skip(&reader->batch, &cell, 1);
  }
  return cells;
}

static gboolean
read_input(SeqNumberingPreview *self, SeqNumbering *numbering, const char *path, guint row_count,
           GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqCsvReader) reader = NULL;

  if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return seq_fail(error, SEQ_ERROR_REFUSED, _("%s is not a regular file"), path);
  reader = seq_csv_reader_open(path, numbering->csv, cancellable, error);
  if (reader == NULL)
    return FALSE;
  self->columns = list_columns(reader);
  self->layout = describe_layout(reader);
  g_ptr_array_add(self->rows, g_strdupv(self->columns));
  do {
    if (!seq_csv_reader_next(reader, error))
      return FALSE;
    for (guint32 i = 0; i < reader->batch.row_count && self->rows->len <= row_count; i++)
      g_ptr_array_add(self->rows, read_row(reader, reader->batch.rows[i]));
  } while (reader->batch.length > 0 && self->rows->len <= row_count);
  return self->rows->len > 1 ||
         seq_fail(error, SEQ_ERROR_REFUSED, _("%s has no rows to number"), reader->input->label);
}

/* Adds a number for each row of the batch, or NULL for one that gets none. */
static gboolean
list_batch(SeqNumberingJob *job, GPtrArray *numbers, guint row_count, gboolean known, GError **error)
{
  const SeqCsvScan *batch = &job->reader->batch;
  guint32 place = 0;

  for (guint32 i = 0; i < batch->row_count && numbers->len < row_count; i++) {
    gboolean gets_one = place < job->places.count &&
                        (i + 1 == batch->row_count || job->places.offsets[place] < batch->rows[i + 1]);
    gint64 value = 0;

    if (gets_one && known && !seq_numbering_job_take(job, place, 1, &value, error))
      return FALSE;
    g_ptr_array_add(numbers, !gets_one ? NULL : known ? seq_number_format(value) : g_strdup(UNKNOWN_NUMBER));
    place += gets_one;
  }
  return TRUE;
}

static gboolean
list_numbers(SeqNumberingJob *job, GPtrArray *numbers, guint row_count, gboolean known, GError **error)
{
  if (known && !seq_numbering_job_prepare(job, FALSE, error))
    return FALSE;
  do {
    if (!(known ? seq_numbering_job_next(job, error) : seq_numbering_job_read(job, error)) ||
        !list_batch(job, numbers, row_count, known, error))
      return FALSE;
  } while (job->reader->batch.length > 0 && numbers->len < row_count);
  return TRUE;
}

static void
put_cell(SeqNumberingPreview *self, guint row, gboolean replaces, const char *text)
{
  char **cells = self->rows->pdata[row];

  if (replaces) {
    g_free(cells[self->column]);
  } else {
    guint length = g_strv_length(cells);

    cells = self->rows->pdata[row] = g_renew(char *, cells, length + 2);
    memmove(cells + 1, cells, (length + 1) * sizeof *cells);
  }
  cells[self->column] = g_strdup(text);
}

static gboolean
add_numbers(SeqNumberingPreview *self, SeqNumbering *numbering, const char *path, gboolean connect,
            GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqNumberingJob) job = seq_numbering_job_open(numbering, path, cancellable, error);
  g_autoptr(GPtrArray) numbers = g_ptr_array_new_with_free_func(g_free);
  gboolean known = connect || !seq_store_needs_connection(numbering->definition);

  if (job == NULL || !list_numbers(job, numbers, self->rows->len - 1, known, error))
    return FALSE;
  self->column = job->places.column;
  if (numbers->len + 1 < self->rows->len || self->column >= g_strv_length(self->columns))
    return seq_numbering_job_fail_changed(job, error);
  if (!numbering->fills)
    put_cell(self, 0, FALSE, job->header_cell != NULL ? numbering->column : "");
  for (guint i = 0; i < numbers->len; i++) {
    if (numbers->pdata[i] != NULL)
      put_cell(self, i + 1, numbering->fills, numbers->pdata[i]);
  }
  return TRUE;
}

/**
 * seq_numbering_preview_new:
 * @numbering: a numbering
 * @input: (type filename): a delimited file
 * @row_count: how many rows to show; at least 1
 * @connect: whether a database may be asked for the next value; if not, its numbers show as "…"
 * @cancellable: (nullable): cancels the call
 *
 * Draws and writes nothing. To fill a column it reads the whole file, and otherwise only its start.
 *
 * Returns: (transfer full): the preview, which may have a problem
 */
SeqNumberingPreview *
seq_numbering_preview_new(SeqNumbering *numbering, const char *input, guint row_count, gboolean connect,
                          GCancellable *cancellable)
{
  g_autoptr(GError) error = NULL;
  SeqNumberingPreview *self;

  g_return_val_if_fail(SEQ_IS_NUMBERING(numbering) && input != NULL && row_count > 0, NULL);

  self = g_new0(SeqNumberingPreview, 1);
  self->rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  if (!read_input(self, numbering, input, row_count, cancellable, &error) ||
      !add_numbers(self, numbering, input, connect, cancellable, &error))
    self->problem = g_strdup(error->message);
  if (self->columns == NULL)
    self->columns = g_new0(char *, 1);
  return self;
}

/**
 * seq_numbering_preview_copy:
 * @self: a preview
 *
 * Returns: (transfer full): the same preview
 */
SeqNumberingPreview *
seq_numbering_preview_copy(const SeqNumberingPreview *self)
{
  SeqNumberingPreview *copy = g_memdup2(self, sizeof *self);

  copy->columns = g_strdupv(self->columns);
  copy->rows = g_ptr_array_ref(self->rows);
  copy->layout = g_strdup(self->layout);
  copy->problem = g_strdup(self->problem);
  return copy;
}

void
seq_numbering_preview_free(SeqNumberingPreview *self)
{
  g_strfreev(self->columns);
  g_ptr_array_unref(self->rows);
  g_free(self->layout);
  g_free(self->problem);
  g_free(self);
}
