#pragma once

#include "seqfile/project/seq-project.h"

G_BEGIN_DECLS

SEQ_API char *seq_ref_dup_path(const char *ref);

SEQ_API GStrv seq_project_dup_shared_names(SeqProject *self);
SEQ_API SeqSequence *seq_project_find(SeqProject *self, const char *ref, GCancellable *cancellable,
                                      GError **error);
SEQ_API GPtrArray *seq_project_find_all(SeqProject *self, const char *const *refs, GCancellable *cancellable,
                                        GError **error);

G_END_DECLS
