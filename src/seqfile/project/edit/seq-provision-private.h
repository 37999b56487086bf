/* What a new or edited definition needs done in its database: its row made, its position brought along, its
 * filter trusted. Other kinds need nothing. `before` is NULL for a new one. */
#pragma once

#include "seqfile/project/change/seq-plan-private.h"

gboolean seq_plan_provision(SeqPlan *plan, SeqSequence *before, SeqSequence *drafted, GError **error);
/* Whether that brings the position along. */
gboolean seq_provision_carries(SeqSequence *before, SeqSequence *drafted);
