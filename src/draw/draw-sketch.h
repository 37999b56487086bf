#pragma once

#include "draw/draw-paint.h"

/* A scene from afar: rectangles on whole pixels, which cairo fills without computing any coverage. */
void draw_sketch(cairo_t *cr, const DrawJob *job);
