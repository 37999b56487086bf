/* A step that is one call, and cannot be undone. */
#pragma once

#include "seqfile/project/change/seq-plan-private.h"
#include "seqfile/store/database/seq-connection.h"

/* `subject` is the object that the step was given, and `text` its description. */
typedef gboolean (*SeqActionFunc)(gpointer subject, const char *text, GCancellable *cancellable,
                                  GError **error);

void seq_plan_add_action(SeqPlan *plan, SeqActionFunc run, gpointer subject, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* The steps that record trust. */
void seq_plan_trust_connection(SeqPlan *plan, SeqConnection *connection);
void seq_plan_trust_filter(SeqPlan *plan, SeqSequence *sequence);
