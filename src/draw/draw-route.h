#pragma once

#include "draw/draw-grid.h"

/* `grid` holds the scene's boxes. */
DrawRoute draw_route_edge(const DrawScene *scene, const DrawGrid *grid, const SeqEdge *edge);
double draw_route_distance(const DrawRoute *self, DrawPoint point);

/* The middle of its longest line. */
DrawPoint draw_route_middle(const DrawRoute *self);
