#include "app/rows/app-number-table.h"

#define SHOWN_COLUMNS 12
#define SHOWN_CHARACTERS 32

struct _AppNumberTable {
  GtkBox parent_instance;

  GtkWidget *empty_page;
  GtkWidget *scroller;
  GtkColumnView *view;
  GtkLabel *caption;
  GListStore *rows; /* of GtkStringList */
  GStrv header;
  guint number_column; /* or G_MAXUINT */
};

G_DEFINE_FINAL_TYPE(AppNumberTable, app_number_table, GTK_TYPE_BOX)

static char *
shorten(const char *text)
{
  g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), SHOWN_CHARACTERS));

  return g_strconcat(g_strdelimit(start, "\r\n\t", ' '), text[strlen(start)] != '\0' ? "…" : "", NULL);
}

static void
set_up_cell_cb(GtkListItemFactory *factory, GtkListItem *item, gpointer has_numbers)
{
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", has_numbers ? 1.0 : 0.0, NULL);

  app_set_style(label, "numeric", TRUE);
  app_set_style(label, "accent", has_numbers != NULL);
  app_set_style(label, "heading", has_numbers != NULL);
  gtk_list_item_set_activatable(item, FALSE);
  gtk_list_item_set_child(item, label);
}

static void
bind_cell_cb(GtkListItemFactory *factory, GtkListItem *item, gpointer column)
{
  const char *text = gtk_string_list_get_string(gtk_list_item_get_item(item), GPOINTER_TO_UINT(column));
  g_autofree char *shown = shorten(text);

  gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)), shown);
}

static void
add_column(AppNumberTable *self, guint position, gboolean is_last)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_autofree char *title = shorten(self->header[position]);
  g_autoptr(GtkColumnViewColumn) column = NULL;

  g_signal_connect(factory, "setup", G_CALLBACK(set_up_cell_cb),
                   GINT_TO_POINTER(position == self->number_column));
  g_signal_connect(factory, "bind", G_CALLBACK(bind_cell_cb), GUINT_TO_POINTER(position));
  column = gtk_column_view_column_new(title, factory);
  gtk_column_view_column_set_expand(column, is_last);
  gtk_column_view_append_column(self->view, column);
}

static void
set_header(AppNumberTable *self, GStrv header, guint number_column)
{
  GListModel *columns = gtk_column_view_get_columns(self->view);
  guint count = g_strv_length(header);

  if (self->header != NULL && number_column == self->number_column &&
      g_strv_equal((const char *const *)header, (const char *const *)self->header))
    return;
  g_strfreev(self->header);
  self->header = g_strdupv(header);
  self->number_column = number_column;
  while (g_list_model_get_n_items(columns) > 0) {
    g_autoptr(GtkColumnViewColumn) column = g_list_model_get_item(columns, 0);

    gtk_column_view_remove_column(self->view, column);
  }
  for (guint i = 0; i < count; i++) {
    if (i < SHOWN_COLUMNS || i == number_column)
      add_column(self, i, i + 1 == count);
  }
}

void
app_number_table_show(AppNumberTable *self, const SeqNumberingPreview *preview)
{
  gboolean has_rows = preview != NULL && preview->rows->len > 0;
  g_autofree char *caption = NULL;

  g_list_store_remove_all(self->rows);
  gtk_widget_set_visible(self->empty_page, !has_rows);
  gtk_widget_set_visible(self->scroller, has_rows);
  gtk_widget_set_visible(GTK_WIDGET(self->caption), has_rows);
  if (!has_rows)
    return;
  set_header(self, preview->rows->pdata[0], preview->problem == NULL ? preview->column : G_MAXUINT);
  for (guint i = 1; i < preview->rows->len; i++) {
    g_autoptr(GtkStringList) row = gtk_string_list_new(preview->rows->pdata[i]);

    g_list_store_append(self->rows, row);
  }
  caption = g_strdup_printf("%s\n%s", preview->layout,
                            g_strv_length(self->header) > SHOWN_COLUMNS
                                ? _("These are the first rows and columns. Showing them uses up no numbers.")
                                : _("These are the first rows. Showing them uses up no numbers."));
  gtk_label_set_text(self->caption, caption);
}

static void
app_number_table_finalize(GObject *object)
{
  AppNumberTable *self = APP_NUMBER_TABLE(object);

  g_object_unref(self->rows);
  g_strfreev(self->header);
  G_OBJECT_CLASS(app_number_table_parent_class)->finalize(object);
}

static void
app_number_table_class_init(AppNumberTableClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = app_number_table_finalize;
}

static void
app_number_table_init(AppNumberTable *self)
{
  GtkNoSelection *model;

  self->rows = g_list_store_new(GTK_TYPE_STRING_LIST);
  model = gtk_no_selection_new(G_LIST_MODEL(g_object_ref(self->rows)));
  self->view = GTK_COLUMN_VIEW(gtk_column_view_new(GTK_SELECTION_MODEL(model)));
  gtk_column_view_set_reorderable(self->view, FALSE);
  gtk_column_view_set_show_column_separators(self->view, TRUE);
  app_set_style(self->view, "data-table", TRUE);
  app_set_accessible_name(self->view, _("First rows"));
  self->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "vexpand", TRUE, NULL);
  self->empty_page = app_empty_page_new("view-list-symbolic", _("No Rows to Show"),
                                        _("Choose a CSV file to see its first rows with their numbers."));
  gtk_widget_set_vexpand(self->empty_page, TRUE);
  self->caption = GTK_LABEL(app_label_new(NULL, "dim-label"));
  app_set_style(self->caption, "caption", TRUE);
  g_object_set(self->caption, "margin-start", 12, "margin-end", 12, "margin-top", 6, "margin-bottom", 6,
               NULL);

  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);
  app_set_style(self, "view", TRUE);
  gtk_box_append(GTK_BOX(self), self->empty_page);
  gtk_box_append(GTK_BOX(self), self->scroller);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->caption));
  app_number_table_show(self, NULL);
}
