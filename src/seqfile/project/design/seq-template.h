/* New Clover projects and graphs. Each call only plans. */
#pragma once

#include "seqfile/project/change/seq-change.h"

G_BEGIN_DECLS

/**
 * SeqGraphTemplate:
 * @SEQ_GRAPH_EMPTY: no nodes and no sequences
 * @SEQ_GRAPH_GENERATOR: a new persistent sequence that numbers rows into a file
 */
typedef enum {
  SEQ_GRAPH_EMPTY,
  SEQ_GRAPH_GENERATOR,
} SeqGraphTemplate;

SEQ_API SeqChange *seq_project_plan_new_project(SeqProject *self, GCancellable *cancellable, GError **error);
SEQ_API char *seq_project_suggest_graph_path(SeqProject *self, const char *name);
SEQ_API SeqChange *seq_project_plan_new_graph(SeqProject *self, const char *path, SeqGraphTemplate content,
                                              GCancellable *cancellable, GError **error);

G_END_DECLS
