/* The premise of an edit that takes a sequence to another store and has no position to bring. */
#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/project/positions/seq-move-private.h"

G_DECLARE_FINAL_TYPE(SeqNoCarry, seq_no_carry, SEQ, NO_CARRY, SeqStep)

struct _SeqNoCarry {
  SeqStep parent_instance;

  SeqSequence *from;
  SeqSequence *to;
};

G_DEFINE_FINAL_TYPE(SeqNoCarry, seq_no_carry, SEQ_TYPE_STEP)

static gboolean
apply(SeqStep *step, GCancellable *cancellable, GError **error)
{
  SeqNoCarry *self = SEQ_NO_CARRY(step);
  SeqPosition source = { 0 };
  SeqPosition target;

  /* The edit may be the cure for a store that cannot be reached, and then nobody has drawn from it. */
  if (!seq_move_peek(self->from, FALSE, &source, cancellable, NULL) || !source.exists)
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
  if (!seq_move_peek(self->to, FALSE, &target, cancellable, error))
    return FALSE;
  return (target.exists && !seq_position_is_beyond(&source, target.next, target.step)) ||
         seq_fail(error, SEQ_ERROR_CHANGED,
                  _("“%s” was drawn from meanwhile, so this would now repeat numbers. Nothing was moved."),
                  seq_sequence_get_title(self->from));
}

static void
seq_no_carry_finalize(GObject *object)
{
  g_object_unref(SEQ_NO_CARRY(object)->from);
  g_object_unref(SEQ_NO_CARRY(object)->to);
  G_OBJECT_CLASS(seq_no_carry_parent_class)->finalize(object);
}

static void
seq_no_carry_class_init(SeqNoCarryClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = seq_no_carry_finalize;
  SEQ_STEP_CLASS(klass)->apply = apply;
}

static void
seq_no_carry_init(SeqNoCarry *self)
{
}

void
seq_plan_assume_no_carry(SeqPlan *plan, SeqSequence *from, SeqSequence *to)
{
  SeqNoCarry *self = g_object_new(seq_no_carry_get_type(), NULL);

  self->from = g_object_ref(from);
  self->to = g_object_ref(to);
  seq_plan_add_premise(plan, SEQ_STEP(self));
}
