/* The operations that move positions by hand. */
#include "seqfile/project/positions/seq-reset.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/project/index/seq-home-private.h"
#include "seqfile/project/positions/seq-move-private.h"
#include "seqfile/store/database/seq-survey.h"

typedef struct {
  const gint64 *value; /* what the user typed, or NULL */
  GHashTable *histories;
} Request;

typedef gboolean (*PlanOne)(SeqPlan *plan, SeqSequence *sequence, const Request *request, GError **error);

static char *
describe_unkept(SeqSequence *sequence)
{
  return g_strdup_printf(_("“%s” is not persistent: it restarts on each run, and has no position to move. To "
                           "begin elsewhere, change its start."),
                         seq_sequence_get_title(sequence));
}

static gboolean
check_movable(SeqPlan *plan, SeqSequence *sequence, GError **error)
{
  g_autofree char *message = NULL;

  if (seq_sequence_get_definition(sequence, error) == NULL)
    return FALSE;
  if (seq_sequence_get_store_key(sequence) != NULL)
    return seq_project_check_home(plan->project, sequence, plan->cancellable, error);
  message = describe_unkept(sequence);
  return seq_fail(error, SEQ_ERROR_REFUSED, "%s", message);
}

static gboolean
is_kept(gconstpointer sequence, gconstpointer unused)
{
  return seq_sequence_get_store_key((SeqSequence *)sequence) != NULL;
}

static gboolean
add_each(SeqPlan *plan, GPtrArray *sequences, PlanOne plan_one, const Request *request, GError **error)
{
  gboolean any_kept = g_ptr_array_find_with_equal_func(sequences, NULL, is_kept, NULL);

  for (guint i = 0; i < sequences->len; i++) {
    SeqSequence *sequence = seq_plan_refresh(plan, sequences->pdata[i], NULL, error);

    if (sequence == NULL || seq_sequence_get_definition(sequence, error) == NULL)
      return FALSE;
    if (any_kept && !is_kept(sequence, NULL)) {
      g_autofree char *message = describe_unkept(sequence);

      seq_plan_note(plan, "%s", message);
    } else if (!check_movable(plan, sequence, error) || !plan_one(plan, sequence, request, error)) {
      return FALSE;
    }
  }
  return TRUE;
}

static SeqChange *
plan_each(SeqProject *project, GPtrArray *sequences, const char *typed, PlanOne plan_one, const char *title,
          GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(project, cancellable);
  g_autoptr(GHashTable) histories = seq_histories_new();
  gint64 value = 0;
  Request request = { typed != NULL ? &value : NULL, histories };
  gboolean planned;

  if (typed != NULL && !seq_number_parse(typed, &value, error))
    return NULL;
  seq_survey_begin();
  planned = add_each(plan, sequences, plan_one, &request, error);
  seq_survey_end();
  return planned ? seq_plan_build(plan, title, error) : NULL;
}

static gboolean
reset_one(SeqPlan *plan, SeqSequence *sequence, const Request *request, GError **error)
{
  SeqMove move = { sequence, SEQ_ACTION_RESET, SEQ_MOVE_ANY_WAY };

  if (!seq_move_peek(sequence, TRUE, &move.before, plan->cancellable, error))
    return FALSE;
  move.next = request->value != NULL ? *request->value : move.before.start;
  return seq_plan_add_move(plan, &move, error);
}

/* `move` leads to where the sequence is, or beyond. Caches may lag behind an inexact position. */
static gboolean
add_forward(SeqPlan *plan, const SeqMove *move, GError **error)
{
  g_autofree char *value = seq_number_format(move->next);

  if (move->next != move->before.next || !move->before.exact)
    return seq_plan_add_move(plan, move, error);
  seq_plan_note(plan, _("“%s” is far enough already: its next value stays %s."),
                seq_sequence_get_title(move->sequence), value);
  return TRUE;
}

gboolean
seq_plan_advance_past(SeqPlan *plan, SeqSequence *sequence, gint64 bound, GError **error)
{
  SeqMove move = { sequence, SEQ_ACTION_ADVANCE, SEQ_MOVE_FORWARD };
  g_autofree char *value = seq_number_format(bound);

  if (!check_movable(plan, sequence, error) ||
      !seq_move_peek(sequence, FALSE, &move.before, plan->cancellable, error))
    return FALSE;
  if (!seq_definition_first_past(&(SeqDefinition){ .step = move.before.step }, move.before.next, bound,
                                 &move.next))
    return seq_fail(error, SEQ_ERROR_EXHAUSTED, _("“%s” has no value beyond %s: the 64-bit range ends there"),
                    seq_sequence_get_title(sequence), value);
  return add_forward(plan, &move, error);
}

static gboolean
advance_one_past(SeqPlan *plan, SeqSequence *sequence, const Request *request, GError **error)
{
  return seq_plan_advance_past(plan, sequence, *request->value, error);
}

static gboolean
advance_one_to(SeqPlan *plan, SeqSequence *sequence, const Request *request, GError **error)
{
  SeqMove move = { sequence, SEQ_ACTION_ADVANCE, SEQ_MOVE_FORWARD, .next = *request->value };

  if (!seq_move_peek(sequence, FALSE, &move.before, plan->cancellable, error))
    return FALSE;
  if (seq_definition_is_ahead(&(SeqDefinition){ .step = move.before.step }, move.before.next, move.next))
    move.next = move.before.next;
  return add_forward(plan, &move, error);
}

static gboolean
undo_one(SeqPlan *plan, SeqSequence *sequence, const Request *request, GError **error)
{
  SeqMove move = { sequence, SEQ_ACTION_UNDO, SEQ_MOVE_FORWARD };
  g_autoptr(GPtrArray) history = seq_histories_read(request->histories, sequence, error);
  const SeqRecord *record;

  if (history == NULL || !seq_move_peek(sequence, FALSE, &move.before, plan->cancellable, error))
    return FALSE;
  record = seq_history_find_undoable(history, &move.before);
  if (record != NULL) {
    move.next = record->before.next;
    return seq_plan_add_move(plan, &move, error);
  }
  seq_plan_note(plan,
                _("“%s” has no reset to undo: it stands at or beyond every position that it was reset from."),
                seq_sequence_get_title(sequence));
  return TRUE;
}

/**
 * seq_project_plan_reset:
 * @self: a project
 * @sequences: (element-type SeqSequence): what to reset; among others, non-persistent ones are passed over
 * @to: (nullable): the wanted next value as typed, or %NULL for each sequence's start
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Sets positions in either direction, and repairs truncated state files. The change always needs
 * confirming: its warnings give the old and new values, and who shares each store.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_reset(SeqProject *self, GPtrArray *sequences, const char *to, GCancellable *cancellable,
                       GError **error)
{
  g_autofree char *title = seq_plan_make_title(
      _("Reset “%s”"),
      g_dngettext(GETTEXT_PACKAGE, "Reset %u Sequence", "Reset %u Sequences", sequences->len), sequences);

  return plan_each(self, sequences, to, reset_one, title, cancellable, error);
}

/**
 * seq_project_plan_advance_past:
 * @self: a project
 * @sequences: (element-type SeqSequence): what to move
 * @bound: a number as typed, such as a table's highest key
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Moves each sequence to the first of its coming values that lies beyond @bound. None moves back.
 *
 * Returns: (transfer full): the change, which is empty if all are far enough
 */
SeqChange *
seq_project_plan_advance_past(SeqProject *self, GPtrArray *sequences, const char *bound,
                              GCancellable *cancellable, GError **error)
{
  g_autofree char *title = seq_plan_make_title(
      _("Move “%s” Forward"),
      g_dngettext(GETTEXT_PACKAGE, "Move %u Sequence Forward", "Move %u Sequences Forward", sequences->len),
      sequences);

  g_return_val_if_fail(bound != NULL, NULL);

  return plan_each(self, sequences, bound, advance_one_past, title, cancellable, error);
}

/**
 * seq_project_plan_advance_to:
 * @self: a project
 * @sequences: (element-type SeqSequence): what to move
 * @to: the wanted next value as typed
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Makes @to the next value of each sequence that has not reached it. None moves back.
 *
 * Returns: (transfer full): the change, which is empty if all are far enough
 */
SeqChange *
seq_project_plan_advance_to(SeqProject *self, GPtrArray *sequences, const char *to, GCancellable *cancellable,
                            GError **error)
{
  g_autofree char *title = seq_plan_make_title(
      _("Move “%s” Forward"),
      g_dngettext(GETTEXT_PACKAGE, "Move %u Sequence Forward", "Move %u Sequences Forward", sequences->len),
      sequences);

  g_return_val_if_fail(to != NULL, NULL);

  return plan_each(self, sequences, to, advance_one_to, title, cancellable, error);
}

/**
 * seq_project_plan_undo_reset:
 * @self: a project
 * @sequences: (element-type SeqSequence): what to move
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Moves each sequence forward to where it stood before the move that seq_history_find_undoable() gives.
 *
 * Returns: (transfer full): the change, which is empty if there is no such move
 */
SeqChange *
seq_project_plan_undo_reset(SeqProject *self, GPtrArray *sequences, GCancellable *cancellable, GError **error)
{
  g_autofree char *title = seq_plan_make_title(_("Undo the Reset of “%s”"),
                                               g_dngettext(GETTEXT_PACKAGE, "Undo the Reset of %u Sequence",
                                                           "Undo the Reset of %u Sequences", sequences->len),
                                               sequences);

  return plan_each(self, sequences, NULL, undo_one, title, cancellable, error);
}
