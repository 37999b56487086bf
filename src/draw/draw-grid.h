/* Finds the nodes near a place in constant time. */
#pragma once

#include "draw/draw-scene.h"

typedef struct _DrawGrid DrawGrid;

/* Returns TRUE to end the search. */
typedef gboolean (*DrawGridFunc)(guint index, gpointer data);

/* The boxes must outlive the grid. One that is larger than a node is found only by its top left part. */
DrawGrid *draw_grid_new(const DrawBox *boxes, guint count);
void draw_grid_free(DrawGrid *self);

/* Calls `func` for the boxes that meet `area`, until it returns TRUE, and returns whether it did. In a huge
 * area, or a pile of boxes, it gives up after a few hundred steps. */
gboolean draw_grid_search(const DrawGrid *self, DrawBox area, DrawGridFunc func, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DrawGrid, draw_grid_free)
