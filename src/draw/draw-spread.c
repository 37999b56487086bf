#include "draw/draw-spread.h"

#include "draw/draw-grid.h"

#define PITCH_X (DRAW_NODE_WIDTH + 32)
#define PITCH_Y (DRAW_NODE_HEIGHT + DRAW_OVERHANG + 5)
#define PILED 0.5 /* nodes nearer than this part of their own size were not meant to be apart */

typedef struct {
  DrawPoint spread;
  DrawPoint piled;
  GPtrArray *nodes;
  const SeqNode *node;
} Spreader;

static gboolean
separate(guint index, gpointer data)
{
  Spreader *self = data;
  const SeqNode *other = g_ptr_array_index(self->nodes, index);
  double dx = ABS(self->node->x - other->x);
  double dy = ABS(self->node->y - other->y);
  double across = dx >= self->piled.x ? PITCH_X / dx : G_MAXDOUBLE;
  double down = dy >= self->piled.y ? PITCH_Y / dy : G_MAXDOUBLE;

  if (other->port_levels != NULL || across <= self->spread.x || down <= self->spread.y ||
      (dx < self->piled.x && dy < self->piled.y))
    return FALSE;
  if (across / self->spread.x <= down / self->spread.y)
    self->spread.x = across;
  else
    self->spread.y = down;
  return FALSE;
}

DrawPoint
draw_find_spread(SeqDiagram *diagram)
{
  Spreader self = { .spread = { 1, 1 }, .nodes = seq_diagram_get_nodes(diagram) };
  g_autofree DrawBox *corners = g_new(DrawBox, self.nodes->len);
  g_autoptr(DrawGrid) grid = NULL;
  int width;
  int height;

  seq_diagram_get_footprint(diagram, &width, &height);
  self.piled = (DrawPoint){ width * PILED, height * PILED };
  for (guint i = 0; i < self.nodes->len; i++) {
    const SeqNode *node = g_ptr_array_index(self.nodes, i);

    corners[i] = (DrawBox){ node->x, node->y, 0, 0 };
  }
  grid = draw_grid_new(corners, self.nodes->len);
  for (guint i = 0; i < self.nodes->len; i++) {
    self.node = g_ptr_array_index(self.nodes, i);
    if (self.node->port_levels == NULL)
      draw_grid_search(grid, (DrawBox){ corners[i].x, corners[i].y - PITCH_Y, PITCH_X, 2 * PITCH_Y },
                       separate, &self);
  }
  return self.spread;
}
