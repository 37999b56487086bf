/* The connections of Pentaho and Hop files. Each call only plans. */
#pragma once

#include "seqfile/project/change/seq-change.h"

G_BEGIN_DECLS

SEQ_API SeqChange *seq_project_plan_step_connection(SeqProject *self, const char *path, const char *name,
                                                    const SeqFields *fields, gboolean is_new,
                                                    GCancellable *cancellable, GError **error);

G_END_DECLS
