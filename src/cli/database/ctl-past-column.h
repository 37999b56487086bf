/* The part of "advance" that goes past a key column. */
#pragma once

#include "cli/ctl-call.h"

/* clang-format off */
#define CTL_PAST_COLUMN_OPTIONS                                                                              \
  { "past-column", 0, "TABLE.COLUMN", N_("Go past the keys in this column, and remember it") },              \
  { "connection", 0, "NAME", N_("The connection that has that column") },                                    \
  { "in", 0, "FILE", N_("The delimited file that has that column") }
/* clang-format on */

/* A CtlPlanFunc; the first argument is the REF. */
SeqChange *ctl_plan_past_column(CtlCall *call, GError **error);
