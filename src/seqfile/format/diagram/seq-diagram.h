#pragma once

#include "seqfile/format/seq-document.h"

G_BEGIN_DECLS

/* Coordinates are kept within this distance of the origin, so that no sum of them overflows. */
#define SEQ_DIAGRAM_EXTENT 4000000

/**
 * SeqNodeFlags:
 * @SEQ_NODE_DISABLED: it does not run
 * @SEQ_NODE_UNPLACED: the file gives it no place, so its coordinates are computed
 * @SEQ_NODE_DETACHABLE: it is a numbering step and nothing more
 * @SEQ_NODE_ASSIGNABLE: it has code in which a field may be assigned
 */
typedef enum /*< flags >*/ {
  SEQ_NODE_DISABLED = 1 << 0,
  SEQ_NODE_UNPLACED = 1 << 1,
  SEQ_NODE_DETACHABLE = 1 << 2,
  SEQ_NODE_ASSIGNABLE = 1 << 3,
} SeqNodeFlags;

#define SEQ_TYPE_NODE (seq_node_get_type())

/**
 * SeqNode:
 * @index: its position in the diagram's nodes
 * @id: its key in the file
 * @name: what its author calls it
 * @type: the kind of component or step
 * @phase: (nullable): the phase that it runs in, where the format has phases
 * @flags: what else is known of it
 * @line: where it starts in the file
 * @x: its left side, in the file's own units
 * @y: its top
 * @inputs: how many input ports its edges imply
 * @outputs: the same for output ports
 * @sequences: (element-type SeqSequence): those that it defines or draws from
 * @port_levels: (element-type int) (nullable): for the border of a subgraph, the y of each port
 *
 * A component of a graph, or a step of a transformation.
 */
typedef struct {
  guint index;
  char *id;
  char *name;
  char *type;
  char *phase;
  SeqNodeFlags flags;
  guint line;
  int x;
  int y;
  guint inputs;
  guint outputs;
  GPtrArray *sequences;
  GArray *port_levels;

  /*< private >*/
  gconstpointer element;
  gboolean repeats;
} SeqNode;

#define SEQ_TYPE_EDGE (seq_edge_get_type())

/**
 * SeqEdge:
 * @index: its position in the diagram's edges
 * @id: its key; "FROM -> TO" where the format gives it none
 * @from: the index of the node that it leaves
 * @from_port: from 0
 * @to: the index of the node that it enters
 * @to_port: from 0
 * @disabled: no rows pass along it
 * @line: where it starts in the file
 * @bends: (element-type int) (nullable): x and y of each point that its author routed it through
 *
 * An edge of a graph, or a hop of a transformation.
 */
typedef struct {
  guint index;
  char *id;
  guint from;
  guint from_port;
  guint to;
  guint to_port;
  gboolean disabled;
  guint line;
  GArray *bends;

  /*< private >*/
  gconstpointer element;
} SeqEdge;

#define SEQ_TYPE_NOTE (seq_note_get_type())

/**
 * SeqNote:
 * @title: (nullable): a heading
 * @text: plain text
 * @x: its left side
 * @y: its top
 * @width: 0 or less if unknown
 * @height: likewise
 * @color: its background as 0xRRGGBB, or -1
 *
 * A remark that lies behind the nodes.
 */
typedef struct {
  char *title;
  char *text;
  int x;
  int y;
  int width;
  int height;
  int color;
} SeqNote;

SEQ_API GType seq_node_get_type(void);
SEQ_API GType seq_edge_get_type(void);
SEQ_API GType seq_note_get_type(void);

#define SEQ_TYPE_DIAGRAM (seq_diagram_get_type())

/**
 * SeqDiagram:
 *
 * The nodes, edges and notes of a job, as its author laid them out. Immutable and thread-safe.
 */
SEQ_API
G_DECLARE_FINAL_TYPE(SeqDiagram, seq_diagram, SEQ, DIAGRAM, GObject)

SEQ_API SeqDiagram *seq_document_read_diagram(SeqDocument *self, GError **error);

SEQ_API SeqDocument *seq_diagram_get_document(SeqDiagram *self);
SEQ_API GPtrArray *seq_diagram_get_nodes(SeqDiagram *self);
SEQ_API GPtrArray *seq_diagram_get_edges(SeqDiagram *self);
SEQ_API GPtrArray *seq_diagram_get_notes(SeqDiagram *self);
SEQ_API void seq_diagram_get_footprint(SeqDiagram *self, int *out_width, int *out_height);
SEQ_API const SeqNode *seq_diagram_find_node(SeqDiagram *self, const char *id, GError **error);
SEQ_API const SeqEdge *seq_diagram_find_edge(SeqDiagram *self, const char *id, GError **error);

G_END_DECLS
