/* The parts of seq_clover_diagram_ops, and what they share. */
#pragma once

#include "seqfile/format/clover/seq-clover-element-private.h"
#include "seqfile/format/code/seq-clover-node-private.h"
#include "seqfile/format/diagram/seq-diagram-ops-private.h"

static inline const SeqXml *
seq_clover_diagram_xml(SeqDiagram *diagram)
{
  return seq_clover_graph_get_xml(SEQ_CLOVER_GRAPH(diagram->document));
}

/* A setting with its parameters resolved, or as written if they cannot be. */
char *seq_clover_diagram_dup_setting(SeqDiagram *diagram, const SeqElement *element, const char *name);

int seq_clover_read_coordinate(const SeqXml *xml, const SeqElement *element, const char *name, int fallback);
void seq_clover_read_notes(SeqDiagram *diagram);

typedef enum {
  SEQ_CLOVER_ON,
  SEQ_CLOVER_OFF,
  SEQ_CLOVER_TRASH, /* it takes rows and passes none on */
} SeqCloverSwitch;

SeqCloverSwitch seq_clover_read_switch(SeqDiagram *diagram, const SeqElement *node);

/* Metadata */

typedef struct {
  char *id;            /* NULL if it cannot be known */
  gboolean downstream; /* it reaches the edge against the flow */
  gboolean tentative;  /* it passes a Reformat, so a component further on may overrule it */
} SeqCloverMetadata;

/* The metadata on an edge: its own, or that handed on by its neighbours. `ignored` (nullable) is an edge whose
 * own does not count. */
SeqCloverMetadata seq_clover_find_metadata(SeqDiagram *diagram, const SeqEdge *edge, const SeqEdge *ignored);
void seq_clover_metadata_clear(SeqCloverMetadata *self);
SeqFields *seq_clover_dup_fields(SeqDiagram *diagram, const SeqEdge *edge);

/* The id of the edge that a metadataRef names, or NULL. */
char *seq_clover_dup_metadata_ref(SeqDiagram *diagram, const SeqEdge *edge);

/* Code */

extern const char *const seq_clover_number_types[];

/* As in SeqNodeCode. */
const char *seq_clover_guess_language(const char *code);

/* "$out.0.id = sequence(orders, long).next();". The second refuses what CTL2 would not take, or misread. */
char *seq_clover_format_assignment(const char *name, guint port, const char *field, const char *type);
char *seq_clover_dup_assignment(const SeqFieldNumbering *numbering, guint port, GError **error);

gboolean seq_clover_has_transform(SeqDiagram *diagram, const SeqElement *node);
gboolean seq_clover_assign(SeqDiagram *diagram, const SeqEdge *edge, const SeqFieldNumbering *numbering,
                           SeqEdits *edits, GError **error);
void seq_clover_list_code(SeqDiagram *diagram, const SeqNode *node, GPtrArray *pieces);

/* Numbering steps */

gboolean seq_clover_is_numbering_step(SeqDiagram *diagram, const SeqNode *node);
gboolean seq_clover_attach(SeqDiagram *diagram, const SeqEdge *edge, const SeqFieldNumbering *numbering,
                           int x, int y, SeqEdits *edits, GError **error);
gboolean seq_clover_detach(SeqDiagram *diagram, const SeqNode *node, SeqEdits *edits, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SeqCloverMetadata, seq_clover_metadata_clear)
