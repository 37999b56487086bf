#include "seqfile/project/edit/seq-undo.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-compare-private.h"
#include "seqfile/base/seq-error-private.h"
#include "seqfile/project/change/seq-change-private.h"
#include "seqfile/project/edit/seq-guard-private.h"

/**
 * seq_change_invert:
 * @self: an applied change
 * @cancellable: (nullable): cancels the planning
 * @error: return location for an error
 *
 * Plans its undo, which gives every byte of its files back; the undo of that is its redo. A position only
 * ever moves forward. The result keeps the title, and may need confirming like any change.
 *
 * Returns: (transfer full): the inverse change
 */
SeqChange *
seq_change_invert(SeqChange *self, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self->project, cancellable);

  if (!seq_change_can_invert(self)) {
    seq_fail(error, SEQ_ERROR_REFUSED, _("This change cannot be undone"));
    return NULL;
  }
  seq_edits_unref(plan->edits);
  plan->edits = seq_edits_invert(self->edits);
  /* Applying compares them again under the lock; this spares questions about an undo that cannot be. */
  for (guint i = 0; i < plan->edits->files->len; i++) {
    if (!seq_compare_source(((SeqFileEdit *)plan->edits->files->pdata[i])->before, error))
      return NULL;
  }
  for (guint i = self->steps->len; i-- > 0;) {
    SeqStep *step = self->steps->pdata[i];
    SeqStepClass *klass = SEQ_STEP_GET_CLASS(step);

    if (klass->can_invert != NULL && klass->can_invert(step) && !klass->invert(step, plan, error))
      return NULL;
  }
  return seq_plan_finish(plan, SEQ_GUARD_UNDO, self->title, error);
}
