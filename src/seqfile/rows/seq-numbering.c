#include "seqfile/rows/seq-numbering-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/format/kettle/seq-kettle-keys-private.h"
#include "seqfile/format/kettle/seq-kettle.h"

enum {
  PROGRESS,
  BUSY,
  SIGNAL_COUNT
};

static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(SeqNumbering, seq_numbering, G_TYPE_OBJECT)

const char *
seq_numbering_get_label(SeqNumbering *self, const char *key)
{
  return seq_csv_settings_get_label(self->csv, key);
}

void
seq_numbering_emit_progress(SeqNumbering *self, guint64 rows, double fraction)
{
  g_signal_emit(self, signals[PROGRESS], 0, rows, fraction);
}

gboolean
seq_numbering_emit_busy(SeqNumbering *self, const GError *cause)
{
  gboolean again = FALSE;

  g_signal_emit(self, signals[BUSY], 0, cause, &again);
  return again;
}

static gboolean
read_counter(SeqNumbering *self, const SeqFields *fields, GError **error)
{
  gint64 start = 1, step = 1, max = 0;

  if (!seq_csv_settings_parse_number(self->csv, fields, SEQ_FIELD_START, &start, error) ||
      !seq_csv_settings_parse_number(self->csv, fields, SEQ_FIELD_STEP, &step, error) ||
      !seq_csv_settings_parse_number(self->csv, fields, SEQ_FIELD_MAX, &max, error))
    return FALSE;
  if (step == 0)
    return seq_fail(error, SEQ_ERROR_INVALID, _("%s: 0 would give every row the same number"),
                    seq_numbering_get_label(self, SEQ_FIELD_STEP));
  self->definition = seq_definition_new(self->column, start, step);
  self->definition->has_max = seq_fields_is_filled(fields, SEQ_FIELD_MAX);
  self->definition->max = max;
  self->has_start = seq_fields_is_filled(fields, SEQ_FIELD_START);
  return TRUE;
}

static gboolean
read_column(SeqNumbering *self, const SeqFields *fields, GError **error)
{
  const char *name = seq_fields_get(fields, SEQ_NUMBERING_COLUMN);

  self->fills = seq_fields_is_filled(fields, SEQ_NUMBERING_FILL);
  self->column = g_strstrip(g_utf8_make_valid(name != NULL ? name : "id", -1));
  if (*self->column == '\0')
    return seq_fail(error, SEQ_ERROR_INVALID, _("%s: the column needs a name"),
                    seq_numbering_get_label(self, SEQ_NUMBERING_COLUMN));
  if (!self->fills && strchr("=+-@", *self->column) != NULL)
    return seq_fail(error, SEQ_ERROR_INVALID,
                    _("%s: a spreadsheet would run “%s” as a formula; begin the name with another character"),
                    seq_numbering_get_label(self, SEQ_NUMBERING_COLUMN), self->column);
  return TRUE;
}

static gboolean
read_grouping(SeqNumbering *self, const SeqFields *fields, GError **error)
{
  static const char *const exclusive[] = { SEQ_NUMBERING_FILL, SEQ_NUMBERING_RESTART_ON,
                                           SEQ_NUMBERING_GROUP_BY };
  const char *given = NULL;

  for (guint i = 0; i < G_N_ELEMENTS(exclusive); i++) {
    if (seq_fields_get(fields, exclusive[i]) == NULL)
      continue;
    if (given != NULL)
      return seq_fail(error, SEQ_ERROR_INVALID, _("%s and %s do not go together; keep one of them"),
                      seq_numbering_get_label(self, given), seq_numbering_get_label(self, exclusive[i]));
    given = exclusive[i];
  }
  if (given == NULL || given == exclusive[0])
    return TRUE;
  self->grouping = given == exclusive[1] ? SEQ_GROUPING_RESTART : SEQ_GROUPING_COUNT;
  self->keys = g_strdup(seq_fields_get(fields, given));
  return TRUE;
}

/**
 * seq_numbering_new:
 * @fields: the settings, as typed; with none, a new first column "id" counts from 1 by 1
 * @labels: (nullable): by key, what messages call each setting; the default is "--KEY"
 * @error: return location for an error
 *
 * Returns: (transfer full): a numbering, or %NULL if the settings are malformed or contradict each other
 */
SeqNumbering *
seq_numbering_new(const SeqFields *fields, const SeqFields *labels, GError **error)
{
  g_autoptr(SeqNumbering) self = NULL;

  g_return_val_if_fail(fields != NULL, NULL);

  self = g_object_new(SEQ_TYPE_NUMBERING, NULL);
  self->csv = seq_csv_settings_new(fields, labels, error);
  if (self->csv == NULL || !read_column(self, fields, error) || !read_counter(self, fields, error) ||
      !read_grouping(self, fields, error))
    return NULL;
  return g_steal_pointer(&self);
}

/* A step that restarts is a plain counter, and a grouping. */
static gboolean
follow_step(SeqNumbering *self, const SeqDefinition *step, GError **error)
{
  gboolean watches_all = seq_fields_is_filled(step->settings, SEQ_SETTING_RESTART_ON_ALL);

  if (watches_all || seq_fields_is_filled(step->settings, SEQ_SETTING_RESTART_ON)) {
    if (self->fills || self->grouping != SEQ_GROUPING_NONE)
      return seq_fail(
          error, SEQ_ERROR_REFUSED,
          _("The step “%s” restarts by itself, so it can neither fill a column nor follow other groups"),
          step->store_label);
    self->grouping = watches_all ? SEQ_GROUPING_RESTART_ALL : SEQ_GROUPING_RESTART;
    self->keys = g_strdup(seq_fields_get(step->settings, SEQ_SETTING_RESTART_ON));
    self->keys_step = g_strdup(step->store_label);
  }
  seq_definition_free(self->definition);
  self->definition = seq_definition_new(step->name, step->start, step->step);
  return TRUE;
}

/**
 * seq_numbering_set_sequence:
 * @self: a numbering
 * @project: the project of @sequence
 * @sequence: where the numbers come from, in place of the start, step and maximum in the settings
 * @error: return location for an error
 *
 * Draws nothing yet. Call it at most once.
 *
 * Returns: whether the sequence is sound and suits the other settings
 */
gboolean
seq_numbering_set_sequence(SeqNumbering *self, SeqProject *project, SeqSequence *sequence, GError **error)
{
  const SeqDefinition *definition;

  g_return_val_if_fail(SEQ_IS_NUMBERING(self) && self->sequence == NULL, FALSE);

  definition = seq_sequence_get_definition(sequence, error);
  if (definition == NULL)
    return FALSE;
  self->has_start = TRUE;
  if (strcmp(definition->kind, SEQ_KIND_GROUP) == 0)
    return follow_step(self, definition, error);
  if (strcmp(definition->kind, SEQ_KIND_COUNTER) != 0) {
    if (self->grouping != SEQ_GROUPING_NONE)
      return seq_fail(
          error, SEQ_ERROR_REFUSED,
          _("“%s” keeps its position and never repeats a number, so it cannot start again for each "
            "group; number the groups with a counter instead"),
          seq_sequence_get_title(sequence));
    self->project = g_object_ref(project);
    self->sequence = g_object_ref(sequence);
  }
  seq_definition_free(self->definition);
  self->definition = seq_definition_copy(definition);
  return TRUE;
}

static void
seq_numbering_finalize(GObject *object)
{
  SeqNumbering *self = SEQ_NUMBERING(object);

  g_clear_pointer(&self->csv, seq_csv_settings_free);
  g_clear_pointer(&self->definition, seq_definition_free);
  g_clear_object(&self->project);
  g_clear_object(&self->sequence);
  g_free(self->column);
  g_free(self->keys);
  g_free(self->keys_step);
  G_OBJECT_CLASS(seq_numbering_parent_class)->finalize(object);
}

static void
seq_numbering_class_init(SeqNumberingClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = seq_numbering_finalize;

  /**
   * SeqNumbering::progress:
   * @self: the numbering
   * @rows: how many rows have their number so far
   * @fraction: how much of the work is done; below 0 for a pipe
   *
   * Emitted about ten times a second, in the thread that does the work.
   */
  signals[PROGRESS] = g_signal_new("progress", SEQ_TYPE_NUMBERING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 2, G_TYPE_UINT64, G_TYPE_DOUBLE);

  /**
   * SeqNumbering::busy:
   * @self: the numbering
   * @cause: who holds the sequence
   *
   * Emitted in the thread that does the work, since rows that came from a pipe cannot be read again.
   *
   * Returns: %TRUE, after a pause, to try again
   */
  signals[BUSY] =
      g_signal_new("busy", SEQ_TYPE_NUMBERING, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled, NULL,
                   NULL, G_TYPE_BOOLEAN, 1, G_TYPE_ERROR);
}

static void
seq_numbering_init(SeqNumbering *self)
{
}
