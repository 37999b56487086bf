#include "seqfile/project/positions/seq-follow-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/project/positions/seq-move-private.h"
#include "seqfile/store/database/seq-connection.h"
#include "seqfile/store/seq-store-private.h"

G_DECLARE_FINAL_TYPE(SeqFollow, seq_follow, SEQ, FOLLOW, SeqStep)

struct _SeqFollow {
  SeqStep parent_instance;

  SeqSequence *from; /* nullable */
  SeqMove move;
};

G_DEFINE_FINAL_TYPE(SeqFollow, seq_follow, SEQ_TYPE_STEP)

/* Reads both ends. `out_source` has no step where there is no earlier position. */
static gboolean
look(SeqFollow *self, SeqPosition *out_source, GCancellable *cancellable, GError **error)
{
  SeqMove *move = &self->move;
  gboolean has_row = g_str_equal(move->sequence->definition->kind, SEQ_KIND_REPOSITORY);

  *out_source = (SeqPosition){ .next = move->sequence->definition->start };
  if (self->from != NULL && !seq_move_peek(self->from, FALSE, out_source, cancellable, error))
    return FALSE;
  if (out_source->in_use)
    return seq_store_fail_in_use(self->from->definition->store_label, error);
  if (!seq_move_peek(move->sequence, has_row, &move->before, cancellable, error))
    return FALSE;
  move->next = out_source->next;
  move->way = has_row && !move->before.exists ? SEQ_MOVE_ANY_WAY : SEQ_MOVE_FORWARD;
  move->action = self->from != NULL ? SEQ_ACTION_CARRY : SEQ_ACTION_CREATE;
  return TRUE;
}

static char *
describe(SeqStep *step)
{
  const SeqMove *move = &SEQ_FOLLOW(step)->move;
  const char *label = move->sequence->definition->store_label;
  g_autofree char *old_value = seq_position_describe(&move->before);
  g_autofree char *new_value = seq_number_format(move->next);

  if (!move->before.exists)
    return g_strdup_printf(_("%s: new, with next value %s"), label, new_value);
  if (move->before.next == move->next || seq_position_is_beyond(&move->before, move->next, move->before.step))
    return g_strdup_printf(_("%s: next value stays %s"), label, old_value);
  return g_strdup_printf(_("%s: next value %s → %s"), label, old_value, new_value);
}

static gboolean
apply(SeqStep *step, GCancellable *cancellable, GError **error)
{
  SeqFollow *self = SEQ_FOLLOW(step);
  SeqPosition source;

  return look(self, &source, cancellable, error) && seq_move_perform(&self->move, cancellable, error);
}

static gboolean
can_invert(SeqStep *step)
{
  return SEQ_FOLLOW(step)->from != NULL && SEQ_FOLLOW(step)->from->persistent;
}

static gboolean
invert(SeqStep *step, SeqPlan *plan, GError **error)
{
  return seq_plan_follow(plan, SEQ_FOLLOW(step)->move.sequence, SEQ_FOLLOW(step)->from, error);
}

static void
seq_follow_finalize(GObject *object)
{
  g_clear_object(&SEQ_FOLLOW(object)->from);
  g_clear_object(&SEQ_FOLLOW(object)->move.sequence);
  G_OBJECT_CLASS(seq_follow_parent_class)->finalize(object);
}

static void
seq_follow_class_init(SeqFollowClass *klass)
{
  SeqStepClass *step_class = SEQ_STEP_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = seq_follow_finalize;
  step_class->describe = describe;
  step_class->apply = apply;
  step_class->can_invert = can_invert;
  step_class->invert = invert;
}

static void
seq_follow_init(SeqFollow *self)
{
}

gboolean
seq_plan_follow(SeqPlan *plan, SeqSequence *from, SeqSequence *to, GError **error)
{
  g_autoptr(SeqFollow) self = g_object_new(seq_follow_get_type(), NULL);
  SeqPosition source;

  g_set_object(&self->from, from);
  self->move.sequence = g_object_ref(to);
  if (!look(self, &source, plan->cancellable, error))
    return FALSE;
  if (source.exists && (source.step < 0) != (self->move.before.step < 0))
    seq_plan_warn(plan, _("Reversing the step of “%s” repeats the numbers that it has given."),
                  seq_sequence_get_title(to));
  if (source.exists)
    seq_plan_note(
        plan,
        _("Other programs that still draw from %s will give the same numbers as “%s”. Stop them first."),
        from->definition->store_label, seq_sequence_get_title(to));
  seq_plan_mark_carried(plan, to->definition->store_key);
  seq_plan_add_step(plan, SEQ_STEP(g_steal_pointer(&self)));
  return TRUE;
}
