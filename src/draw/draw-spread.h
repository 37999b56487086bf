#pragma once

#include "draw/draw-scene.h"

/* The least factors for x and y at which our boxes, which may be larger than those that the author saw,
 * leave room between them. Nodes that the author piled up stay piled up. */
DrawPoint draw_find_spread(SeqDiagram *diagram);
