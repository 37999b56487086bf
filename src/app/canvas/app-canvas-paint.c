#include "app/canvas/app-canvas-private.h"

/* With more nodes than this in sight, the picture is a sketch while it moves, or if it is too small to read. */
#define DETAILED_AT_MOST 200

static GdkRGBA
to_rgba(guint32 color, float alpha)
{
  return (GdkRGBA){ (color >> 16 & 0xff) / 255.0F, (color >> 8 & 0xff) / 255.0F, (color & 0xff) / 255.0F,
                    alpha };
}

static graphene_rect_t
to_rect(DrawBox box)
{
  return GRAPHENE_RECT_INIT((float)box.x, (float)box.y, (float)box.width, (float)box.height);
}

static gboolean
wants_sketch(AppCanvas *self, DrawBox area)
{
  guint count = 0;

  if (self->still_timer == 0 && self->zoom >= DRAW_SKETCH_ZOOM)
    return FALSE;
  for (guint i = 0; i < self->scene->nodes->len && count <= DETAILED_AT_MOST; i++)
    count += draw_box_meets(self->scene->boxes[i], area);
  return count > DETAILED_AT_MOST || self->zoom < DRAW_SKETCH_ZOOM / 2;
}

static void
paint_scene(AppCanvas *self, GtkSnapshot *snapshot, const graphene_rect_t *bounds, const DrawPalette *palette)
{
  PangoContext *context = gtk_widget_get_pango_context(GTK_WIDGET(self));
  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, bounds);
  DrawJob job = {
    .scene = self->scene,
    .palette = palette,
    .marks = { self->selected, self->highlighted,
               self->drop_spot.edge != NULL ? self->drop_spot.edge : self->spot.edge, self->drop_spot.node },
    .area = app_canvas_get_area(self),
    .zoom = self->zoom,
  };

  job.sketch = wants_sketch(self, job.area);
  if (self->labels == NULL)
    self->labels = draw_labels_new(
        self->scene, pango_font_description_get_family(pango_context_get_font_description(context)));
  job.labels = self->labels;
  draw_paint(cr, &job);
  cairo_destroy(cr);
}

static void
paint_frame(GtkSnapshot *snapshot, DrawBox box, float radius, float width, GdkRGBA color)
{
  graphene_rect_t rect = to_rect(box);
  GskRoundedRect outline;

  gsk_rounded_rect_init_from_rect(&outline, &rect, radius);
  gtk_snapshot_append_border(snapshot, &outline, (float[]){ width, width, width, width },
                             (GdkRGBA[]){ color, color, color, color });
}

static void
paint_message(GtkWidget *widget, GtkSnapshot *snapshot, const char *text, GdkRGBA color)
{
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
  int height;

  pango_layout_set_width(layout, gtk_widget_get_width(widget) * PANGO_SCALE);
  pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
  pango_layout_get_pixel_size(layout, NULL, &height);
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot,
                         &GRAPHENE_POINT_INIT(0, (float)(gtk_widget_get_height(widget) - height) / 2));
  gtk_snapshot_append_layout(snapshot, layout, &color);
  gtk_snapshot_restore(snapshot);
}

void
app_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  AppCanvas *self = APP_CANVAS(widget);
  AdwStyleManager *style = adw_style_manager_get_default();
  const DrawPalette *palette =
      draw_palette_get(adw_style_manager_get_dark(style), adw_style_manager_get_high_contrast(style));
  DrawBox whole = { 0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget) };
  graphene_rect_t bounds = to_rect(whole);
  GdkRGBA background = to_rgba(palette->background, 1);

  gtk_snapshot_append_color(snapshot, &background, &bounds);
  if (self->scene == NULL)
    return;
  if (self->scene->nodes->len + self->scene->notes->len == 0)
    paint_message(widget, snapshot, _("This file has no nodes yet"), to_rgba(palette->faint_text, 1));
  else
    paint_scene(self, snapshot, &bounds, palette);

  if (self->cursor != NULL && gtk_widget_has_visible_focus(self->cursor))
    paint_frame(snapshot, draw_box_grow(app_canvas_to_widget(self, app_canvas_locate(self, self->spot)), 6),
                (float)(6 + 8 * self->zoom), 2, to_rgba(palette->accent, 0.5F));
  if (self->drag == APP_DRAG_BAND) {
    graphene_rect_t band = to_rect(app_canvas_to_widget(self, self->band));
    GdkRGBA tint = to_rgba(palette->accent, 0.2F);

    gtk_snapshot_append_color(snapshot, &tint, &band);
  }
  if (self->arranging)
    paint_frame(snapshot, whole, 0, 2, to_rgba(palette->accent, 1));
}
