#include "app/widgets/app-lazy.h"

#include "app/widgets/app-sizer.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(AppLazy, app_lazy, APP, LAZY, AdwBin)

struct _AppLazy {
  AdwBin parent_instance;

  GtkWidget *(*create)(GtkWidget *place, gpointer object);
  gpointer object;
  guint source;
};

G_DEFINE_FINAL_TYPE(AppLazy, app_lazy, ADW_TYPE_BIN)

static gboolean
fill_cb(gpointer user_data)
{
  AppLazy *self = user_data;

  self->source = 0;
  gtk_widget_set_size_request(user_data, -1, -1);
  adw_bin_set_child(user_data, self->create(user_data, self->object));
  return G_SOURCE_REMOVE;
}

static void
app_lazy_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  AppLazy *self = APP_LAZY(widget);

  if (adw_bin_get_child(ADW_BIN(self)) == NULL && self->source == 0)
    self->source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, fill_cb, self, NULL);
  GTK_WIDGET_CLASS(app_lazy_parent_class)->snapshot(widget, snapshot);
}

static void
app_lazy_unroot(GtkWidget *widget)
{
  g_clear_handle_id(&APP_LAZY(widget)->source, g_source_remove);
  GTK_WIDGET_CLASS(app_lazy_parent_class)->unroot(widget);
}

static void
app_lazy_finalize(GObject *object)
{
  g_object_unref(APP_LAZY(object)->object);
  G_OBJECT_CLASS(app_lazy_parent_class)->finalize(object);
}

static void
app_lazy_class_init(AppLazyClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = app_lazy_finalize;
  GTK_WIDGET_CLASS(klass)->snapshot = app_lazy_snapshot;
  GTK_WIDGET_CLASS(klass)->unroot = app_lazy_unroot;
}

static void
app_lazy_init(AppLazy *self)
{
}

GtkWidget *
app_lazy_new(GtkWidget *(*create)(GtkWidget *place, gpointer object), gpointer object, int height)
{
  AppLazy *self = g_object_new(app_lazy_get_type(), "height-request", app_scale_to_text(height), NULL);

  self->create = create;
  self->object = g_object_ref(object);
  return GTK_WIDGET(self);
}
