#pragma once

#include "draw/draw-scene.h"

DrawRoute draw_route_edge(const DrawScene *scene, const SeqEdge *edge);
double draw_route_distance(const DrawRoute *self, DrawPoint point);

/* The middle of its longest line. */
DrawPoint draw_route_middle(const DrawRoute *self);
