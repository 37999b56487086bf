#pragma once

#include "seqfile/format/diagram/seq-diagram-ops-private.h"
#include "seqfile/project/design/seq-design.h"
#include "seqfile/project/edit/seq-guard-private.h"

/* A plan for one job. */
typedef struct {
  SeqPlan *plan;
  SeqDiagram *diagram;
  const SeqDiagramOps *ops;
} SeqDesign;

gboolean seq_design_open(SeqDesign *self, SeqProject *project, const char *path, GCancellable *cancellable,
                         GError **error);
void seq_design_clear(SeqDesign *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SeqDesign, seq_design_clear)
