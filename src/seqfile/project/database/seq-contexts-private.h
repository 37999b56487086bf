#pragma once

#include "seqfile/project/change/seq-plan-private.h"

/* seq_conf_dup_protector() for the plan's project. */
char *seq_plan_dup_protector(SeqPlan *plan, const char *connection);

/* For a new connection or context, whose name also goes into keys and environment variables. */
gboolean seq_conf_check_name(const char *name, GError **error);
