#include "draw/draw-spread.h"

#include <math.h>

#define PITCH_X (DRAW_NODE_WIDTH + 32)
#define PITCH_Y (DRAW_NODE_HEIGHT + DRAW_OVERHANG + 5)
#define PILED 0.5 /* nodes nearer than this part of their own size were not meant to be apart */
#define COMPARED_AT_MOST 32

typedef struct {
  DrawPoint spread;
  DrawPoint piled;
  GPtrArray *nodes;
  GHashTable *cells; /* a grid of one pitch: the last node in each cell, counting from 1 */
  guint *earlier;    /* by node: the one before it in its cell */
} Spreader;

static gpointer
cell_key(const SeqNode *node, int right, int down)
{
  guint column = (guint)((node->x + 2 * SEQ_DIAGRAM_EXTENT) / PITCH_X + right);
  guint row = (guint)((node->y + 2 * SEQ_DIAGRAM_EXTENT) / PITCH_Y + down);

  return GUINT_TO_POINTER(column * 65599 + row);
}

static void
separate(Spreader *self, const SeqNode *a, const SeqNode *b)
{
  double dx = ABS(a->x - b->x);
  double dy = ABS(a->y - b->y);
  double across = dx >= self->piled.x ? PITCH_X / dx : G_MAXDOUBLE;
  double down = dy >= self->piled.y ? PITCH_Y / dy : G_MAXDOUBLE;

  if (across <= self->spread.x || down <= self->spread.y || (dx < self->piled.x && dy < self->piled.y))
    return;
  if (across / self->spread.x <= down / self->spread.y)
    self->spread.x = across;
  else
    self->spread.y = down;
}

static void
add_node(Spreader *self, const SeqNode *node)
{
  for (int cell = 0; cell < 9; cell++) {
    guint other =
        GPOINTER_TO_UINT(g_hash_table_lookup(self->cells, cell_key(node, cell % 3 - 1, cell / 3 - 1)));

    for (int compared = 0; other != 0 && compared < COMPARED_AT_MOST; compared++) {
      separate(self, node, g_ptr_array_index(self->nodes, other - 1));
      other = self->earlier[other - 1];
    }
  }
  self->earlier[node->index] = GPOINTER_TO_UINT(g_hash_table_lookup(self->cells, cell_key(node, 0, 0)));
  g_hash_table_insert(self->cells, cell_key(node, 0, 0), GUINT_TO_POINTER(node->index + 1));
}

DrawPoint
draw_find_spread(SeqDiagram *diagram)
{
  GPtrArray *nodes = seq_diagram_get_nodes(diagram);
  g_autoptr(GHashTable) cells = g_hash_table_new(NULL, NULL);
  g_autofree guint *earlier = g_new0(guint, nodes->len);
  Spreader self = { .spread = { 1, 1 }, .nodes = nodes, .cells = cells, .earlier = earlier };
  int width;
  int height;

  seq_diagram_get_footprint(diagram, &width, &height);
  self.piled = (DrawPoint){ width * PILED, height * PILED };
  for (guint i = 0; i < nodes->len; i++) {
    const SeqNode *node = g_ptr_array_index(nodes, i);

    if (node->port_levels == NULL)
      add_node(&self, node);
  }
  return self.spread;
}
