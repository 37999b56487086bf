#pragma once

#include "seqfile/project/change/seq-change.h"

G_BEGIN_DECLS

SEQ_API gboolean seq_kind_has_field(const char *kind, const char *field);
SEQ_API const char *seq_kind_get_cached(const char *kind);
SEQ_API SeqChange *seq_project_plan_convert(SeqProject *self, SeqSequence *sequence, const SeqFields *fields,
                                            const char *path, GCancellable *cancellable, GError **error);

G_END_DECLS
