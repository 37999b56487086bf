#include "app/frame/app-page.h"

#include "app/frame/app-item-private.h"
#include "app/frame/app-list.h"

typedef struct {
  AppWindow *window;
  char *id;
  AppList *list;
  GPtrArray *selected_items;
  GPtrArray *selection;
} AppPagePrivate;

G_DEFINE_TYPE_WITH_PRIVATE(AppPage, app_page, ADW_TYPE_BIN)

gboolean
app_page_focus(AppPage *self)
{
  GtkWidget *widget = GTK_WIDGET(self);
  AppList *list = app_page_get_list(self);

  if (list != NULL && gtk_widget_is_ancestor(GTK_WIDGET(list), widget))
    return app_list_focus(list);
  return gtk_widget_child_focus(widget, GTK_DIR_TAB_FORWARD);
}

static void
app_page_dispose(GObject *object)
{
  AppPagePrivate *priv = app_page_get_instance_private(APP_PAGE(object));

  G_OBJECT_CLASS(app_page_parent_class)->dispose(object);
  g_clear_object(&priv->list);
}

static void
app_page_finalize(GObject *object)
{
  AppPagePrivate *priv = app_page_get_instance_private(APP_PAGE(object));

  g_free(priv->id);
  g_ptr_array_unref(priv->selected_items);
  g_ptr_array_unref(priv->selection);
  G_OBJECT_CLASS(app_page_parent_class)->finalize(object);
}

static void
app_page_class_init(AppPageClass *klass)
{
  G_OBJECT_CLASS(klass)->dispose = app_page_dispose;
  G_OBJECT_CLASS(klass)->finalize = app_page_finalize;

  g_signal_new("selection-changed", APP_TYPE_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
app_page_init(AppPage *self)
{
  AppPagePrivate *priv = app_page_get_instance_private(self);

  priv->selected_items = g_ptr_array_new();
  priv->selection = g_ptr_array_new();
  app_hide_while_unmapped(GTK_WIDGET(self));
}

gpointer
app_page_new(GType type, AppWindow *window, const char *id)
{
  AppPage *self = g_object_new(type, NULL);
  AppPagePrivate *priv = app_page_get_instance_private(self);

  priv->window = window;
  priv->id = g_strdup(id);
  return self;
}

AppWindow *
app_page_get_window(AppPage *self)
{
  return ((AppPagePrivate *)app_page_get_instance_private(self))->window;
}

const char *
app_page_get_id(AppPage *self)
{
  return ((AppPagePrivate *)app_page_get_instance_private(self))->id;
}

void
app_page_reload(AppPage *self, gboolean all)
{
  if (APP_PAGE_GET_CLASS(self)->reload != NULL)
    APP_PAGE_GET_CLASS(self)->reload(self, all);
}

static void
list_selection_changed_cb(AppPage *self, AppList *list)
{
  g_autoptr(GPtrArray) items = app_list_dup_selected(list);

  app_page_set_selected_items(self, items);
}

void
app_page_set_list(AppPage *self, AppList *list)
{
  AppPagePrivate *priv = app_page_get_instance_private(self);

  priv->list = g_object_ref_sink(list);
  g_signal_connect_object(list, "selection-changed", G_CALLBACK(list_selection_changed_cb), self,
                          G_CONNECT_SWAPPED);
}

AppList *
app_page_get_list(AppPage *self)
{
  return ((AppPagePrivate *)app_page_get_instance_private(self))->list;
}

static gboolean
hold_the_same(GPtrArray *a, GPtrArray *b)
{
  return a->len == b->len && (a->len == 0 || memcmp(a->pdata, b->pdata, a->len * sizeof(gpointer)) == 0);
}

void
app_page_set_selected_items(AppPage *self, GPtrArray *items)
{
  AppPagePrivate *priv = app_page_get_instance_private(self);
  g_autoptr(GPtrArray) selection = app_items_dup_sequences(items);

  if (hold_the_same(items, priv->selected_items) && hold_the_same(selection, priv->selection))
    return;
  g_ptr_array_unref(priv->selected_items);
  g_ptr_array_unref(priv->selection);
  priv->selected_items = g_ptr_array_ref(items);
  priv->selection = g_steal_pointer(&selection);
  g_signal_emit_by_name(self, "selection-changed");
}

GPtrArray *
app_page_get_selected_items(AppPage *self)
{
  return ((AppPagePrivate *)app_page_get_instance_private(self))->selected_items;
}

GPtrArray *
app_page_get_selection(AppPage *self)
{
  return ((AppPagePrivate *)app_page_get_instance_private(self))->selection;
}

GPtrArray *
app_page_get_items(AppPage *self)
{
  AppPagePrivate *priv = app_page_get_instance_private(self);

  return priv->list != NULL ? app_list_get_items(priv->list) : priv->selected_items;
}
