#pragma once

#include "seqfile/project/change/seq-change.h"

G_BEGIN_DECLS

/* Whether the job may link the sequence of a shared file; if not, why. Reads no position. */
SEQ_API gboolean seq_document_check_link(SeqDocument *self, SeqSequence *shared, GError **error);

/* Where a link would start a second counter, the change warns, and its alternative gives the shared file
 * an absolute state path. */
SEQ_API SeqChange *seq_project_plan_link(SeqProject *self, const char *job_path,
                                         const char *const *shared_paths, GCancellable *cancellable,
                                         GError **error);

G_END_DECLS
