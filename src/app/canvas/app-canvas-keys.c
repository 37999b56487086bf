/* Left and Right follow the flow, from node to edge to node. Up and Down go through all nodes, column by
 * column, or through the edges of one node. In Arrange mode the arrows nudge, and go on with Ctrl. */
#include "app/canvas/app-canvas-private.h"

#define NUDGE 10

static int
compare_nodes(const SeqNode *a, const SeqNode *b)
{
  if (a->x != b->x)
    return a->x - b->x;
  return a->y != b->y ? a->y - b->y : (int)a->index - (int)b->index;
}

/* The nearest node after (1) or before (-1) `from`; without one, the first or last. */
static const SeqNode *
find_node(AppCanvas *self, const SeqNode *from, int direction)
{
  const SeqNode *best = NULL;

  for (guint i = 0; i < self->scene->nodes->len; i++) {
    const SeqNode *node = draw_scene_node(self->scene, i);

    if ((from == NULL || direction * compare_nodes(node, from) > 0) &&
        (best == NULL || direction * compare_nodes(node, best) < 0))
      best = node;
  }
  return best;
}

const SeqNode *
app_canvas_find_first_node(AppCanvas *self)
{
  return find_node(self, NULL, 1);
}

static gint64
rank_edge(const SeqEdge *edge, gboolean inputs)
{
  return (gint64)(inputs ? edge->to_port : edge->from_port) << 32 | edge->index;
}

/* The same among a node's inputs or outputs. */
static const SeqEdge *
find_edge(AppCanvas *self, guint node, gboolean inputs, const SeqEdge *from, int direction)
{
  const SeqEdge *best = NULL;

  for (guint i = 0; i < self->scene->edges->len; i++) {
    const SeqEdge *edge = draw_scene_edge(self->scene, i);

    if ((inputs ? edge->to : edge->from) == node &&
        (from == NULL || direction * (rank_edge(edge, inputs) - rank_edge(from, inputs)) > 0) &&
        (best == NULL || direction * (rank_edge(edge, inputs) - rank_edge(best, inputs)) < 0))
      best = edge;
  }
  return best;
}

static AppSpot
step_from(AppCanvas *self, AppSpot spot, int dx, int dy)
{
  const SeqEdge *edge = spot.edge;

  if (edge != NULL && dx != 0)
    return (AppSpot){ .node = draw_scene_node(self->scene, dx > 0 ? edge->to : edge->from) };
  if (edge != NULL)
    return (AppSpot){ .edge = find_edge(self, self->backwards ? edge->to : edge->from, self->backwards, edge,
                                        dy) };
  if (dy != 0)
    return (AppSpot){ .node = find_node(self, spot.node, dy) };
  self->backwards = dx < 0;
  return (AppSpot){ .edge = find_edge(self, spot.node->index, self->backwards, NULL, 1) };
}

static void
walk_to(AppCanvas *self, AppSpot spot, AppSelect select)
{
  if (spot.node == NULL && spot.edge == NULL) {
    gtk_widget_error_bell(GTK_WIDGET(self));
    return;
  }
  app_canvas_go_to(self, spot, select);
  app_canvas_reveal(self, app_canvas_locate(self, spot));
}

static gboolean
press_arrow(AppCanvas *self, AppSpot spot, int dx, int dy, GdkModifierType state)
{
  int distance = state & GDK_SHIFT_MASK ? 1 : NUDGE;

  if (self->arranging && !(state & GDK_CONTROL_MASK))
    app_canvas_nudge(self, dx * distance, dy * distance);
  else
    walk_to(self, step_from(self, spot, dx, dy), self->arranging ? APP_SELECT_KEEP : APP_SELECT_ONLY);
  return GDK_EVENT_STOP;
}

static gboolean
press_for_spot(AppCanvas *self, AppSpot spot, guint key, GdkModifierType state)
{
  if (key == GDK_KEY_Home || key == GDK_KEY_End) {
    walk_to(self, (AppSpot){ .node = find_node(self, NULL, key == GDK_KEY_Home ? 1 : -1) }, APP_SELECT_ONLY);
  } else if (key == GDK_KEY_space) {
    walk_to(self, spot, self->arranging ? APP_SELECT_TOGGLE : APP_SELECT_ONLY);
  } else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) {
    walk_to(self, spot, APP_SELECT_ONLY);
    app_canvas_open_spot(self);
  } else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (state & GDK_SHIFT_MASK))) {
    walk_to(self, spot, APP_SELECT_ONLY);
    app_canvas_show_menu(self, draw_box_center(app_canvas_to_widget(self, app_canvas_locate(self, spot))));
  } else if (key == GDK_KEY_Escape && self->arranging) {
    app_canvas_shift(self, 0, 0);
    self->drag = APP_DRAG_NONE;
    g_object_set(self, "arranging", FALSE, NULL);
  } else {
    return GDK_EVENT_PROPAGATE;
  }
  return GDK_EVENT_STOP;
}

static gboolean
key_pressed_cb(AppCanvas *self, guint key, guint code, GdkModifierType state)
{
  AppSpot spot = self->spot;

  if (self->cursor == NULL || !gtk_widget_is_focus(self->cursor) || (state & GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;
  if (spot.node == NULL && spot.edge == NULL)
    spot.node = app_canvas_find_first_node(self);
  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    return press_arrow(self, spot, key == GDK_KEY_Left ? -1 : 1, 0, state);
  if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    return press_arrow(self, spot, 0, key == GDK_KEY_Up ? -1 : 1, state);
  return press_for_spot(self, spot, key, state);
}

void
app_canvas_add_keys(AppCanvas *self)
{
  GtkEventController *keys = gtk_event_controller_key_new();
  GtkEventController *focus = gtk_event_controller_focus_new();

  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(key_pressed_cb), self);
  g_signal_connect_swapped(focus, "notify::contains-focus", G_CALLBACK(gtk_widget_queue_draw), self);
  gtk_widget_add_controller(GTK_WIDGET(self), keys);
  gtk_widget_add_controller(GTK_WIDGET(self), focus);
}
