#include "seqfile/format/diagram/seq-diagram-layout-private.h"

#include "seqfile/format/diagram/seq-diagram-ops-private.h"

#define COLUMN_GAP 72
#define ROW_GAP 36
#define MARGIN 24
#define ROWS_TRIED 64

static gboolean
is_unplaced(SeqDiagram *self, guint index)
{
  return (seq_diagram_node_at(self, index)->flags & SEQ_NODE_UNPLACED) != 0;
}

/* The edges between unplaced nodes, as a list for each node: `first` by node and `next` by edge, both
 * counting from 1. `waiting` counts the edges into each node. */
static void
link_edges(SeqDiagram *self, guint *first, guint *next, guint *waiting)
{
  for (guint i = self->edges->len; i > 0; i--) {
    const SeqEdge *edge = g_ptr_array_index(self->edges, i - 1);

    if (is_unplaced(self, edge->from) && is_unplaced(self, edge->to)) {
      next[i - 1] = first[edge->from];
      first[edge->from] = i;
      waiting[edge->to]++;
    }
  }
}

/* Sorts topologically into `order`, and gives each node its longest distance from a source. A loop is cut
 * at its first node. */
static void
measure_depths(SeqDiagram *self, guint *order, guint *depths)
{
  guint count = self->nodes->len;
  g_autofree guint *first = g_new0(guint, count);
  g_autofree guint *next = g_new0(guint, self->edges->len);
  g_autofree guint *waiting = g_new0(guint, count);
  guint queued = 0;
  guint cut = 0;

  link_edges(self, first, next, waiting);
  for (guint i = 0; i < count; i++) {
    if (waiting[i] == 0)
      order[queued++] = i;
  }
  for (guint done = 0; done < count; done++) {
    if (done == queued) {
      while (waiting[cut] == 0)
        cut++;
      waiting[cut] = 0;
      order[queued++] = cut;
    }
    for (guint link = first[order[done]]; link != 0; link = next[link - 1]) {
      const SeqEdge *edge = g_ptr_array_index(self->edges, link - 1);

      if (waiting[edge->to] == 0)
        continue;
      depths[edge->to] = MAX(depths[edge->to], depths[edge->from] + 1);
      if (--waiting[edge->to] == 0)
        order[queued++] = edge->to;
    }
  }
}

static int
find_free_top(SeqDiagram *self)
{
  int top = MARGIN;

  for (guint i = 0; i < self->nodes->len; i++) {
    if (!is_unplaced(self, i))
      top = MAX(top, seq_diagram_node_at(self, i)->y + seq_diagram_get_ops(self)->node_height + ROW_GAP);
  }
  for (guint i = 0; i < self->notes->len; i++) {
    const SeqNote *note = g_ptr_array_index(self->notes, i);

    top = MAX(top, note->y + note->height + ROW_GAP);
  }
  return top;
}

void
seq_diagram_place_rest(SeqDiagram *self)
{
  const SeqDiagramOps *ops = seq_diagram_get_ops(self);
  guint count = self->nodes->len;
  g_autofree guint *order = g_new0(guint, count);
  g_autofree guint *depths = g_new0(guint, count);
  g_autofree guint *rows = g_new0(guint, count);
  int top = find_free_top(self);

  measure_depths(self, order, depths);
  for (guint i = 0; i < count; i++) {
    SeqNode *node = seq_diagram_node_at(self, order[i]);
    gint64 column = depths[order[i]];
    gint64 row;

    if (!is_unplaced(self, order[i]))
      continue;
    row = rows[column]++;
    node->x = (int)MIN(MARGIN + column * (ops->node_width + COLUMN_GAP), SEQ_DIAGRAM_EXTENT);
    node->y = (int)MIN(top + row * (ops->node_height + ROW_GAP), SEQ_DIAGRAM_EXTENT);
  }
}

static gboolean
is_free(SeqDiagram *self, int x, int y)
{
  const SeqDiagramOps *ops = seq_diagram_get_ops(self);

  for (guint i = 0; i < self->nodes->len; i++) {
    const SeqNode *node = seq_diagram_node_at(self, i);

    if (ABS(node->x - x) < ops->node_width + MARGIN && ABS(node->y - y) < ops->node_height + MARGIN)
      return FALSE;
  }
  return TRUE;
}

void
seq_diagram_find_room(SeqDiagram *self, const SeqEdge *edge, int *out_x, int *out_y)
{
  const SeqNode *from = seq_diagram_node_at(self, edge->from);
  const SeqNode *to = seq_diagram_node_at(self, edge->to);
  int pitch = seq_diagram_get_ops(self)->node_height + ROW_GAP;
  int middle = (from->y + to->y) / 2;

  *out_x = (from->x + to->x) / 2;
  for (int row = 0; row < ROWS_TRIED; row++) {
    *out_y = middle + row * pitch;
    if (is_free(self, *out_x, *out_y))
      return;
    *out_y = middle - row * pitch;
    if (*out_y >= 0 && is_free(self, *out_x, *out_y))
      return;
  }
  *out_y = find_free_top(self);
}
