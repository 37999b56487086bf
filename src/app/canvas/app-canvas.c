#include "app/canvas/app-canvas-private.h"

#include <math.h>

G_DEFINE_FINAL_TYPE(AppCanvas, app_canvas, GTK_TYPE_WIDGET)

enum {
  PROP_ARRANGING = 1,
};

static AppSpot
find_again(SeqDiagram *diagram, AppSpot old)
{
  return (AppSpot){ old.node != NULL ? seq_diagram_find_node(diagram, old.node->id, NULL) : NULL,
                    old.edge != NULL ? seq_diagram_find_edge(diagram, old.edge->id, NULL) : NULL };
}

static void
clear_scene(AppCanvas *self)
{
  g_clear_pointer(&self->labels, draw_labels_free);
  g_clear_pointer(&self->scene, draw_scene_free);
  g_clear_pointer(&self->selected, g_free);
  g_clear_pointer(&self->highlighted, g_free);
  self->spot = self->drop_spot = (AppSpot){ NULL };
}

/* The selection and the view stay as they are. */
static void
set_diagram(AppCanvas *self, SeqDiagram *diagram)
{
  DrawScene *scene = draw_scene_new(diagram, self->scene);
  guint8 *selected = g_new0(guint8, scene->nodes->len);
  AppSpot spot = find_again(diagram, self->spot);

  for (guint i = 0; self->scene != NULL && i < self->scene->nodes->len; i++) {
    const SeqNode *node =
        self->selected[i] ? seq_diagram_find_node(diagram, draw_scene_node(self->scene, i)->id, NULL) : NULL;

    if (node != NULL)
      selected[node->index] = TRUE;
  }
  clear_scene(self);
  self->scene = scene;
  self->selected = selected;
  self->highlighted = g_new0(guint8, scene->nodes->len);
  self->spot = spot;

  if (self->shift_x != 0 || self->shift_y != 0)
    app_canvas_shift(self, self->shift_x, self->shift_y);
  app_canvas_follow_outline(self, FALSE);
  app_canvas_renew_cursor(self);
  gtk_widget_queue_allocate(GTK_WIDGET(self));
}

static gpointer
read_work(gpointer document, GCancellable *cancellable, GError **error)
{
  return seq_document_read_diagram(document, error);
}

static void
read_done(gpointer owner, gpointer diagram, const GError *error, gpointer document)
{
  AppCanvas *self = owner;

  self->loading = FALSE;
  if (diagram != NULL)
    set_diagram(self, diagram);
  app_window_refresh_actions(app_window_of(self));
}

static const AppTask read_task = { read_work, read_done, g_object_unref, g_object_unref };

static void
document_changed_cb(AppCanvas *self)
{
  SeqDocument *document = app_tab_get_document(self->tab);

  self->loading = document != NULL;
  if (document != NULL) {
    app_task_run(self, &read_task, g_object_ref(document));
    return;
  }
  app_task_cancel(self, &read_task);
  clear_scene(self);
  app_canvas_renew_cursor(self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
selection_changed_cb(AppCanvas *self)
{
  app_canvas_follow_outline(self, !self->choosing && !self->loading);
}

static void
font_changed_cb(AppCanvas *self)
{
  g_clear_pointer(&self->labels, draw_labels_free);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
app_canvas_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  AppCanvas *self = APP_CANVAS(widget);

  if (self->fitted && self->scene != NULL)
    app_canvas_apply_fit(self);
  if (self->cursor != NULL) {
    DrawBox box = app_canvas_to_widget(self, app_canvas_locate(self, self->spot));

    gtk_widget_measure(self->cursor, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
    gtk_widget_size_allocate(
        self->cursor, &(GtkAllocation){ (int)box.x, (int)box.y, (int)ceil(box.width), (int)ceil(box.height) },
        -1);
  }
  if (self->menu != NULL)
    gtk_popover_present(GTK_POPOVER(self->menu));
}

static void
app_canvas_unmap(GtkWidget *widget)
{
  app_canvas_save_shift(APP_CANVAS(widget));
  GTK_WIDGET_CLASS(app_canvas_parent_class)->unmap(widget);
}

static void
app_canvas_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean(value, APP_CANVAS(object)->arranging);
}

static void
app_canvas_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  AppCanvas *self = APP_CANVAS(object);

  app_canvas_save_shift(self);
  self->arranging = g_value_get_boolean(value);
  if (self->arranging && self->cursor != NULL)
    gtk_widget_grab_focus(self->cursor);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
app_canvas_dispose(GObject *object)
{
  AppCanvas *self = APP_CANVAS(object);

  g_clear_handle_id(&self->still_timer, g_source_remove);
  g_clear_handle_id(&self->nudge_timer, g_source_remove);
  g_clear_pointer(&self->cursor, gtk_widget_unparent);
  g_clear_pointer(&self->menu, gtk_widget_unparent);
  clear_scene(self);
  G_OBJECT_CLASS(app_canvas_parent_class)->dispose(object);
}

static void
app_canvas_class_init(AppCanvasClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  object_class->dispose = app_canvas_dispose;
  object_class->get_property = app_canvas_get_property;
  object_class->set_property = app_canvas_set_property;
  widget_class->size_allocate = app_canvas_size_allocate;
  widget_class->snapshot = app_canvas_snapshot;
  widget_class->unmap = app_canvas_unmap;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  g_object_class_install_property(
      object_class, PROP_ARRANGING,
      g_param_spec_boolean("arranging", NULL, NULL, FALSE, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
}

static void
app_canvas_init(AppCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET(self);

  self->zoom = 1;
  self->fitted = TRUE;
  gtk_widget_set_hexpand(widget, TRUE);
  gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN);
  app_set_accessible_name(self, _("Diagram"));
  gtk_accessible_update_property(
      GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
      _("Left and Right follow the edges. Up and Down go through all nodes, or through a node’s edges."), -1);
  app_canvas_add_pointer(self);
  app_canvas_add_keys(self);
  app_canvas_add_drop(self);
}

AppCanvas *
app_canvas_new(AppTab *tab)
{
  AppCanvas *self = g_object_new(APP_TYPE_CANVAS, NULL);
  AdwStyleManager *style = adw_style_manager_get_default();

  self->tab = tab;
  g_signal_connect_object(tab, "document-changed", G_CALLBACK(document_changed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(tab, "selection-changed", G_CALLBACK(selection_changed_cb), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(style, "notify", G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(gtk_settings_get_default(), "notify::gtk-font-name", G_CALLBACK(font_changed_cb),
                          self, G_CONNECT_SWAPPED);
  document_changed_cb(self);
  return self;
}

SeqDiagram *
app_canvas_get_diagram(AppCanvas *self)
{
  return self->scene != NULL ? self->scene->diagram : NULL;
}

AppSpot
app_canvas_get_spot(AppCanvas *self)
{
  return self->spot;
}
