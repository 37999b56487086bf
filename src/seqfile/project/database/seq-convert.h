#pragma once

#include "seqfile/project/change/seq-change.h"

G_BEGIN_DECLS

SEQ_API SeqChange *seq_project_plan_convert(SeqProject *self, SeqSequence *sequence, const SeqFields *fields,
                                            const char *path, GCancellable *cancellable, GError **error);

G_END_DECLS
