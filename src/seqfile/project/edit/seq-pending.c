/* Weak defaults, which the folders that implement these calls override. */
#include "seqfile/project/edit/seq-edit-private.h"

#pragma weak seq_database_plan_definition

gboolean
seq_database_plan_definition(SeqPlan *plan, SeqSequence *before, SeqSequence *drafted, GError **error)
{
  return TRUE;
}
