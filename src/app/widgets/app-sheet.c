#include "app/widgets/app-sheet-private.h"

#include "app/widgets/app-rows.h"
#include "app/widgets/app-section.h"
#include "app/widgets/app-sizer.h"

#define ROW_PADDING 8 /* on both sides together, as in the style sheet */

G_DEFINE_FINAL_TYPE(AppSheet, app_sheet, GTK_TYPE_BOX)

static void
add_words(GString *words, const char *title, const char *text)
{
  if (text == NULL || *text == '\0')
    return;
  if (words->len > 0)
    g_string_append(words, ", ");
  if (title != NULL)
    g_string_append_printf(words, "%s: ", title);
  g_string_append(words, text);
}

/* Screen readers get the columns that were left out too. */
static void
show_row(AppSheet *self, GtkListItem *list_item)
{
  AppCells *cells = APP_CELLS(gtk_list_item_get_child(list_item));
  GtkWidget *widget = gtk_widget_get_parent(GTK_WIDGET(cells));
  gpointer row = gtk_list_item_get_item(list_item);
  gboolean spans = self->source->present != NULL && self->source->present(self->owner, row, widget);
  guint count = spans ? 1 : self->columns->len;
  g_autoptr(GString) name = g_string_new(NULL);
  g_autoptr(GString) words = g_string_new(NULL);

  app_cells_set_count(cells, count);
  for (guint i = 0; i < count; i++) {
    const AppSizedColumn *column = app_sheet_get_column(self, i);
    AppCell cell = { .has_icon_room = column->spec.has_icons,
                     .numeric = column->spec.numeric,
                     .width = column->width,
                     .expands = spans || column->spec.expands };
    g_autofree char *text = self->source->dup_cell(self->owner, row, i, &cell);

    cell.text = text;
    if (column->spec.has_paths && column->width < column->whole_width && text != NULL &&
        strchr(text, G_DIR_SEPARATOR) != NULL) {
      cell.text = strrchr(text, G_DIR_SEPARATOR) + 1;
      cell.explanation = text;
    }
    app_cells_set(cells, i, &cell);
    add_words(name, NULL, text);
    add_words(words, spans ? NULL : column->spec.title, text);
  }
  if (self->source->present == NULL)
    app_set_accessible_name(widget, name->str);
  app_set_accessible_name(cells, words->str);
  app_rows_tag(widget, row);
}

static void
show_headings(AppSheet *self)
{
  g_autoptr(GString) name = g_string_new(NULL);

  app_cells_set_count(self->headings, self->columns->len);
  for (guint i = 0; i < self->columns->len; i++) {
    const AppSizedColumn *column = app_sheet_get_column(self, i);

    app_cells_set(self->headings, i,
                  &(AppCell){ column->spec.title, app_sheet_get_arrow(self, i),
                              .numeric = column->spec.numeric, .width = column->width,
                              .expands = column->spec.expands });
    add_words(name, NULL, column->width > 0 ? column->spec.title : NULL);
  }
  app_set_accessible_name(self->headings, name->str);
  gtk_widget_set_visible(GTK_WIDGET(self->headings), self->columns->len > 1);
}

void
app_sheet_refresh(AppSheet *self, GPtrArray *rows)
{
  GHashTableIter iter;
  gpointer list_item;

  if (rows != NULL)
    app_sheet_measure_columns(self, rows);
  app_sheet_fit_columns(self);
  show_headings(self);
  g_hash_table_iter_init(&iter, self->bound);
  while (g_hash_table_iter_next(&iter, &list_item, NULL))
    show_row(self, list_item);
}

static void
setup_cb(GtkListItemFactory *factory, GtkListItem *list_item)
{
  gtk_list_item_set_child(list_item, GTK_WIDGET(app_cells_new()));
}

static void
bind_cb(AppSheet *self, GtkListItem *list_item)
{
  g_hash_table_add(self->bound, list_item);
  show_row(self, list_item);
}

static void
unbind_cb(AppSheet *self, GtkListItem *list_item)
{
  g_hash_table_remove(self->bound, list_item);
}

static void
width_changed_cb(AppSheet *self, GtkWidget *sizer)
{
  int width = gtk_widget_get_width(sizer) - ROW_PADDING;

  if (width == self->width)
    return;
  self->width = width;
  app_sheet_refresh(self, NULL);
}

static void
set_order(AppSheet *self, int column, gboolean descending)
{
  self->sorted_by = column;
  self->descending = descending;
  g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), "sort")),
                            g_variant_new_int32(column));
}

static void
sort_cb(GSimpleAction *action, GVariant *position, gpointer user_data)
{
  AppSheet *self = user_data;
  int column = g_variant_get_int32(position);

  if (!self->source->sorts || column < 0)
    return;
  set_order(self, column, column == self->sorted_by && !self->descending);
  g_signal_emit_by_name(self, "sort-changed");
}

static void
heading_clicked_cb(AppSheet *self, int count, double x, double y)
{
  gtk_widget_activate_action(GTK_WIDGET(self), "sheet.sort", "i", app_cells_pick(self->headings, x));
}

GMenuModel *
app_sheet_create_sort_menu(AppSheet *self, GtkWidget *area)
{
  GMenu *menu = g_menu_new();

  gtk_widget_insert_action_group(area, "sheet", G_ACTION_GROUP(self->actions));
  for (guint i = 0; i < self->columns->len; i++) {
    g_autofree char *action = g_strdup_printf("sheet.sort(%u)", i);

    g_menu_append(menu, app_sheet_get_column(self, i)->spec.title, action);
  }
  return G_MENU_MODEL(menu);
}

static void
clear_column(gpointer column)
{
  g_free((char *)((AppSizedColumn *)column)->spec.title);
}

void
app_sheet_set_columns(AppSheet *self, const AppSheetColumn *columns, guint count, int width)
{
  g_array_set_size(self->columns, 0);
  for (guint i = 0; i < count; i++) {
    AppSizedColumn column = { columns[i] };

    column.spec.title = g_strdup(columns[i].title);
    g_array_append_val(self->columns, column);
  }
  if (gtk_widget_get_width(GTK_WIDGET(self)) == 0)
    self->width = width - ROW_PADDING;
  set_order(self, -1, FALSE);
}

GtkWidget *
app_sheet_get_list(AppSheet *self)
{
  return self->list;
}

static void
app_sheet_finalize(GObject *object)
{
  AppSheet *self = APP_SHEET(object);

  g_array_unref(self->columns);
  g_hash_table_unref(self->bound);
  g_object_unref(self->actions);
  G_OBJECT_CLASS(app_sheet_parent_class)->finalize(object);
}

static void
app_sheet_class_init(AppSheetClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = app_sheet_finalize;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "sheet");
  g_signal_new("sort-changed", APP_TYPE_SHEET, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
app_sheet_init(AppSheet *self)
{
  static const GActionEntry sort = { "sort", sort_cb, "i", "-1" };

  self->columns = g_array_new(FALSE, TRUE, sizeof(AppSizedColumn));
  g_array_set_clear_func(self->columns, clear_column);
  self->sorted_by = -1;
  self->bound = g_hash_table_new(NULL, NULL);
  self->actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), &sort, 1, self);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "sheet", G_ACTION_GROUP(self->actions));
  gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
}

static void
add_headings(AppSheet *self, GtkScrolledWindow *scroller)
{
  GtkGesture *click = gtk_gesture_click_new();

  self->headings = app_cells_new();
  app_cells_follow(self->headings, gtk_scrolled_window_get_hadjustment(scroller));
  g_signal_connect_swapped(click, "released", G_CALLBACK(heading_clicked_cb), self);
  gtk_widget_add_controller(GTK_WIDGET(self->headings), GTK_EVENT_CONTROLLER(click));
  if (self->source->sorts)
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->headings), "pointer");
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->headings));
}

AppSheet *
app_sheet_new(GtkSelectionModel *rows, const AppSheetSource *source, gpointer owner, const char *name)
{
  AppSheet *self = g_object_new(APP_TYPE_SHEET, NULL);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  GtkWidget *scroller;
  GtkWidget *sizer;

  self->source = source;
  self->owner = owner;
  g_signal_connect(factory, "setup", G_CALLBACK(setup_cb), NULL);
  g_signal_connect_object(factory, "bind", G_CALLBACK(bind_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(factory, "unbind", G_CALLBACK(unbind_cb), self, G_CONNECT_SWAPPED);
  self->list = gtk_list_view_new(g_object_ref(rows), factory);
  app_set_accessible_name(self->list, name);
  app_rows_leave_on_tab(self->list);

  scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "vexpand", TRUE, NULL);
  sizer = app_sizer_new(scroller, 0);
  g_signal_connect_swapped(sizer, "width-changed", G_CALLBACK(width_changed_cb), self);
  add_headings(self, GTK_SCROLLED_WINDOW(scroller));
  gtk_box_append(GTK_BOX(self), sizer);
  return self;
}
