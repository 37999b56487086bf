/* Weak defaults, which the folders that implement these calls override. */
#include "seqfile/base/seq-error-private.h"
#include "seqfile/project/edit/seq-edit-private.h"
#include "seqfile/project/positions/seq-move-private.h"
#include "seqfile/project/uses/seq-plan-uses-private.h"

#pragma weak seq_database_plan_definition
#pragma weak seq_plan_rename_uses
#pragma weak seq_plan_warn_of_removal
#pragma weak seq_plan_note_affected
#pragma weak seq_move_new_carry

gboolean
seq_database_plan_definition(SeqPlan *plan, SeqSequence *before, SeqSequence *drafted, GError **error)
{
  return TRUE;
}

gboolean
seq_plan_rename_uses(SeqPlan *self, SeqSequence *sequence, const char *name, GError **error)
{
  return seq_fail(error, SEQ_ERROR_REFUSED, "renaming is not built yet");
}

gboolean
seq_plan_warn_of_removal(SeqPlan *self, GPtrArray *sequences, GError **error)
{
  return TRUE;
}

gboolean
seq_plan_note_affected(SeqPlan *self, SeqSequence *sequence, GError **error)
{
  return TRUE;
}

SeqStep *
seq_move_new_carry(SeqSequence *from, SeqSequence *to, GCancellable *cancellable, GError **error)
{
  seq_fail(error, SEQ_ERROR_REFUSED, "carrying a position is not built yet");
  return NULL;
}
