#pragma once

#include "seqfile/project/change/seq-change.h"
#include "seqfile/store/seq-store.h"

G_BEGIN_DECLS

SEQ_API SeqChange *seq_project_plan_reset(SeqProject *self, GPtrArray *sequences, const char *to,
                                          GCancellable *cancellable, GError **error);
SEQ_API SeqChange *seq_project_plan_advance_past(SeqProject *self, GPtrArray *sequences, const char *bound,
                                                 GCancellable *cancellable, GError **error);
SEQ_API SeqChange *seq_project_plan_advance_to(SeqProject *self, GPtrArray *sequences, const char *to,
                                               GCancellable *cancellable, GError **error);
SEQ_API SeqChange *seq_project_plan_undo_reset(SeqProject *self, GPtrArray *sequences,
                                               GCancellable *cancellable, GError **error);

SEQ_API SeqSequence *seq_change_get_move(SeqChange *self, guint step, SeqPosition *out_before,
                                         gint64 *out_next);

G_END_DECLS
