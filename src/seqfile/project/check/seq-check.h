#pragma once

#include "seqfile/project/change/seq-change.h"
#include "seqfile/project/check/seq-finding.h"

G_BEGIN_DECLS

SEQ_API GPtrArray *seq_project_check(SeqProject *self, const char *const *paths, guint64 expected_rows,
                                     gboolean connect, GCancellable *cancellable, GError **error);
SEQ_API GStrv seq_check_dup_rules(void);
SEQ_API SeqFinding *seq_findings_pick(GPtrArray *findings, const char *rule, const char *ref, GError **error);
SEQ_API SeqChange *seq_project_plan_fix(SeqProject *self, SeqFinding *finding, GCancellable *cancellable,
                                        GError **error);
SEQ_API SeqChange *seq_project_plan_accept(SeqProject *self, SeqFinding *finding, const char *reason,
                                           GCancellable *cancellable, GError **error);

G_END_DECLS
