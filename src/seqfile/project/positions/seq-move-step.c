/* A move as a step of a change: what is said about it, what is checked, and its undo. */
#include "seqfile/project/positions/seq-move-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/format/seq-sequence-private.h"
#include "seqfile/project/change/seq-change-private.h"
#include "seqfile/project/positions/seq-reset.h"
#include "seqfile/store/seq-store-private.h"

G_DECLARE_FINAL_TYPE(SeqMoveStep, seq_move_step, SEQ, MOVE_STEP, SeqStep)

/* It keeps no store open, since a change may have thousands of steps. */
struct _SeqMoveStep {
  SeqStep parent_instance;

  SeqMove move;
  SeqSequence *source; /* of a carry */
};

G_DEFINE_FINAL_TYPE(SeqMoveStep, seq_move_step, SEQ_TYPE_STEP)

static const char *
label_of(SeqSequence *sequence)
{
  const char *label = sequence->definition->store_label;

  return label != NULL ? label : seq_sequence_get_title(sequence);
}

static char *
describe(SeqStep *step)
{
  const SeqMove *move = &SEQ_MOVE_STEP(step)->move;
  const char *label = label_of(move->sequence);
  SeqPosition after = seq_move_get_after(move);
  g_autofree char *old_value = seq_position_describe(&move->before);
  g_autofree char *new_value = seq_position_describe(&after);

  if (seq_move_is_there(move))
    return g_strdup_printf(_("%s: next value stays %s"), label, old_value);
  if (move->way == SEQ_MOVE_DELETE)
    return g_strdup_printf(_("%s: next value %s → no state file"), label, old_value);
  if (!move->before.exists)
    return g_strdup_printf(_("%s: new, with next value %s"), label, new_value);
  return g_strdup_printf(_("%s: next value %s → %s"), label, old_value, new_value);
}

static gboolean
peek_unused(SeqSequence *sequence, gboolean for_reset, SeqPosition *out_position, GCancellable *cancellable,
            GError **error)
{
  return seq_move_peek(sequence, for_reset, out_position, cancellable, error) &&
         (!out_position->in_use || seq_store_fail_in_use(label_of(sequence), error));
}

static gboolean
check(SeqStep *step, GCancellable *cancellable, GError **error)
{
  SeqMoveStep *self = SEQ_MOVE_STEP(step);
  gboolean forward = self->move.way == SEQ_MOVE_FORWARD;
  SeqMove now = self->move;

  if (self->source != NULL && !peek_unused(self->source, FALSE, &now.before, cancellable, error))
    return FALSE;
  /* A database has no busy state to look for, and may get its position from an earlier step. */
  if (forward && seq_sequence_get_state_path(now.sequence) == NULL)
    return TRUE;
  if (!peek_unused(now.sequence, !forward, &now.before, cancellable, error))
    return FALSE;
  if (seq_move_goes_back(&now) && !seq_move_goes_back(&self->move))
    return seq_fail(error, SEQ_ERROR_CHANGED,
                    _("“%s” was drawn from meanwhile, so this would now repeat numbers. Nothing was moved."),
                    seq_sequence_get_title(now.sequence));
  self->move.before = now.before;
  return TRUE;
}

static gboolean
apply_all(SeqStep **steps, guint count, guint *done, GCancellable *cancellable, GError **error)
{
  g_autoptr(GPtrArray) moves = g_ptr_array_sized_new(count);

  for (guint i = 0; i < count; i++) {
    SeqMoveStep *self = SEQ_MOVE_STEP(steps[i]);
    SeqPosition source;

    if (self->source != NULL) {
      if (!peek_unused(self->source, FALSE, &source, cancellable, error))
        return FALSE;
      if (!source.exists && !self->move.before.exists)
        continue;
      self->move.next = source.next;
    }
    g_ptr_array_add(moves, &self->move);
  }
  if (!seq_move_perform_all(moves, done, cancellable, error))
    return FALSE;
  *done += count - moves->len;
  return TRUE;
}

/* An edit with a carry can be undone; the undo then has a carry of its own. */
static gboolean
can_invert(SeqStep *step)
{
  return SEQ_MOVE_STEP(step)->source != NULL || seq_move_goes_back(&SEQ_MOVE_STEP(step)->move);
}

static gboolean
invert(SeqStep *step, SeqPlan *plan, GError **error)
{
  SeqMoveStep *self = SEQ_MOVE_STEP(step);
  SeqMove undo = { self->move.sequence, SEQ_ACTION_UNDO, SEQ_MOVE_FORWARD, .next = self->move.before.next };

  if (self->source != NULL)
    return TRUE;
  /* An edit may have left the store since. A database's own sequence is defined in no file. */
  return (undo.sequence->stamp.inode == 0 || seq_plan_refresh(plan, undo.sequence, NULL, error) != NULL) &&
         seq_move_peek(undo.sequence, FALSE, &undo.before, plan->cancellable, error) &&
         seq_plan_add_move(plan, &undo, error);
}

static void
seq_move_step_finalize(GObject *object)
{
  g_clear_object(&SEQ_MOVE_STEP(object)->move.sequence);
  g_clear_object(&SEQ_MOVE_STEP(object)->source);
  G_OBJECT_CLASS(seq_move_step_parent_class)->finalize(object);
}

static void
seq_move_step_class_init(SeqMoveStepClass *klass)
{
  SeqStepClass *step_class = SEQ_STEP_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = seq_move_step_finalize;
  step_class->describe = describe;
  step_class->check = check;
  step_class->apply_all = apply_all;
  step_class->can_invert = can_invert;
  step_class->invert = invert;
}

static void
seq_move_step_init(SeqMoveStep *self)
{
}

static SeqMoveStep *
step_new(const SeqMove *move)
{
  SeqMoveStep *self = g_object_new(seq_move_step_get_type(), NULL);

  self->move = *move;
  g_object_ref(move->sequence);
  return self;
}

SeqStep *
seq_move_new_carry(SeqSequence *from, SeqSequence *to, GCancellable *cancellable, GError **error)
{
  SeqMove move = { to, SEQ_ACTION_CARRY, SEQ_MOVE_FORWARD };
  SeqPosition source;
  SeqMoveStep *self;

  if (!seq_move_peek(from, FALSE, &source, cancellable, error) ||
      !seq_move_peek(to, FALSE, &move.before, cancellable, error))
    return NULL;
  move.next = source.next;
  self = step_new(&move);
  self->source = g_object_ref(from);
  return SEQ_STEP(self);
}

static gboolean
add_explanation(SeqPlan *plan, const SeqMove *move, GError **error)
{
  g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(SeqStore) store = seq_store_new(move->sequence->definition, error);

  if (store == NULL || !seq_store_explain(store, move->next, move->way != SEQ_MOVE_FORWARD, notes, warnings,
                                          plan->cancellable, error))
    return FALSE;
  for (guint i = 0; i < notes->len; i++)
    seq_plan_note(plan, "%s", (char *)notes->pdata[i]);
  for (guint i = 0; i < warnings->len; i++)
    seq_plan_warn(plan, "%s", (char *)warnings->pdata[i]);
  return TRUE;
}

static void
warn_of_values(SeqPlan *plan, const SeqMove *move)
{
  const char *name = seq_sequence_get_title(move->sequence);
  const char *label = label_of(move->sequence);
  g_autofree char *old_value = seq_position_describe(&move->before);
  g_autofree char *new_value = seq_number_format(move->next);

  if (move->way == SEQ_MOVE_DELETE)
    seq_plan_warn(plan,
                  _("%s is deleted, with its next value (%s). “%s” starts over, so numbers will repeat."),
                  label, old_value, name);
  else if (seq_move_is_repair(move))
    seq_plan_warn(plan,
                  _("%s is damaged or has run out, so the old position of “%s” is unknown. Its next value "
                    "becomes %s. Numbers will repeat if they were used from there on."),
                  label, name, new_value);
  else if (seq_move_goes_back(move))
    seq_plan_warn(plan, _("The next value of “%s” goes back from %s to %s, so numbers will repeat."), name,
                  old_value, new_value);
  else if (move->before.exists)
    seq_plan_warn(plan, _("The next value of “%s” goes from %s to %s."), name, old_value, new_value);
  else
    seq_plan_warn(plan, _("“%s” has no stored position. Its next value becomes %s."), name, new_value);
}

static gboolean
warn_of_sharers(SeqPlan *plan, SeqSequence *sequence, GError **error)
{
  SeqIndex *index = seq_plan_get_index(plan, error);
  g_autoptr(GPtrArray) sharers = index != NULL ? seq_index_list_sharers(index, sequence) : NULL;

  if (sharers != NULL && sharers->len > 0) {
    g_autofree char *names = seq_plan_describe_sequences(plan, sharers);

    seq_plan_warn(plan,
                  g_dngettext(GETTEXT_PACKAGE, "%s is shared with %s, which moves too.",
                              "%s is shared with %s, which move too.", sharers->len),
                  label_of(sequence), names);
  }
  return sharers != NULL;
}

static void
merge(SeqPlan *plan, SeqMove *planned, const SeqMove *move)
{
  SeqPosition after = seq_move_get_after(move);
  g_autofree char *value = seq_number_format(planned->next);

  if (planned->way == SEQ_MOVE_FORWARD && seq_position_is_beyond(&after, planned->next, planned->before.step))
    planned->next = move->next;
  else if (planned->way == SEQ_MOVE_ANY_WAY && planned->next != move->next)
    seq_plan_warn(plan, _("“%s” shares its position with “%s”, and so also gets that one's next value, %s."),
                  seq_sequence_get_title(move->sequence), seq_sequence_get_title(planned->sequence), value);
}

gboolean
seq_plan_add_move(SeqPlan *plan, const SeqMove *move, GError **error)
{
  const char *key = seq_sequence_get_store_key(move->sequence);
  SeqMoveStep *step = g_hash_table_lookup(plan->moves, key);

  seq_grounds_add_sequence(plan->grounds, move->sequence);
  if (step != NULL) {
    merge(plan, &step->move, move);
    return TRUE;
  }
  if (move->way != SEQ_MOVE_FORWARD) {
    warn_of_values(plan, move);
    if (!warn_of_sharers(plan, move->sequence, error))
      return FALSE;
  }
  if (!add_explanation(plan, move, error))
    return FALSE;
  step = step_new(move);
  g_hash_table_insert(plan->moves, (gpointer)key, step);
  seq_plan_add_step(plan, SEQ_STEP(step));
  return TRUE;
}

/**
 * seq_change_get_move:
 * @self: a change
 * @step: a place in seq_change_dup_steps()
 * @out_before: (out caller-allocates): where the sequence stood when the move was planned, or made
 * @out_next: (out): its next value afterwards
 *
 * Returns: (transfer none) (nullable): the sequence that the step moves; %NULL for another sort of step
 */
SeqSequence *
seq_change_get_move(SeqChange *self, guint step, SeqPosition *out_before, gint64 *out_next)
{
  const SeqMove *move;

  if (step >= self->steps->len || !SEQ_IS_MOVE_STEP(self->steps->pdata[step]))
    return NULL;
  move = &SEQ_MOVE_STEP(self->steps->pdata[step])->move;
  *out_before = move->before;
  *out_next = seq_move_is_there(move) ? move->before.next : move->next;
  return move->sequence;
}
