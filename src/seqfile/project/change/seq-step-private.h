/* What a change does beside editing files: a position move or an SQL statement. Steps run in order, once
 * every file is checked and written to its temporary, and before any is renamed. */
#pragma once

#include "seqfile/base/seq-api.h"

#define SEQ_TYPE_STEP (seq_step_get_type())
G_DECLARE_DERIVABLE_TYPE(SeqStep, seq_step, SEQ, STEP, GObject)

typedef struct _SeqPlan SeqPlan;

struct _SeqStepClass {
  GObjectClass parent_class;

  /* One line for dry runs and confirmations: "seq/orders.seq: next value 1001 → 1", or the SQL. */
  char *(*describe)(SeqStep *self);
  /* Optional. Runs for all steps before any is applied, so that a busy one refuses the whole change. */
  gboolean (*check)(SeqStep *self, GCancellable *cancellable, GError **error);
  gboolean (*apply)(SeqStep *self, GCancellable *cancellable, GError **error);
  /* In place of apply(), for a row of steps that share their syncs. Adds those that it made to `done`. */
  gboolean (*apply_all)(SeqStep **steps, guint count, guint *done, GCancellable *cancellable, GError **error);
  /* Both or neither, asked after apply(). invert() adds what undoes the step, and never moves back. */
  gboolean (*can_invert)(SeqStep *self);
  gboolean (*invert)(SeqStep *self, SeqPlan *plan, GError **error);
};
