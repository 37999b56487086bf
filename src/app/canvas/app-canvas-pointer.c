/* Clicks, drags, the wheel, pinches and tooltips. */
#include "app/canvas/app-canvas-private.h"

#include <math.h>

#define CLICK_REACH 6
#define DRAG_THRESHOLD 4
#define WHEEL_PIXELS 60
#define NOTE_TOOLTIP_LENGTH 1200

static gboolean
is_extending(gpointer controller)
{
  return (gtk_event_controller_get_current_event_state(controller) & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)) !=
         0;
}

void
app_canvas_show_menu(AppCanvas *self, DrawPoint widget_point)
{
  if (self->menu == NULL) {
    g_autoptr(GMenuModel) model = app_canvas_create_menu(GTK_WIDGET(self));

    self->menu = gtk_popover_menu_new_from_model(model);
    gtk_popover_set_has_arrow(GTK_POPOVER(self->menu), FALSE);
    gtk_widget_set_halign(self->menu, GTK_ALIGN_START);
    gtk_widget_set_parent(self->menu, GTK_WIDGET(self));
  }
  gtk_popover_set_pointing_to(GTK_POPOVER(self->menu),
                              &(GdkRectangle){ (int)widget_point.x, (int)widget_point.y, 1, 1 });
  gtk_popover_popup(GTK_POPOVER(self->menu));
}

void
app_canvas_open_spot(AppCanvas *self)
{
  if (self->spot.node != NULL || self->spot.edge != NULL)
    gtk_widget_activate_action(GTK_WIDGET(self), self->spot.node != NULL ? "win.show-code" : "win.attach",
                               NULL);
}

static void
pressed_cb(GtkGestureClick *click, int count, double x, double y, AppCanvas *self)
{
  guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(click));
  AppSpot spot = app_canvas_pick(self, x, y, CLICK_REACH);
  gboolean is_selected = spot.node != NULL && self->selected[spot.node->index];

  if (button == GDK_BUTTON_MIDDLE)
    return;
  if (is_extending(click))
    app_canvas_go_to(self, spot, APP_SELECT_TOGGLE);
  else
    app_canvas_go_to(self, spot, is_selected && self->arranging ? APP_SELECT_KEEP : APP_SELECT_ONLY);
  if (button == GDK_BUTTON_SECONDARY)
    app_canvas_show_menu(self, (DrawPoint){ x, y });
}

/* On release, since a dialog that opens under a pressed button leaves the drag unfinished. */
static void
released_cb(GtkGestureClick *click, int count, double x, double y, AppCanvas *self)
{
  if (count == 2 && gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(click)) == GDK_BUTTON_PRIMARY)
    app_canvas_open_spot(self);
}

static void
begin_drag(AppCanvas *self, GtkGestureDrag *gesture, double x, double y)
{
  const SeqNode *node = app_canvas_pick(self, x, y, 0).node;

  self->drag_start = app_canvas_to_scene(self, x, y);
  if (!self->arranging ||
      gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture)) != GDK_BUTTON_PRIMARY)
    self->drag = APP_DRAG_PAN;
  else
    self->drag = node != NULL && self->selected[node->index] ? APP_DRAG_MOVE : APP_DRAG_BAND;
  if (self->drag != APP_DRAG_BAND)
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), self->drag == APP_DRAG_PAN ? "grabbing" : "move");
}

static void
drag_update_cb(GtkGestureDrag *gesture, double dx, double dy, AppCanvas *self)
{
  DrawPoint now;
  double x;
  double y;

  if (self->scene == NULL || (self->drag == APP_DRAG_NONE && hypot(dx, dy) < DRAG_THRESHOLD))
    return;
  gtk_gesture_drag_get_start_point(gesture, &x, &y);
  if (self->drag == APP_DRAG_NONE)
    begin_drag(self, gesture, x, y);
  now = app_canvas_to_scene(self, x + dx, y + dy);

  if (self->drag == APP_DRAG_PAN)
    app_canvas_look(self, self->zoom, self->drag_start, (DrawPoint){ x + dx, y + dy });
  else if (self->drag == APP_DRAG_MOVE)
    app_canvas_shift(self, (int)round((now.x - self->drag_start.x) / self->scene->spread.x),
                     (int)round((now.y - self->drag_start.y) / self->scene->spread.y));
  self->band = draw_box_between(self->drag_start, now);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
drag_end_cb(GtkGestureDrag *gesture, double dx, double dy, AppCanvas *self)
{
  if (self->drag == APP_DRAG_MOVE)
    app_canvas_save_shift(self);
  else if (self->drag == APP_DRAG_BAND && self->scene != NULL)
    app_canvas_select_box(self, self->band);
  self->drag = APP_DRAG_NONE;
  gtk_widget_set_cursor(GTK_WIDGET(self), NULL);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean
scroll_cb(GtkEventControllerScroll *scroll, double dx, double dy, AppCanvas *self)
{
  GdkModifierType state = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll));
  double pixels = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_PIXELS : 1;

  if (state & GDK_CONTROL_MASK)
    app_canvas_zoom_at(self, self->zoom * pow(APP_CANVAS_ZOOM_STEP, -dy * pixels / WHEEL_PIXELS),
                       self->pointer);
  else if (state & GDK_SHIFT_MASK)
    app_canvas_pan(self, dy * pixels, dx * pixels);
  else
    app_canvas_pan(self, dx * pixels, dy * pixels);
  return GDK_EVENT_STOP;
}

static void
motion_cb(AppCanvas *self, double x, double y)
{
  self->pointer = (DrawPoint){ x, y };
}

static void
pinch_begin_cb(AppCanvas *self)
{
  self->pinch_zoom = self->zoom;
}

static void
pinch_cb(GtkGesture *pinch, double scale, AppCanvas *self)
{
  DrawPoint center;

  if (gtk_gesture_get_bounding_box_center(pinch, &center.x, &center.y))
    app_canvas_zoom_at(self, self->pinch_zoom * scale, center);
}

static char *
dup_note_text(AppCanvas *self, DrawPoint point)
{
  int found = draw_scene_pick_note(self->scene, point);
  const SeqNote *note = found >= 0 ? g_ptr_array_index(self->scene->notes, found) : NULL;

  if (note == NULL || *note->text == '\0' ||
      !draw_box_meets(draw_scene_find_note_room(self->scene, (guint)found), draw_box_between(point, point)))
    return NULL;
  return g_utf8_substring(note->text, 0, MIN(g_utf8_strlen(note->text, -1), NOTE_TOOLTIP_LENGTH));
}

static gboolean
query_tooltip_cb(AppCanvas *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  AppSpot spot = app_canvas_pick(self, x, y, CLICK_REACH);
  g_autofree char *text = NULL;

  if (self->scene == NULL || self->drag != APP_DRAG_NONE || self->still_timer != 0)
    return FALSE;
  if (spot.node != NULL || spot.edge != NULL)
    text = app_canvas_describe(self, spot);
  else if (self->zoom < 1)
    text = dup_note_text(self, app_canvas_to_scene(self, x, y));
  gtk_tooltip_set_text(tooltip, text);
  return text != NULL;
}

static gpointer
add(AppCanvas *self, gpointer controller)
{
  gtk_widget_add_controller(GTK_WIDGET(self), controller);
  return controller;
}

void
app_canvas_add_pointer(AppCanvas *self)
{
  GtkGestureSingle *click = add(self, gtk_gesture_click_new());
  GtkGestureSingle *drag = add(self, gtk_gesture_drag_new());
  GtkGesture *pinch = add(self, gtk_gesture_zoom_new());
  GtkEventController *motion = add(self, gtk_event_controller_motion_new());
  GtkEventController *scroll =
      add(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES));

  gtk_gesture_single_set_button(click, 0);
  gtk_gesture_single_set_button(drag, 0);
  g_signal_connect(click, "pressed", G_CALLBACK(pressed_cb), self);
  g_signal_connect(click, "released", G_CALLBACK(released_cb), self);
  g_signal_connect(drag, "drag-update", G_CALLBACK(drag_update_cb), self);
  g_signal_connect(drag, "drag-end", G_CALLBACK(drag_end_cb), self);
  g_signal_connect_swapped(pinch, "begin", G_CALLBACK(pinch_begin_cb), self);
  g_signal_connect(pinch, "scale-changed", G_CALLBACK(pinch_cb), self);
  g_signal_connect_swapped(motion, "enter", G_CALLBACK(motion_cb), self);
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(motion_cb), self);
  g_signal_connect(scroll, "scroll", G_CALLBACK(scroll_cb), self);
  g_signal_connect(self, "query-tooltip", G_CALLBACK(query_tooltip_cb), NULL);
  gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
}
