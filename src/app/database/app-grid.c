#include "app/database/app-grid.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/widgets/app-section.h"

#define CELLS_KEY "app-cells"
#define PLACE_KEY "app-place"

struct _AppGrid {
  AdwBin parent_instance;

  GListStore *rows; /* GtkStringObject with all of a row's text, for the filter */
  GtkStringFilter *filter;
  GtkSingleSelection *selection;
  GtkColumnView *view;
  GtkWidget *scroller;
  char *columns; /* to tell whether they are new */
};

G_DEFINE_FINAL_TYPE(AppGrid, app_grid, ADW_TYPE_BIN)

static const char *
get_cell(gconstpointer row, guint column)
{
  GStrv cells = g_object_get_data((GObject *)row, CELLS_KEY);

  return column < g_strv_length(cells) ? cells[column] : "";
}

static void
setup_cb(GtkListItemFactory *factory, GtkListItem *item, gpointer is_number)
{
  GtkWidget *label = app_line_new(NULL, is_number != NULL ? "numeric" : NULL);

  if (is_number != NULL)
    g_object_set(label, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_NONE, NULL);
  gtk_list_item_set_child(item, label);
}

static void
bind_cb(GtkListItemFactory *factory, GtkListItem *item, gpointer column)
{
  g_auto(GStrv) parts = g_strsplit(get_cell(gtk_list_item_get_item(item), GPOINTER_TO_UINT(column)), "\n", 2);
  GtkWidget *label = gtk_list_item_get_child(item);

  gtk_label_set_text(GTK_LABEL(label), parts[0] != NULL ? parts[0] : "");
  gtk_widget_set_tooltip_text(label, parts[0] != NULL ? parts[1] : NULL);
}

static int
compare_texts(gconstpointer a, gconstpointer b, gpointer column)
{
  return g_utf8_collate(get_cell(a, GPOINTER_TO_UINT(column)), get_cell(b, GPOINTER_TO_UINT(column)));
}

static int
compare_numbers(gconstpointer a, gconstpointer b, gpointer column)
{
  gint64 first = g_ascii_strtoll(get_cell(a, GPOINTER_TO_UINT(column)), NULL, 10);
  gint64 second = g_ascii_strtoll(get_cell(b, GPOINTER_TO_UINT(column)), NULL, 10);

  return (first > second) - (first < second);
}

static void
add_column(AppGrid *self, guint place, const char *title, char kind)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_autoptr(GtkColumnViewColumn) column = gtk_column_view_column_new(title, factory);
  g_autoptr(GtkSorter) sorter = GTK_SORTER(
      gtk_custom_sorter_new(kind == 'n' ? compare_numbers : compare_texts, GUINT_TO_POINTER(place), NULL));

  g_signal_connect(factory, "setup", G_CALLBACK(setup_cb), GINT_TO_POINTER(kind == 'n'));
  g_signal_connect(factory, "bind", G_CALLBACK(bind_cb), GUINT_TO_POINTER(place));
  g_object_set(column, "expand", kind == 'T', "resizable", TRUE, "sorter", sorter, NULL);
  gtk_column_view_append_column(self->view, column);
}

void
app_grid_set_columns(AppGrid *self, const char *const *titles, const char *kinds)
{
  g_autofree char *joined = g_strjoinv("\n", (char **)titles);
  GListModel *columns = gtk_column_view_get_columns(self->view);

  if (g_strcmp0(joined, self->columns) == 0)
    return;
  g_free(self->columns);
  self->columns = g_steal_pointer(&joined);
  g_list_store_remove_all(self->rows);
  while (g_list_model_get_n_items(columns) > 0) {
    g_autoptr(GtkColumnViewColumn) column = g_list_model_get_item(columns, 0);

    gtk_column_view_remove_column(self->view, column);
  }
  for (guint i = 0; titles[i] != NULL; i++)
    add_column(self, i, titles[i], kinds[i]);
  gtk_widget_set_visible(gtk_widget_get_first_child(GTK_WIDGET(self->view)), titles[1] != NULL);
}

GPtrArray *
app_grid_new_rows(void)
{
  return g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
}

static void
select_like(AppGrid *self, GObject *old)
{
  for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(self->selection)); i++) {
    g_autoptr(GObject) row = g_list_model_get_item(G_LIST_MODEL(self->selection), i);

    if (g_str_equal(get_cell(row, 0), get_cell(old, 0)) && g_str_equal(get_cell(row, 1), get_cell(old, 1))) {
      gtk_single_selection_set_selected(self->selection, i);
      return;
    }
  }
}

void
app_grid_set_rows(AppGrid *self, GPtrArray *rows)
{
  g_autoptr(GPtrArray) objects = g_ptr_array_new_full(rows->len, g_object_unref);
  g_autoptr(GObject) selected = NULL;

  g_set_object(&selected, gtk_single_selection_get_selected_item(self->selection));
  for (guint i = 0; i < rows->len; i++) {
    g_autofree char *text = g_strjoinv(" ", rows->pdata[i]);
    GObject *row = G_OBJECT(gtk_string_object_new(text));

    g_object_set_data_full(row, CELLS_KEY, g_steal_pointer(&rows->pdata[i]), (GDestroyNotify)g_strfreev);
    g_object_set_data(row, PLACE_KEY, GUINT_TO_POINTER(i));
    g_ptr_array_add(objects, row);
  }
  g_ptr_array_unref(rows);
  g_list_store_splice(self->rows, 0, g_list_model_get_n_items(G_LIST_MODEL(self->rows)), objects->pdata,
                      objects->len);
  if (selected != NULL)
    select_like(self, selected);
  adw_bin_set_child(ADW_BIN(self), self->scroller);
}

void
app_grid_show_message(AppGrid *self, const char *icon, const char *title, const char *text, GtkWidget *button)
{
  GtkWidget *page = app_empty_page_new(icon, title, text != NULL ? text : "");

  if (button != NULL) {
    gtk_widget_set_halign(button, GTK_ALIGN_CENTER);
    gtk_widget_add_css_class(button, "pill");
    adw_status_page_set_child(ADW_STATUS_PAGE(page), button);
  }
  g_list_store_remove_all(self->rows);
  adw_bin_set_child(ADW_BIN(self), page);
}

int
app_grid_get_selected(AppGrid *self)
{
  GObject *row = gtk_single_selection_get_selected_item(self->selection);

  return row != NULL ? GPOINTER_TO_INT(g_object_get_data(row, PLACE_KEY)) : -1;
}

static void
selected_cb(AppGrid *self)
{
  g_signal_emit_by_name(self, "selection-changed");
}

static void
activate_cb(AppGrid *self, guint position)
{
  gtk_single_selection_set_selected(self->selection, position);
  g_signal_emit_by_name(self, "activated");
}

GtkWidget *
app_grid_new_filter(AppGrid *self)
{
  GtkWidget *entry =
      g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Filter"), "hexpand", TRUE, NULL);

  app_set_accessible_name(entry, _("Filter"));
  app_set_accessible_name(gtk_editable_get_delegate(GTK_EDITABLE(entry)), _("Filter"));
  g_object_bind_property(entry, "text", self->filter, "search", G_BINDING_DEFAULT);
  return entry;
}

static void
app_grid_dispose(GObject *object)
{
  AppGrid *self = APP_GRID(object);

  if (self->scroller != NULL)
    g_signal_handlers_disconnect_by_data(self->selection, self);
  g_clear_object(&self->scroller);
  g_clear_pointer(&self->columns, g_free);
  G_OBJECT_CLASS(app_grid_parent_class)->dispose(object);
}

static void
app_grid_class_init(AppGridClass *klass)
{
  G_OBJECT_CLASS(klass)->dispose = app_grid_dispose;
  g_signal_new("selection-changed", APP_TYPE_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("activated", APP_TYPE_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
app_grid_init(AppGrid *self)
{
  GtkFilterListModel *filtered;
  GtkSortListModel *sorted;

  self->view = GTK_COLUMN_VIEW(gtk_column_view_new(NULL));
  self->rows = g_list_store_new(GTK_TYPE_STRING_OBJECT);
  self->filter = gtk_string_filter_new(gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string"));
  filtered = gtk_filter_list_model_new(G_LIST_MODEL(self->rows), GTK_FILTER(self->filter));
  sorted =
      gtk_sort_list_model_new(G_LIST_MODEL(filtered), g_object_ref(gtk_column_view_get_sorter(self->view)));
  self->selection = gtk_single_selection_new(G_LIST_MODEL(sorted));
  gtk_column_view_set_model(self->view, GTK_SELECTION_MODEL(self->selection));
  g_object_unref(self->selection);
  gtk_column_view_set_reorderable(self->view, FALSE);
  self->scroller = g_object_ref_sink(g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view, NULL));
  g_signal_connect_swapped(self->selection, "notify::selected-item", G_CALLBACK(selected_cb), self);
  g_signal_connect_swapped(self->view, "activate", G_CALLBACK(activate_cb), self);
}

AppGrid *
app_grid_new(const char *name)
{
  AppGrid *self = g_object_new(APP_TYPE_GRID, "vexpand", TRUE, NULL);

  app_set_accessible_name(self->view, name);
  return self;
}

GtkWidget *
app_grid_new_bar(GtkWidget *const *widgets)
{
  GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

  gtk_widget_add_css_class(bar, "toolbar");
  for (; *widgets != NULL; widgets++)
    gtk_box_append(GTK_BOX(bar), *widgets);
  return bar;
}

GtkWidget *
app_grid_page_new(AppGrid *self, GtkWidget *const *tools)
{
  GtkWidget *page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

  gtk_box_append(GTK_BOX(page), app_grid_new_bar(tools));
  gtk_box_append(GTK_BOX(page), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
  gtk_box_append(GTK_BOX(page), GTK_WIDGET(self));
  return page;
}
