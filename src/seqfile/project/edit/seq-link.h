#pragma once

#include "seqfile/project/change/seq-change.h"

G_BEGIN_DECLS

SEQ_API gboolean seq_document_check_link(SeqDocument *self, SeqSequence *shared, GError **error);

SEQ_API SeqChange *seq_project_plan_link(SeqProject *self, const char *job_path,
                                         const char *const *shared_paths, GCancellable *cancellable,
                                         GError **error);

G_END_DECLS
