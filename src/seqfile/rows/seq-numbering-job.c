#include "seqfile/rows/seq-numbering-job-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/format/seq-document-private.h"
#include "seqfile/project/positions/seq-draw.h"

#define REPORT_EVERY_US (100 * 1000)
/* Rows from a pipe cannot be counted beforehand, so each batch of them costs a sync. */
#define SYNCED_BATCH_SIZE (8 * SEQ_MIB)
/* How much of the time a survey takes, roughly. */
#define SURVEY_SHARE 0.25

static gboolean
name_new_column(SeqNumberingJob *self, GError **error)
{
  SeqNumbering *numbering = self->numbering;
  const SeqCsvReader *reader = self->reader;

  if (reader->header_start < 0)
    return TRUE;
  if (seq_csv_has_column(reader, numbering->column))
    return seq_fail(
        error, SEQ_ERROR_REFUSED,
        _("%s:%u: there is a column “%s” already; give the new one another name with %s, or number "
          "only its empty cells with %s"),
        reader->input->label, (guint)reader->header_line, numbering->column,
        seq_numbering_get_label(numbering, SEQ_NUMBERING_COLUMN),
        seq_numbering_get_label(numbering, SEQ_NUMBERING_FILL));
  self->header_cell = seq_csv_reader_encode_cell(reader, numbering->column, error);
  return self->header_cell != NULL;
}

SeqNumberingJob *
seq_numbering_job_open(SeqNumbering *numbering, const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqNumberingJob) self = g_new0(SeqNumberingJob, 1);

  self->numbering = numbering;
  self->cancellable = cancellable;
  self->definition = seq_definition_copy(numbering->definition);
  self->reported_at = g_get_monotonic_time();
  self->reader = seq_csv_reader_open(path, numbering->csv, cancellable, error);
  if (self->reader == NULL)
    return NULL;
  if (self->reader->names->len == 0)
    return g_steal_pointer(&self);
  if (numbering->fills ? !seq_places_choose_column(&self->places, self->reader, numbering->column, error)
                       : !name_new_column(self, error))
    return NULL;
  if (numbering->grouping != SEQ_GROUPING_NONE &&
      (self->groups = seq_groups_new(numbering, self->reader, error)) == NULL)
    return NULL;
  return g_steal_pointer(&self);
}

void
seq_numbering_job_free(SeqNumberingJob *self)
{
  g_clear_pointer(&self->groups, seq_groups_free);
  g_clear_pointer(&self->reader, seq_csv_reader_free);
  g_clear_pointer(&self->runs, g_array_unref);
  g_clear_object(&self->generator);
  g_clear_object(&self->counter);
  seq_places_clear(&self->places);
  seq_definition_free(self->definition);
  g_free(self->header_cell);
  g_free(self);
}

static gboolean
open_generator(SeqNumberingJob *self, SeqSequence *sequence, GError **error)
{
  SeqGenerator *generator =
      seq_project_open_generator(self->numbering->project, sequence, self->typed_context, error);

  if (generator == NULL)
    return FALSE;
  seq_generator_set_cached(generator, 1);
  g_clear_object(&self->generator);
  self->generator = generator;
  return TRUE;
}

/* Goes along with a sequence that an edit has taken to another store, if it counts on as before. */
static gboolean
follow_edit(SeqNumberingJob *self)
{
  const SeqDefinition *old = seq_generator_get_definition(self->generator);
  SeqSequence *opened = self->numbering->sequence;
  g_autoptr(SeqDocument) document = seq_project_load_document(self->numbering->project, opened->path, NULL);
  SeqSequence *fresh = document != NULL ? seq_document_find_counterpart(document, opened) : NULL;

  return fresh != NULL && fresh->persistent && fresh->definition->step == old->step &&
         g_strcmp0(fresh->definition->store_key, old->store_key) != 0 && open_generator(self, fresh, NULL);
}

gboolean
seq_numbering_job_use_sequence(SeqNumberingJob *self, const char *typed_context, GError **error)
{
  if (self->numbering->sequence == NULL)
    return TRUE;
  self->typed_context = typed_context;
  if (!open_generator(self, self->numbering->sequence, error))
    return FALSE;
  if (!seq_csv_reader_can_rewind(self->reader))
    self->reader->batch_size = SYNCED_BATCH_SIZE;
  return TRUE;
}

static void
report_progress(SeqNumberingJob *self)
{
  const SeqCsvInput *input = self->reader->input;
  double fraction = input->size > 0 ? MIN((double)input->position / (double)input->size, 1) : -1;

  if (g_get_monotonic_time() - self->reported_at < REPORT_EVERY_US)
    return;
  self->reported_at = g_get_monotonic_time();
  if (self->surveying)
    fraction *= SURVEY_SHARE;
  else if (self->surveyed)
    fraction = SURVEY_SHARE + fraction * (1 - SURVEY_SHARE);
  seq_numbering_emit_progress(self->numbering, self->surveying ? 0 : self->places.total, fraction);
}

gboolean
seq_numbering_job_read(SeqNumberingJob *self, GError **error)
{
  report_progress(self);
  return seq_csv_reader_next(self->reader, error) && seq_places_find(&self->places, self->reader, error);
}

static gboolean
go_back(SeqNumberingJob *self, GError **error)
{
  self->surveyed = TRUE;
  self->expected = self->places.total;
  self->places.total = 0;
  return seq_csv_reader_rewind(self->reader, error);
}

static gboolean
survey(SeqNumberingJob *self, GError **error)
{
  self->surveying = TRUE;
  do {
    if (!seq_numbering_job_read(self, error))
      return FALSE;
  } while (self->reader->batch.length > 0);
  self->surveying = FALSE;
  return go_back(self, error);
}

static gboolean
can_draw_again(SeqNumberingJob *self, const GError *cause)
{
  if (g_error_matches(cause, SEQ_ERROR, SEQ_ERROR_CHANGED))
    return follow_edit(self);
  return g_error_matches(cause, SEQ_ERROR, SEQ_ERROR_BUSY) && seq_numbering_emit_busy(self->numbering, cause);
}

static gboolean
draw(SeqNumberingJob *self, guint64 count, GError **error)
{
  g_autoptr(GError) cause = NULL;

  g_clear_pointer(&self->runs, g_array_unref);
  self->run = 0;
  while ((self->runs = seq_generator_draw(self->counter ?: self->generator, count, self->cancellable,
                                          &cause)) == NULL) {
    if (!can_draw_again(self, cause)) {
      g_propagate_error(error, g_steal_pointer(&cause));
      return FALSE;
    }
    g_clear_error(&cause);
  }
  return TRUE;
}

/* Has the definition go on from where the kept sequence stands, with the step that its store really has. */
static gboolean
peek(SeqNumberingJob *self, GError **error)
{
  SeqPosition position;

  if (!seq_definition_peek(self->numbering->definition, &position, self->cancellable, error))
    return FALSE;
  if (!position.known)
    return seq_fail(error, SEQ_ERROR_REFUSED, _("The next value of “%s” cannot be known without drawing it"),
                    self->definition->name);
  self->definition->initial = position.next;
  self->definition->step = position.step;
  return TRUE;
}

static gboolean
start_past_keys(SeqNumberingJob *self, GError **error)
{
  SeqDefinition *definition = self->definition;
  const SeqCsvKeyRange *keys = &self->places.keys;

  if (!self->surveyed)
    return seq_fail(
        error, SEQ_ERROR_AMBIGUOUS,
        _("The highest number in a pipe cannot be known beforehand; give the first number with %s, or "
          "name a file"),
        seq_numbering_get_label(self->numbering, SEQ_FIELD_START));
  if (keys->found &&
      !seq_definition_first_past(definition, definition->start,
                                 definition->step < 0 ? keys->lowest : keys->highest, &definition->initial))
    return seq_fail(error, SEQ_ERROR_EXHAUSTED,
                    _("%s: no 64-bit number is left after those in the column “%s”"),
                    self->reader->input->label, self->numbering->column);
  return TRUE;
}

static gboolean
count_in_memory(SeqNumberingJob *self, GError **error)
{
  const SeqDefinition *definition = self->definition;
  g_autoptr(SeqDefinition) counter =
      seq_definition_new(definition->name, definition->start, definition->step);

  counter->initial = definition->initial;
  counter->has_max = definition->has_max;
  counter->max = definition->max;
  self->counter = seq_generator_new(counter, error);
  return self->counter != NULL;
}

gboolean
seq_numbering_job_prepare(SeqNumberingJob *self, gboolean unseen, GError **error)
{
  SeqNumbering *numbering = self->numbering;
  gboolean draws = self->generator != NULL;
  gboolean follows_keys =
      numbering->fills && !numbering->has_start && !seq_definition_cycles(self->definition);

  /* This saves a pass. A database's numbers cannot be foretold, since it may cache them or skip some. */
  if (draws && unseen && !numbering->fills && seq_csv_reader_can_rewind(self->reader) &&
      seq_sequence_get_state_path(numbering->sequence) != NULL)
    return peek(self, error) && count_in_memory(self, error);
  if (numbering->sequence != NULL && (numbering->fills || !draws) && !peek(self, error))
    return FALSE;
  if (numbering->fills && !follows_keys)
    seq_places_guard(&self->places, self->definition, self->definition->initial);
  if ((draws || numbering->fills) && seq_csv_reader_can_rewind(self->reader) && !survey(self, error))
    return FALSE;
  if (follows_keys && !start_past_keys(self, error))
    return FALSE;
  if (!draws)
    return count_in_memory(self, error);
  self->drawn_at_once = self->surveyed;
  return !self->drawn_at_once || draw(self, self->expected, error);
}

gboolean
seq_numbering_job_settle(SeqNumberingJob *self, gint64 last, gboolean *out_again, GError **error)
{
  const SeqRun *run;

  *out_again = FALSE;
  if (self->generator == NULL || self->counter == NULL || self->places.total == 0)
    return TRUE;
  g_clear_object(&self->counter);
  if (!draw(self, self->places.total, error))
    return FALSE;
  run = &g_array_index(self->runs, SeqRun, 0);
  self->drawn_at_once = TRUE;
  *out_again = self->runs->len > 1 || run->first != self->definition->initial ||
               (guint64)run->first + (guint64)run->step * (run->count - 1) != (guint64)last;
  return !*out_again || go_back(self, error);
}

gboolean
seq_numbering_job_fail_changed(SeqNumberingJob *self, GError **error)
{
  return seq_fail(error, SEQ_ERROR_CHANGED,
                  _("%s changed while it was being read; try again once it is complete"),
                  self->reader->input->label);
}

gboolean
seq_numbering_job_next(SeqNumberingJob *self, GError **error)
{
  if (!seq_numbering_job_read(self, error))
    return FALSE;
  if (self->surveyed && (self->reader->batch.length > 0 ? self->places.total > self->expected
                                                        : self->places.total < self->expected))
    return seq_numbering_job_fail_changed(self, error);
  return self->groups != NULL || self->drawn_at_once || draw(self, self->places.count, error);
}

gboolean
seq_numbering_job_take(SeqNumberingJob *self, guint32 first, guint32 count, gint64 *out_values,
                       GError **error)
{
  if (self->groups != NULL)
    return seq_groups_number(self->groups, self->places.offsets + first, count, out_values, error);
  while (count > 0) {
    SeqRun *run = &g_array_index(self->runs, SeqRun, self->run);
    guint32 taken = (guint32)MIN(count, run->count);
    guint64 value = (guint64)run->first, step = (guint64)run->step;

    for (guint32 i = 0; i < taken; i++, value += step)
      *out_values++ = (gint64)value;
    run->first = (gint64)value;
    run->count -= taken;
    self->run += run->count == 0;
    count -= taken;
  }
  return TRUE;
}
