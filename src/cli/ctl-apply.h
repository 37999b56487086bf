/* The one way from a planned change to the disk: dry run, questions, waiting, and the report. */
#pragma once

#include "cli/ctl-call.h"

typedef SeqChange *(*CtlPlanFunc)(CtlCall *call, GError **error);

/* Plans and applies; with --wait, plans again while the sequence is busy. `alternative_option` (nullable)
 * is the switch that takes a change's alternative without asking. */
gboolean ctl_apply(CtlCall *call, CtlPlanFunc plan, const char *alternative_option, GError **error);

/* After a failure: if it is SEQ_ERROR_BUSY and --wait has time left, shows progress, pauses, clears the
 * error and returns TRUE. */
gboolean ctl_wait_if_busy(CtlCall *call, GError **error);

/* The protected context's name from --confirm-context or the terminal; NULL if none is needed or given. */
char *ctl_ask_context_name(CtlCall *call, SeqProject *project);
