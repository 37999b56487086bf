/* Creating, changing and removing definitions. Each call only plans. */
#pragma once

#include "seqfile/project/change/seq-change.h"

G_BEGIN_DECLS

SEQ_API SeqChange *seq_project_plan_create(SeqProject *self, const char *path, const SeqFields *fields,
                                           const char *link_into, GCancellable *cancellable, GError **error);
SEQ_API SeqChange *seq_project_plan_set(SeqProject *self, SeqSequence *sequence, const SeqFields *fields,
                                        GCancellable *cancellable, GError **error);
SEQ_API SeqChange *seq_project_plan_remove(SeqProject *self, GPtrArray *sequences, GCancellable *cancellable,
                                           GError **error);

G_END_DECLS
