/* What a format does for the canvas. read(), list_code() and move() are required. The edits get a diagram just read from the
 * document, and add splices; the callers have found the nodes and edges, and chosen the places. */
#pragma once

#include "seqfile/format/diagram/seq-diagram-private.h"
#include "seqfile/format/diagram/seq-node-code.h"
#include "seqfile/format/seq-document-private.h"
#include "seqfile/format/xml/seq-xml-private.h"

/* A field that is to be numbered by one of the document's sequences. */
typedef struct {
  SeqSequence *sequence; /* the document's own, or a shared one that the same change links */
  const char *field;
  const char *type;
} SeqFieldNumbering;

struct _SeqDiagramOps {
  /* What a node covers in the format's own tool. Pictures spread the nodes to make room for larger ones. */
  int node_width;
  int node_height;

  /* Adds the nodes, edges and notes of `diagram->document`. What is broken is left out. */
  void (*read)(SeqDiagram *diagram);

  /* Adds a node's code with seq_node_code_add(). */
  void (*list_code)(SeqDiagram *diagram, const SeqNode *node, GPtrArray *pieces);

  /* Gives a node, placed or not, these coordinates. It may refuse or clamp what its tool cannot show. */
  gboolean (*move)(SeqDiagram *diagram, const SeqNode *node, int x, int y, SeqEdits *edits, GError **error);

  /* For formats whose steps are sequences themselves: puts a new one at x, y and leads the edge through it.
   * `fields` have been through the document's draft(). */
  gboolean (*insert)(SeqDiagram *diagram, const SeqEdge *edge, const SeqFields *fields, int x, int y,
                     SeqEdits *edits, GError **error);

  /* For formats whose steps draw from a sequence: the same with a step that fills a field. */
  gboolean (*attach)(SeqDiagram *diagram, const SeqEdge *edge, const SeqFieldNumbering *numbering, int x,
                     int y, SeqEdits *edits, GError **error);

  /* Removes a node that is SEQ_NODE_DETACHABLE, and joins its edges: the inverse of the two above. */
  gboolean (*detach)(SeqDiagram *diagram, const SeqNode *node, SeqEdits *edits, GError **error);

  /* Adds the assignment to the code of the node that `edge` leaves. */
  gboolean (*assign)(SeqDiagram *diagram, const SeqEdge *edge, const SeqFieldNumbering *numbering,
                     SeqEdits *edits, GError **error);

  /* With attach(): the types that can be numbered, ending in NULL; and all the fields that pass along an
   * edge, name to type, or NULL where they cannot be known. */
  const char *const *number_types;
  SeqFields *(*dup_fields)(SeqDiagram *diagram, const SeqEdge *edge);
};

const SeqDiagramOps *seq_diagram_get_ops(SeqDiagram *self);

/* `language` is static. A `length` below 0 takes all the text. */
SeqNodeCode *seq_node_code_add(GPtrArray *pieces, const char *title, const char *text, gssize length,
                               const char *language);
/* The node as its file has it. */
void seq_node_code_add_settings(GPtrArray *pieces, SeqDiagram *diagram, const SeqElement *element);
