#include "app/database/app-grid.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/widgets/app-rows.h"
#include "app/widgets/app-section.h"
#include "app/widgets/app-sheet.h"

#define CELLS_KEY "app-cells"
#define PLACE_KEY "app-place"
#define LEAST_CHARS 16

struct _AppGrid {
  AdwBin parent_instance;

  GPtrArray *rows; /* GtkStringObject with all of a row's text, folded for the filter */
  char *filter;
  GListStore *shown;
  GtkSingleSelection *selection;
  AppSheet *sheet;
  char *columns; /* to tell whether they are new */
};

G_DEFINE_FINAL_TYPE(AppGrid, app_grid, ADW_TYPE_BIN)

static const char *
get_cell(gconstpointer row, guint column)
{
  GStrv cells = g_object_get_data((GObject *)row, CELLS_KEY);

  return column < g_strv_length(cells) ? cells[column] : "";
}

static char *
dup_cell(gpointer grid, gpointer row, guint column, AppCell *cell)
{
  const char *text = get_cell(row, column);
  gsize length = strcspn(text, "\n");

  cell->explanation = text[length] != '\0' ? text + length + 1 : NULL;
  return g_strndup(text, length);
}

/* The selection stays on a row that begins as the selected one does. */
static void
arrange(AppGrid *self)
{
  g_autoptr(GPtrArray) shown = g_ptr_array_new();
  g_autoptr(GObject) selected = NULL;

  g_set_object(&selected, gtk_single_selection_get_selected_item(self->selection));
  for (guint i = 0; i < self->rows->len; i++) {
    if (self->filter == NULL ||
        strstr(gtk_string_object_get_string(self->rows->pdata[i]), self->filter) != NULL)
      g_ptr_array_add(shown, self->rows->pdata[i]);
  }
  app_sheet_sort(self->sheet, shown);
  app_rows_replace(self->shown, shown);
  app_sheet_refresh(self->sheet, self->rows);
  for (guint i = 0; selected != NULL && i < shown->len; i++) {
    if (g_str_equal(get_cell(shown->pdata[i], 0), get_cell(selected, 0)) &&
        g_str_equal(get_cell(shown->pdata[i], 1), get_cell(selected, 1))) {
      gtk_single_selection_set_selected(self->selection, i);
      return;
    }
  }
}

static void
clear(AppGrid *self)
{
  g_ptr_array_set_size(self->rows, 0);
  g_list_store_remove_all(self->shown);
}

void
app_grid_set_columns(AppGrid *self, const char *const *titles, const char *kinds)
{
  g_autofree char *joined = g_strjoinv("\n", (char **)titles);
  guint count = g_strv_length((char **)titles);
  g_autofree AppSheetColumn *columns = g_new(AppSheetColumn, count);

  if (g_strcmp0(joined, self->columns) == 0)
    return;
  g_free(self->columns);
  self->columns = g_steal_pointer(&joined);
  clear(self);
  for (guint i = 0; i < count; i++)
    columns[i] = (AppSheetColumn){ titles[i], .least_chars = kinds[i] == 'n' ? 0 : LEAST_CHARS,
                                   .numeric = kinds[i] == 'n', .expands = kinds + i == strchr(kinds, 'T') };
  app_sheet_set_columns(self->sheet, columns, count, gtk_widget_get_width(GTK_WIDGET(self)));
}

GPtrArray *
app_grid_new_rows(void)
{
  return g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
}

void
app_grid_set_rows(AppGrid *self, GPtrArray *rows)
{
  g_ptr_array_set_size(self->rows, 0);
  for (guint i = 0; i < rows->len; i++) {
    g_autofree char *text = g_strjoinv(" ", rows->pdata[i]);
    g_autofree char *folded = g_utf8_casefold(text, -1);
    GObject *row = G_OBJECT(gtk_string_object_new(folded));

    g_object_set_data_full(row, CELLS_KEY, g_steal_pointer(&rows->pdata[i]), (GDestroyNotify)g_strfreev);
    g_object_set_data(row, PLACE_KEY, GUINT_TO_POINTER(i));
    g_ptr_array_add(self->rows, row);
  }
  g_ptr_array_unref(rows);
  arrange(self);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->sheet));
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
  clear(self);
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

static void
filter_cb(AppGrid *self, GtkEditable *entry)
{
  g_free(self->filter);
  self->filter = g_utf8_casefold(gtk_editable_get_text(entry), -1);
  arrange(self);
}

GtkWidget *
app_grid_new_filter(AppGrid *self)
{
  GtkWidget *entry =
      g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Filter"), "hexpand", TRUE, NULL);

  app_set_accessible_name(entry, _("Filter"));
  app_set_accessible_name(gtk_editable_get_delegate(GTK_EDITABLE(entry)), _("Filter"));
  g_signal_connect_object(entry, "changed", G_CALLBACK(filter_cb), self, G_CONNECT_SWAPPED);
  return entry;
}

static void
app_grid_dispose(GObject *object)
{
  AppGrid *self = APP_GRID(object);

  g_signal_handlers_disconnect_by_data(self->selection, self);
  g_clear_object(&self->sheet);
  G_OBJECT_CLASS(app_grid_parent_class)->dispose(object);
}

static void
app_grid_finalize(GObject *object)
{
  AppGrid *self = APP_GRID(object);

  g_object_unref(self->selection);
  g_ptr_array_unref(self->rows);
  g_free(self->filter);
  g_free(self->columns);
  G_OBJECT_CLASS(app_grid_parent_class)->finalize(object);
}

static void
app_grid_class_init(AppGridClass *klass)
{
  G_OBJECT_CLASS(klass)->dispose = app_grid_dispose;
  G_OBJECT_CLASS(klass)->finalize = app_grid_finalize;
  g_signal_new("selection-changed", APP_TYPE_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("activated", APP_TYPE_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
app_grid_init(AppGrid *self)
{
  self->rows = g_ptr_array_new_with_free_func(g_object_unref);
  self->shown = g_list_store_new(GTK_TYPE_STRING_OBJECT);
  self->selection = gtk_single_selection_new(G_LIST_MODEL(self->shown));
  g_signal_connect_swapped(self->selection, "notify::selected-item", G_CALLBACK(selected_cb), self);
}

AppGrid *
app_grid_new(const char *name)
{
  static const AppSheetSource source = { dup_cell, .sorts = TRUE };
  AppGrid *self = g_object_new(APP_TYPE_GRID, "vexpand", TRUE, NULL);

  self->sheet = g_object_ref_sink(app_sheet_new(GTK_SELECTION_MODEL(self->selection), &source, self, name));
  g_signal_connect_swapped(self->sheet, "sort-changed", G_CALLBACK(arrange), self);
  g_signal_connect_swapped(app_sheet_get_list(self->sheet), "activate", G_CALLBACK(activate_cb), self);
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
