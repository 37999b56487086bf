#include "seqfile/rows/seq-numbering-run.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-file-private.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/csv/seq-csv-fringe-private.h"
#include "seqfile/format/seq-conf-private.h"
#include "seqfile/rows/seq-numbering-job-private.h"
#include "seqfile/rows/seq-splicer-private.h"
#include "seqfile/store/seq-state-file-private.h"

#define SLICE 1024

static SeqNumberingReport *
copy_report(const SeqNumberingReport *report)
{
  return g_memdup2(report, sizeof *report);
}

G_DEFINE_BOXED_TYPE(SeqNumberingReport, seq_numbering_report, copy_report, g_free)

/**
 * seq_numbering_report_describe:
 * @self: a report
 * @dry: whether it is that of a dry run
 *
 * Returns: (transfer full): a sentence such as "Numbered 3 rows, from 1 to 3"
 */
char *
seq_numbering_report_describe(const SeqNumberingReport *self, gboolean dry)
{
  g_autofree char *count = seq_number_format((gint64)self->count);
  g_autofree char *first = seq_number_format(self->first);
  g_autofree char *last = seq_number_format(self->last);

  if (self->count == 0)
    return g_strdup(_("No row needs a number"));
  return g_strdup_printf(dry ? g_dngettext(GETTEXT_PACKAGE, "Would number %s row, from %s to %s",
                                           "Would number %s rows, from %s to %s", self->count)
                             : g_dngettext(GETTEXT_PACKAGE, "Numbered %s row, from %s to %s",
                                           "Numbered %s rows, from %s to %s", self->count),
                         count, first, last);
}

/**
 * seq_numbering_report_dup_doubts:
 * @self: a report
 *
 * Returns: (transfer full): a sentence for each line that counts as a row, but may be none
 */
GStrv
seq_numbering_report_dup_doubts(const SeqNumberingReport *self)
{
  g_autofree char *units = seq_number_format((gint64)self->units_line);
  g_autofree char *footer = seq_number_format((gint64)self->footer_line);
  GStrv doubts = g_new0(char *, 3);

  if (self->units_line > 0)
    doubts[0] = g_strdup_printf(
        _("Line %s looks like units or a second header, but counts as a row. If it is not one, delete it."),
        units);
  if (self->footer_line > 0)
    doubts[g_strv_length(doubts)] = g_strdup_printf(
        _("Line %s looks like totals or a footer, but counts as a row. If it is not one, delete it."),
        footer);
  return doubts;
}

static void
note_doubts(const SeqNumberingJob *job, SeqNumberingReport *report)
{
  const SeqCsvReader *reader = job->reader;
  const SeqCsvScan *batch = &reader->batch;
  const SeqPlaces *places = &job->places;
  guint32 last;

  if (batch->row_count == 0)
    return;
  last = batch->rows[batch->row_count - 1];
  if (report->count == 0 && places->count > 0 && seq_csv_begins_with_units(reader) &&
      places->offsets[0] < batch->rows[1])
    report->units_line = seq_csv_input_get_line(reader->input, batch->rows[0]);
  report->footer_line =
      places->count > 0 && places->offsets[places->count - 1] >= last && seq_csv_ends_with_footer(reader)
          ? seq_csv_input_get_line(reader->input, last)
          : 0;
}

static gboolean
write_head(SeqNumberingJob *job, SeqSplicer *splicer, GError **error)
{
  const SeqCsvReader *reader = job->reader;
  gsize length;
  const char *head = g_bytes_get_data(reader->head, &length);

  if (job->header_cell == NULL)
    return seq_splicer_copy(splicer, head, length, error);
  return seq_splicer_copy(splicer, head, (gsize)reader->header_start, error) &&
         seq_splicer_copy(splicer, job->header_cell, strlen(job->header_cell), error) &&
         seq_splicer_copy(splicer, &reader->layout.delimiter, 1, error) &&
         seq_splicer_copy(splicer, head + reader->header_start, length - (gsize)reader->header_start, error);
}

static gboolean
number_batch(SeqNumberingJob *job, SeqSplicer *splicer, SeqNumberingReport *report, GError **error)
{
  const SeqCsvScan *batch = &job->reader->batch;
  const SeqPlaces *places = &job->places;
  gint64 values[SLICE];

  note_doubts(job, report);
  if (splicer != NULL &&
      !seq_splicer_copy(splicer, batch->data, places->count > 0 ? places->offsets[0] : batch->length, error))
    return FALSE;
  for (guint32 first = 0; first < places->count; first += SLICE) {
    guint32 count = MIN(places->count - first, SLICE);

    if (!seq_numbering_job_take(job, first, count, values, error) ||
        (splicer != NULL && !seq_splicer_insert(splicer, batch, places, first, values, count, error)))
      return FALSE;
    report->first = report->count == 0 ? values[0] : report->first;
    report->last = values[count - 1];
    report->count += count;
  }
  return splicer == NULL || seq_splicer_flush(splicer, error);
}

/* Without a splicer, nothing is written. */
static gboolean
number_rows(SeqNumberingJob *job, SeqSplicer *splicer, SeqNumberingReport *report, GError **error)
{
  *report =
      (SeqNumberingReport){ .header_line = job->reader->layout.found_title ? job->reader->header_line : 0 };
  if (splicer != NULL && !write_head(job, splicer, error))
    return FALSE;
  do {
    if (!seq_numbering_job_next(job, error) || !number_batch(job, splicer, report, error))
      return FALSE;
  } while (job->reader->batch.length > 0);
  return TRUE;
}

static gboolean
write_rows(SeqNumberingJob *job, SeqOutput *output, SeqNumberingReport *report, GError **error)
{
  g_autoptr(SeqSplicer) splicer = seq_splicer_new(output);
  gboolean again;

  seq_output_set_encoding(output, job->reader->input->wide_encoding);
  seq_output_expect(output, job->reader->input->size);
  if (!seq_numbering_job_prepare(job, seq_output_is_unseen(output), error) ||
      !number_rows(job, splicer, report, error) ||
      !seq_numbering_job_settle(job, report->last, &again, error))
    return FALSE;
  if (again && !(seq_output_start_over(output, error) && number_rows(job, splicer, report, error)))
    return FALSE;
  return !seq_csv_input_was_resized(job->reader->input) || seq_numbering_job_fail_changed(job, error);
}

/* A state file may have any name. Unlike a table, it begins with a byte of zeros or of ones, as every value within
 * 56 bits does. */
static gboolean
looks_like_state_file(const char *path)
{
  g_autoptr(GBytes) bytes = seq_file_read(path, path, SEQ_STATE_BYTES, NULL, NULL);
  gsize size = 0;
  const guchar *data = bytes != NULL ? g_bytes_get_data(bytes, &size) : NULL;

  return (bytes != NULL && seq_path_has_extension(path, ".seq")) ||
         (size == SEQ_STATE_BYTES && (data[0] == 0 || data[0] == 0xFF));
}

static gboolean
is_definition(const char *path)
{
  g_autofree char *name = g_path_get_basename(path);

  return seq_file_role_for_path(path) != SEQ_FILE_OTHER || g_str_equal(name, SEQ_CONF_NAME);
}

static gboolean
check_output(SeqNumbering *self, const char *output, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename(output, NULL);
  g_autofree char *real = seq_path_real(absolute);
  g_autofree char *label = g_filename_display_name(output);

  if (is_definition(output) || is_definition(real))
    return seq_fail(error, SEQ_ERROR_REFUSED,
                    _("%s is the name of a job, definition or parameter file. Choose another output."),
                    label);
  if (g_strcmp0(real, self->definition->store_key) == 0 || looks_like_state_file(real))
    return seq_fail(error, SEQ_ERROR_REFUSED,
                    _("%s is a state file, whose position would be lost. Choose another output."), label);
  return TRUE;
}

/**
 * seq_numbering_run:
 * @self: a numbering
 * @input: (type filename) (nullable): a delimited file or a pipe; %NULL for standard input
 * @output: (type filename) (nullable): appears whole or not at all, and may be @input; %NULL for standard output
 * @typed_context: (nullable): the name of a protected context, as the user typed it
 * @out_report: (out caller-allocates): what was done
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Copies @input to @output with the numbers put in. A sequence whose position is kept advances by exactly the
 * number of rows, durably, before anyone can read them. A file is checked to its end before that. Numbers that were
 * drawn stay used, even if the call then fails. A job, definition, parameter or state file is refused as @output.
 *
 * Returns: whether every row was written
 */
gboolean
seq_numbering_run(SeqNumbering *self, const char *input, const char *output, const char *typed_context,
                  SeqNumberingReport *out_report, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqOutput) target = NULL;
  g_autoptr(SeqNumberingJob) job = NULL;

  g_return_val_if_fail(SEQ_IS_NUMBERING(self), FALSE);

  if ((output != NULL && !check_output(self, output, error)) ||
      (target = seq_output_open(output, error)) == NULL ||
      (job = seq_numbering_job_open(self, input, cancellable, error)) == NULL)
    return FALSE;
  if (seq_output_feeds(target, job->reader->input->fd))
    return seq_fail(
        error, SEQ_ERROR_REFUSED,
        _("%s is also where standard output goes; to replace a file, name it as the output instead"),
        job->reader->input->label);
  return seq_numbering_job_use_sequence(job, typed_context, error) &&
         write_rows(job, target, out_report, error) && seq_output_commit(target, cancellable, error);
}

/**
 * seq_numbering_dry_run:
 * @self: a numbering
 * @input: (type filename) (nullable): a delimited file or a pipe; %NULL for standard input
 * @out_report: (out caller-allocates): what a run would do
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Checks all of @input. Draws and writes nothing.
 *
 * Returns: whether every row would get its number
 */
gboolean
seq_numbering_dry_run(SeqNumbering *self, const char *input, SeqNumberingReport *out_report,
                      GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqNumberingJob) job = NULL;

  g_return_val_if_fail(SEQ_IS_NUMBERING(self), FALSE);

  job = seq_numbering_job_open(self, input, cancellable, error);
  return job != NULL && seq_numbering_job_prepare(job, FALSE, error) &&
         number_rows(job, NULL, out_report, error);
}
