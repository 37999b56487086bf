#include "draw/draw-palette.h"

static const DrawPalette palettes[2][2] = {
  { { 0xfafafa, 0xffffff, 0x9a9996, 0x241f31, 0x5e5c64, 0x77767b, 0x1c71d8, 0xffffff, 0xdcebfc, 0xf5c211,
      0.14 },
    { 0xffffff, 0xffffff, 0x000000, 0x000000, 0x000000, 0x000000, 0x1a5fb4, 0xffffff, 0xdcebfc, 0xf5c211,
      0.10 } },
  { { 0x1e1e1e, 0x383838, 0x77767b, 0xffffff, 0xc0bfbc, 0x9a9996, 0x78aeed, 0x0b1a2e, 0x27456b, 0xf5c211,
      0.10 },
    { 0x000000, 0x1e1e1e, 0xffffff, 0xffffff, 0xffffff, 0xffffff, 0x99c1f1, 0x000000, 0x27456b, 0xf5c211,
      0.10 } },
};

const DrawPalette *
draw_palette_get(gboolean dark, gboolean high_contrast)
{
  return &palettes[dark ? 1 : 0][high_contrast ? 1 : 0];
}

void
draw_palette_dim(DrawPalette *self, double part)
{
  guint32 *colors[] = { &self->node,       &self->outline, &self->text,
                        &self->faint_text, &self->edge,    &self->accent };

  for (gsize i = 0; i < G_N_ELEMENTS(colors); i++)
    *colors[i] = draw_color_mix(self->background, *colors[i], part);
}

guint32
draw_palette_tint_note(const DrawPalette *self, const SeqNote *note)
{
  return draw_color_mix(self->background, note->color >= 0 ? (guint32)note->color : self->note,
                        self->note_tint);
}

guint32
draw_color_mix(guint32 under, guint32 over, double part)
{
  guint32 mixed = 0;

  for (int shift = 0; shift < 24; shift += 8)
    mixed |= (guint32)((under >> shift & 0xff) * (1 - part) + (over >> shift & 0xff) * part) << shift;
  return mixed;
}

void
draw_color_use(cairo_t *cr, guint32 color)
{
  cairo_set_source_rgb(cr, (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0, (color & 0xff) / 255.0);
}
