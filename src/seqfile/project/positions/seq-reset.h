#pragma once

#include "seqfile/project/change/seq-change.h"

G_BEGIN_DECLS

/* `to` is the wanted next value as typed, or NULL for each sequence's start. The change's warnings give the
 * old and new value and who shares the store. */
SEQ_API SeqChange *seq_project_plan_reset(SeqProject *self, GPtrArray *sequences, const char *to,
                                          GCancellable *cancellable, GError **error);

G_END_DECLS
