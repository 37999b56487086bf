#pragma once

#include "draw/draw-labels.h"
#include "draw/draw-palette.h"

/* What is picked out in a picture. Everything may be left 0. */
typedef struct {
  const guint8 *selected;    /* by node */
  const guint8 *highlighted; /* by node */
  const SeqEdge *edge;
  const SeqNode *target; /* of a drag */
} DrawMarks;

typedef struct {
  const DrawScene *scene;
  DrawLabels *labels;
  const DrawPalette *palette;
  DrawMarks marks;
  DrawBox area; /* the part of the scene to paint, whose corner goes to the origin */
  double zoom;
  gboolean sketch; /* leaves out what is too small to make out, which makes huge graphs quick */
} DrawJob;

/* The zoom below which text cannot be read. */
#define DRAW_SKETCH_ZOOM 0.36

/* Paints over what is there, without a background. */
void draw_paint(cairo_t *cr, const DrawJob *job);
