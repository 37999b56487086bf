/* A sequence that is dragged over the canvas. */
#include "app/canvas/app-attach-dialog.h"
#include "app/canvas/app-canvas-private.h"

#define DROP_REACH 32

/* A node that has no code to add to stands for its first edge, outgoing if it has one. */
static AppSpot
pick_target(AppCanvas *self, double x, double y)
{
  AppSpot spot = app_canvas_pick(self, x, y, DROP_REACH);
  const SeqNode *node = spot.node;

  if (node == NULL || ((node->flags & SEQ_NODE_ASSIGNABLE) && node->outputs > 0))
    return spot;
  for (guint i = 0; i < self->scene->edges->len; i++) {
    const SeqEdge *edge = draw_scene_edge(self->scene, i);

    if ((node->outputs > 0 ? edge->from : edge->to) == node->index)
      return (AppSpot){ .edge = edge };
  }
  return (AppSpot){ NULL };
}

static GdkDragAction
motion_cb(AppCanvas *self, double x, double y)
{
  self->drop_spot = pick_target(self, x, y);
  gtk_widget_queue_draw(GTK_WIDGET(self));
  return self->drop_spot.node != NULL || self->drop_spot.edge != NULL ? GDK_ACTION_COPY : 0;
}

static void
leave_cb(AppCanvas *self)
{
  self->drop_spot = (AppSpot){ NULL };
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean
drop_cb(AppCanvas *self, const GValue *value, double x, double y)
{
  AppSpot spot = pick_target(self, x, y);

  leave_cb(self);
  if (spot.node == NULL && spot.edge == NULL)
    return FALSE;
  app_attach_dialog_open(self, g_value_get_object(value), spot);
  return TRUE;
}

void
app_canvas_add_drop(AppCanvas *self)
{
  GtkDropTarget *target = gtk_drop_target_new(SEQ_TYPE_SEQUENCE, GDK_ACTION_COPY);

  g_signal_connect_swapped(target, "enter", G_CALLBACK(motion_cb), self);
  g_signal_connect_swapped(target, "motion", G_CALLBACK(motion_cb), self);
  g_signal_connect_swapped(target, "leave", G_CALLBACK(leave_cb), self);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(drop_cb), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}
