#include "draw/draw-grid.h"

#include <math.h>

#define CELL 256
#define STEPS_AT_MOST 300

/* Cells are hashed into chains of boxes, which count from 1. */
struct _DrawGrid {
  const DrawBox *boxes;
  guint *first; /* by hash */
  guint *next;  /* by box */
  guint mask;
};

static int
cell_of(double coordinate)
{
  return (int)floor(coordinate / CELL);
}

static guint *
find_chain(const DrawGrid *self, int column, int row)
{
  return &self->first[((guint)column * 40503U + (guint)row * 1021U) & self->mask];
}

DrawGrid *
draw_grid_new(const DrawBox *boxes, guint count)
{
  DrawGrid *self = g_new(DrawGrid, 1);
  guint size = 2U << g_bit_storage(count);

  *self = (DrawGrid){ boxes, g_new0(guint, size), g_new(guint, count), size - 1 };
  for (guint i = 0; i < count; i++) {
    guint *chain = find_chain(self, cell_of(boxes[i].x), cell_of(boxes[i].y));

    self->next[i] = *chain;
    *chain = i + 1;
  }
  return self;
}

void
draw_grid_free(DrawGrid *self)
{
  g_free(self->first);
  g_free(self->next);
  g_free(self);
}

gboolean
draw_grid_search(const DrawGrid *self, DrawBox area, DrawGridFunc func, gpointer data)
{
  int right = cell_of(area.x + area.width);
  int bottom = cell_of(area.y + area.height);
  int steps = STEPS_AT_MOST;

  for (int row = cell_of(area.y - DRAW_NODE_HEIGHT); row <= bottom && steps > 0; row++) {
    for (int column = cell_of(area.x - DRAW_NODE_WIDTH); column <= right && steps-- > 0; column++) {
      for (guint link = *find_chain(self, column, row); link != 0 && steps-- > 0;
           link = self->next[link - 1]) {
        if (draw_box_meets(self->boxes[link - 1], area) && func(link - 1, data))
          return TRUE;
      }
    }
  }
  return FALSE;
}
