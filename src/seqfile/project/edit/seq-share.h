/* Moving definitions between jobs and shared files. Each call only plans. */
#pragma once

#include "seqfile/project/change/seq-change.h"

G_BEGIN_DECLS

SEQ_API gboolean seq_sequence_can_externalize(SeqSequence *self);
SEQ_API gboolean seq_sequence_can_export(SeqSequence *self);
SEQ_API gboolean seq_sequence_can_internalize(SeqSequence *self);

SEQ_API char *seq_project_suggest_shared_path(SeqProject *self, const char *folder, const char *name,
                                              const char *extension);
SEQ_API GStrv seq_project_suggest_shared_paths(SeqProject *self, GPtrArray *sequences, const char *folder);

SEQ_API SeqChange *seq_project_plan_externalize(SeqProject *self, GPtrArray *sequences,
                                                const char *const *paths, GCancellable *cancellable,
                                                GError **error);
SEQ_API SeqChange *seq_project_plan_export(SeqProject *self, GPtrArray *sequences, const char *const *paths,
                                           GCancellable *cancellable, GError **error);
SEQ_API SeqChange *seq_project_plan_internalize(SeqProject *self, GPtrArray *sequences,
                                                GCancellable *cancellable, GError **error);

G_END_DECLS
