/* Which part of the scene is shown, and how large. */
#include "app/canvas/app-canvas-private.h"

#include "draw/draw-route.h"

#include <math.h>

#define LEAST_ZOOM 0.2
#define MOST_ZOOM 8.0
#define KEPT_IN_SIGHT 60 /* pixels of the scene that panning cannot push out */
#define STILL_AFTER_MS 150
#define REVEAL_MARGIN 16

static DrawPoint
get_size(AppCanvas *self)
{
  return (DrawPoint){ MAX(gtk_widget_get_width(GTK_WIDGET(self)), 1),
                      MAX(gtk_widget_get_height(GTK_WIDGET(self)), 1) };
}

static DrawPoint
get_middle(AppCanvas *self)
{
  return (DrawPoint){ get_size(self).x / 2, get_size(self).y / 2 };
}

DrawPoint
app_canvas_to_scene(AppCanvas *self, double x, double y)
{
  return (DrawPoint){ self->origin.x + x / self->zoom, self->origin.y + y / self->zoom };
}

DrawBox
app_canvas_to_widget(AppCanvas *self, DrawBox box)
{
  return (DrawBox){ (box.x - self->origin.x) * self->zoom, (box.y - self->origin.y) * self->zoom,
                    box.width * self->zoom, box.height * self->zoom };
}

DrawBox
app_canvas_get_area(AppCanvas *self)
{
  return draw_box_between(self->origin, app_canvas_to_scene(self, get_size(self).x, get_size(self).y));
}

AppSpot
app_canvas_pick(AppCanvas *self, double x, double y, double reach)
{
  DrawPoint point = app_canvas_to_scene(self, x, y);
  int found = self->scene != NULL ? draw_scene_pick_node(self->scene, point) : -1;

  if (found >= 0)
    return (AppSpot){ .node = draw_scene_node(self->scene, (guint)found) };
  found = self->scene != NULL ? draw_scene_pick_edge(self->scene, point, reach / self->zoom) : -1;
  return (AppSpot){ .edge = found >= 0 ? draw_scene_edge(self->scene, (guint)found) : NULL };
}

/* No spot stands for the first node, where the keys begin. */
DrawBox
app_canvas_locate(AppCanvas *self, AppSpot spot)
{
  DrawPoint middle;

  if (spot.edge == NULL)
    return self->scene->boxes[(spot.node != NULL ? spot.node : app_canvas_find_first_node(self))->index];
  middle = draw_route_middle(&self->scene->routes[spot.edge->index]);
  return draw_box_grow(draw_box_between(middle, middle), DRAW_OVERHANG);
}

static double
get_fitting_zoom(AppCanvas *self)
{
  DrawBox bounds = self->scene->bounds;

  return MIN(MIN(get_size(self).x / bounds.width, get_size(self).y / bounds.height), 1);
}

/* On whole pixels, so that lines stay as sharp while they move. */
static void
set_view(AppCanvas *self, double zoom, DrawPoint scene_point, DrawPoint widget_point)
{
  DrawBox bounds = self->scene->bounds;
  double left = scene_point.x * zoom - widget_point.x;
  double top = scene_point.y * zoom - widget_point.y;

  left = MIN(MAX(left, bounds.x * zoom - get_size(self).x + KEPT_IN_SIGHT),
             (bounds.x + bounds.width) * zoom - KEPT_IN_SIGHT);
  top = MIN(MAX(top, bounds.y * zoom - get_size(self).y + KEPT_IN_SIGHT),
            (bounds.y + bounds.height) * zoom - KEPT_IN_SIGHT);
  self->zoom = zoom;
  self->origin = (DrawPoint){ round(left) / zoom, round(top) / zoom };
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
app_canvas_apply_fit(AppCanvas *self)
{
  set_view(self, get_fitting_zoom(self), draw_box_center(self->scene->bounds), get_middle(self));
}

void
app_canvas_fit(AppCanvas *self)
{
  self->fitted = TRUE;
  gtk_widget_queue_allocate(GTK_WIDGET(self));
}

static void
still_cb(gpointer data)
{
  AppCanvas *self = data;

  self->still_timer = 0;
  gtk_widget_queue_allocate(data);
  gtk_widget_queue_draw(data);
}

void
app_canvas_note_motion(AppCanvas *self)
{
  self->fitted = FALSE;
  g_clear_handle_id(&self->still_timer, g_source_remove);
  self->still_timer = g_timeout_add_once(STILL_AFTER_MS, still_cb, self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
app_canvas_look(AppCanvas *self, double zoom, DrawPoint scene_point, DrawPoint widget_point)
{
  if (self->scene == NULL)
    return;
  set_view(self, CLAMP(zoom, MIN(LEAST_ZOOM, get_fitting_zoom(self)), MOST_ZOOM), scene_point, widget_point);
  app_canvas_note_motion(self);
}

void
app_canvas_zoom_at(AppCanvas *self, double zoom, DrawPoint widget_point)
{
  app_canvas_look(self, zoom, app_canvas_to_scene(self, widget_point.x, widget_point.y), widget_point);
}

void
app_canvas_pan(AppCanvas *self, double dx, double dy)
{
  app_canvas_look(self, self->zoom, app_canvas_to_scene(self, dx, dy), (DrawPoint){ 0, 0 });
}

/* Around the spot while that is in sight. */
static void
zoom_by(AppCanvas *self, double factor)
{
  DrawPoint pivot = get_middle(self);

  if ((self->spot.node != NULL || self->spot.edge != NULL) &&
      draw_box_meets(app_canvas_locate(self, self->spot), app_canvas_get_area(self)))
    pivot = draw_box_center(app_canvas_to_widget(self, app_canvas_locate(self, self->spot)));
  app_canvas_zoom_at(self, self->zoom * factor, pivot);
}

void
app_canvas_zoom_in(AppCanvas *self)
{
  zoom_by(self, APP_CANVAS_ZOOM_STEP);
}

void
app_canvas_zoom_out(AppCanvas *self)
{
  zoom_by(self, 1 / APP_CANVAS_ZOOM_STEP);
}

static double
measure_excess(double start, double length, double room)
{
  if (start < 0)
    return start - REVEAL_MARGIN;
  return start + length > room ? start + length - room + REVEAL_MARGIN : 0;
}

void
app_canvas_reveal(AppCanvas *self, DrawBox box)
{
  DrawBox shown = app_canvas_to_widget(self, box);
  double dx = measure_excess(shown.x, shown.width, get_size(self).x);
  double dy = measure_excess(shown.y, shown.height, get_size(self).y);

  if (!self->fitted && (dx != 0 || dy != 0))
    app_canvas_pan(self, dx, dy);
}
