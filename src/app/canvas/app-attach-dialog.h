#pragma once

#include "app/canvas/app-canvas.h"

/* Asks which field to number, and where. `sequence` (nullable) and `spot` (which may be empty) are chosen at
 * first. The canvas must have a diagram with edges. */
void app_attach_dialog_open(AppCanvas *canvas, SeqSequence *sequence, AppSpot spot);
