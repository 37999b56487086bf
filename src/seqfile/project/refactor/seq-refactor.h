/* Changes that reach across the graphs of a project. Each call only plans. */
#pragma once

#include "seqfile/project/change/seq-change.h"

G_BEGIN_DECLS

SEQ_API SeqChange *seq_project_plan_rename(SeqProject *self, SeqSequence *sequence, const char *name,
                                           GCancellable *cancellable, GError **error);
SEQ_API gboolean seq_sequences_can_merge(GPtrArray *sequences);
SEQ_API SeqChange *seq_project_plan_merge(SeqProject *self, GPtrArray *sequences, const char *name,
                                          const char *path, GCancellable *cancellable, GError **error);
SEQ_API SeqChange *seq_project_plan_relocate(SeqProject *self, const char *path, const char *new_path,
                                             GCancellable *cancellable, GError **error);
SEQ_API gboolean seq_sequence_can_separate(SeqSequence *self);
SEQ_API SeqChange *seq_project_plan_separate(SeqProject *self, GPtrArray *sequences, const char *name,
                                             GCancellable *cancellable, GError **error);

G_END_DECLS
