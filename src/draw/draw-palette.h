#pragma once

#include <cairo.h>
#include <seqfile.h>

/* Colours as 0xRRGGBB. */
typedef struct {
  guint32 background;
  guint32 node;
  guint32 outline;
  guint32 text;
  guint32 faint_text;
  guint32 edge;
  guint32 accent;
  guint32 on_accent;
  guint32 highlight; /* the fill of a node that uses a chosen sequence */
  guint32 note;      /* for one without a colour of its own */
  double note_tint;  /* how much of a note's colour shows over the background */
} DrawPalette;

const DrawPalette *draw_palette_get(gboolean dark, gboolean high_contrast);

/* Leaves `part` of each colour's difference from the background. */
void draw_palette_dim(DrawPalette *self, double part);

/* A note's fill: a hint of its own colour, on which our text is legible in light and dark. */
guint32 draw_palette_tint_note(const DrawPalette *self, const SeqNote *note);

/* `part` of `over`, and the rest of `under`. */
guint32 draw_color_mix(guint32 under, guint32 over, double part);
void draw_color_use(cairo_t *cr, guint32 color);
