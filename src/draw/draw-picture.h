#pragma once

#include "draw/draw-paint.h"

/* Writes the diagram as SVG or PNG, by the path's extension, at `scale` pixels for each of the scene's
 * (0 is 1 for SVG and 2 for PNG). A PNG that would be too large for other programs is scaled down. Needs
 * no display, and may run in any thread. */
gboolean draw_picture_write(SeqDiagram *diagram, const char *path, const DrawPalette *palette, double scale,
                            GError **error);
