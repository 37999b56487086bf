#pragma once

#include "seqfile/project/change/seq-plan-private.h"

/* Plans that `to` goes on from where `from` stands when the change is applied, or without `from` from its
 * start. It makes a missing repository row, and never moves an existing position back. Its undo does the
 * same the other way. */
gboolean seq_plan_follow(SeqPlan *plan, SeqSequence *from, SeqSequence *to, GError **error);
