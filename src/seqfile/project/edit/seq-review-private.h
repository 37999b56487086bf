/* Asks a format what an edit means for the rest of the job, and for other jobs that name the sequence. */
#pragma once

#include "seqfile/project/change/seq-plan-private.h"

/* The `sequences` are the plan's own. NULL `changes` stand for their removal. */
gboolean seq_plan_review(SeqPlan *plan, SeqSequence *const *sequences, guint count, const SeqFields *changes,
                         GError **error);
