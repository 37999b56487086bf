/* Changes to a job's nodes and edges. Each call only plans. */
#pragma once

#include "seqfile/format/diagram/seq-diagram.h"
#include "seqfile/project/change/seq-change.h"

G_BEGIN_DECLS

SEQ_API gboolean seq_diagram_inserts_counters(SeqDiagram *self);
SEQ_API const char *const *seq_diagram_get_number_types(SeqDiagram *self);
SEQ_API SeqFields *seq_diagram_dup_number_fields(SeqDiagram *self, const SeqEdge *edge);

SEQ_API SeqChange *seq_project_plan_attach(SeqProject *self, const char *job_path, SeqSequence *sequence,
                                           const char *edge, const char *field, const char *type,
                                           GCancellable *cancellable, GError **error);
SEQ_API SeqChange *seq_project_plan_assign(SeqProject *self, const char *job_path, SeqSequence *sequence,
                                           const char *node, guint port, const char *field, const char *type,
                                           GCancellable *cancellable, GError **error);
SEQ_API SeqChange *seq_project_plan_insert_counter(SeqProject *self, const char *job_path, const char *edge,
                                                   const SeqFields *fields, GCancellable *cancellable,
                                                   GError **error);
SEQ_API SeqChange *seq_project_plan_detach(SeqProject *self, const char *job_path, const char *node,
                                           GCancellable *cancellable, GError **error);
SEQ_API SeqChange *seq_project_plan_arrange(SeqProject *self, const char *job_path, const char *const *nodes,
                                            int dx, int dy, GCancellable *cancellable, GError **error);

G_END_DECLS
