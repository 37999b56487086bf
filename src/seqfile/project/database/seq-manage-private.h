#pragma once

#include "seqfile/project/change/seq-plan-private.h"
#include "seqfile/store/database/seq-catalog.h"

/* A sequence that no file defines, so that moves and the history work on it as on any other. */
SeqSequence *seq_plan_wrap_native(SeqPlan *plan, SeqConnection *connection, const SeqNativeSequence *native);

/* As seq_plan_build(). A connection that only protected contexts map to is protected in any context. */
SeqChange *seq_plan_build_for_connection(SeqPlan *plan, SeqConnection *connection, const char *title,
                                         GError **error);
