#include "app/frame/app-columns.h"

#include "app/frame/app-cell.h"
#include "app/frame/app-column-texts.h"
#include "app/frame/app-item-private.h"
#include "app/widgets/app-rows.h"

#define CELL_PADDING 16
#define ICON_ROOM 22
#define SORT_ARROW 18
#define WIDEST_CHARS 48
#define FEATURE_RANK 2
#define LAST_RANK 6
#define SPARE_AT_MOST 24

typedef struct {
  AppColumns *columns;
  AppColumnSpec spec;
  const AppColumn *of_feature;
  GtkColumnViewColumn *column;
  GHashTable *bound;     /* GtkListItem */
  GHashTable *sort_keys; /* AppItem to SortKey, during a sort */
  int least_width;
  int wished_width;
  gboolean fits;
  GtkWidget *title_label; /* in its heading, which owns it */
} Column;

struct _AppColumns {
  AppWindow *window;
  GtkColumnView *view;
  gboolean is_table;
  GPtrArray *all;
  int width;
};

typedef struct {
  gboolean is_number;
  gint64 number;
  char *text;
} SortKey;

static char *
dup_text(Column *column, AppItem *item)
{
  if (item->is_heading)
    return NULL;
  if (column->of_feature == NULL)
    return column->spec.dup_text(column->columns->window, item);
  return item->sequence != NULL ? column->of_feature->dup_text(column->columns->window, item->sequence)
                                : NULL;
}

static void
show_name(Column *column, AppCell *cell, AppItem *item)
{
  GtkWidget *row = gtk_widget_get_parent(gtk_widget_get_parent(GTK_WIDGET(cell)));
  g_autofree char *description = app_item_describe(item, column->columns->window, column->columns->is_table);

  if (item->is_heading) {
    g_autofree char *count = g_strdup_printf("%u", item->member_count);

    app_cell_set_text(cell, item->title, count);
    app_cell_set_icon(cell, item->collapsed ? "pan-end-symbolic" : "pan-down-symbolic", NULL);
    gtk_accessible_update_state(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_STATE_EXPANDED, !item->collapsed, -1);
  } else {
    app_cell_set_text(cell, app_item_get_title(item), app_item_get_detail(item));
    app_cell_set_icon(cell,
                      item->sequence == NULL                   ? NULL
                      : seq_sequence_is_linked(item->sequence) ? "seqedit-link-symbolic"
                                                               : "seqedit-sequence-symbolic",
                      "dim-label");
    gtk_accessible_reset_state(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_STATE_EXPANDED);
  }
  app_set_style(cell, "group-heading", item->is_heading);
  app_set_accessible_name(row, description);
  app_rows_tag(row, item);
}

static void
show_cell(Column *column, GtkListItem *list_item)
{
  AppCell *cell = APP_CELL(gtk_list_item_get_child(list_item));
  AppItem *item = gtk_list_item_get_item(list_item);

  if (column->spec.flags & APP_COLUMN_IS_NAME) {
    show_name(column, cell, item);
  } else if (column->spec.flags & APP_COLUMN_IS_STATUS) {
    AppMark mark = app_item_get_mark(item, column->columns->window);

    app_cell_set_text(cell, mark.summary, NULL);
    app_cell_set_icon(cell, mark.summary != NULL ? app_standing_get_icon(mark.standing) : NULL,
                      app_standing_get_style(mark.standing));
    app_cell_set_explanation(cell, mark.message);
  } else {
    g_autofree char *text = dup_text(column, item);

    app_cell_set_text(cell, text, NULL);
  }
}

static void
setup_cb(Column *column, GtkListItem *list_item)
{
  AppCell *cell = app_cell_new((column->spec.flags & (APP_COLUMN_IS_NAME | APP_COLUMN_IS_STATUS)) != 0,
                               (column->spec.flags & APP_COLUMN_NUMERIC) != 0);

  gtk_list_item_set_child(list_item, GTK_WIDGET(cell));
  /* In GTK 4.8 both the cell and its row would answer a click, so that Ctrl toggles twice. */
  gtk_list_item_set_selectable(list_item, FALSE);
  gtk_list_item_set_activatable(list_item, FALSE);
}

static void
bind_cb(Column *column, GtkListItem *list_item)
{
  g_hash_table_add(column->bound, list_item);
  if (gtk_column_view_column_get_visible(column->column))
    show_cell(column, list_item);
}

static void
unbind_cb(Column *column, GtkListItem *list_item)
{
  g_hash_table_remove(column->bound, list_item);
}

static void
show_bound_cells(Column *column)
{
  GHashTableIter iter;
  gpointer list_item;

  g_hash_table_iter_init(&iter, column->bound);
  while (gtk_column_view_column_get_visible(column->column) &&
         g_hash_table_iter_next(&iter, &list_item, NULL))
    show_cell(column, list_item);
}

static void
sort_key_free(gpointer data)
{
  SortKey *key = data;

  g_free(key->text);
  g_free(key);
}

static const SortKey *
get_sort_key(Column *column, AppItem *item)
{
  SortKey *key = g_hash_table_lookup(column->sort_keys, item);

  if (key == NULL) {
    g_autofree char *text = dup_text(column, item);
    g_autofree char *folded = g_utf8_casefold(text != NULL ? text : "", -1);

    key = g_new0(SortKey, 1);
    key->is_number =
        (column->spec.flags & APP_COLUMN_NUMERIC) && seq_number_parse(folded, &key->number, NULL);
    key->text = key->is_number ? NULL : g_utf8_collate_key_for_filename(folded, -1);
    g_hash_table_insert(column->sort_keys, item, key);
  }
  return key;
}

static int
compare_in_column(gconstpointer first, gconstpointer second, gpointer column)
{
  const SortKey *a = get_sort_key(column, (AppItem *)first);
  const SortKey *b = get_sort_key(column, (AppItem *)second);

  if (a->is_number != b->is_number)
    return a->is_number ? -1 : 1;
  return a->is_number ? (a->number > b->number) - (a->number < b->number) : strcmp(a->text, b->text);
}

static int
compare_items(gconstpointer first, gconstpointer second, gpointer sorter)
{
  return gtk_sorter_compare(sorter, *(gpointer *)first, *(gpointer *)second);
}

void
app_columns_sort(AppColumns *self, GPtrArray *items)
{
  GtkSorter *sorter = gtk_column_view_get_sorter(self->view);

  if (gtk_sorter_get_order(sorter) == GTK_SORTER_ORDER_NONE)
    return;
  g_ptr_array_sort_with_data(items, compare_items, sorter);
  for (guint i = 0; i < self->all->len; i++)
    g_hash_table_remove_all(((Column *)self->all->pdata[i])->sort_keys);
}

static void
column_free(gpointer data)
{
  Column *column = data;

  g_signal_handlers_disconnect_by_data(gtk_column_view_column_get_factory(column->column), column);
  g_object_unref(column->column);
  g_hash_table_unref(column->bound);
  g_hash_table_unref(column->sort_keys);
  g_free(column);
}

static void
add_column(AppColumns *self, const AppColumnSpec *spec, const AppColumn *of_feature)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  Column *column = g_new(Column, 1);
  GtkWidget *heading;

  *column = (Column){ self,
                      *spec,
                      of_feature,
                      gtk_column_view_column_new(_(spec->title), factory),
                      g_hash_table_new(NULL, NULL),
                      g_hash_table_new_full(NULL, NULL, NULL, sort_key_free) };
  g_signal_connect_swapped(factory, "setup", G_CALLBACK(setup_cb), column);
  g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_cb), column);
  g_signal_connect_swapped(factory, "unbind", G_CALLBACK(unbind_cb), column);
  gtk_column_view_column_set_expand(column->column, (spec->flags & APP_COLUMN_IS_STATUS) != 0);
  if (self->is_table) {
    g_autoptr(GtkSorter) sorter = GTK_SORTER(gtk_custom_sorter_new(compare_in_column, column, NULL));

    gtk_column_view_column_set_sorter(column->column, sorter);
  }
  gtk_column_view_append_column(self->view, column->column);
  g_ptr_array_add(self->all, column);

  /* A heading has no property for its alignment. */
  heading = gtk_widget_get_last_child(gtk_widget_get_first_child(GTK_WIDGET(self->view)));
  if (spec->flags & APP_COLUMN_NUMERIC)
    gtk_widget_set_direction(gtk_widget_get_first_child(heading), GTK_TEXT_DIR_RTL);
  column->title_label = gtk_widget_get_first_child(gtk_widget_get_first_child(heading));
}

static void
add_feature_columns(AppColumns *self)
{
  for (const AppFeature *const *feature = app_features; *feature != NULL; feature++) {
    for (const AppColumn *extra = (*feature)->columns; extra != NULL && extra->title != NULL; extra++)
      add_column(self,
                 &(AppColumnSpec){ extra->title, extra->numeric ? APP_COLUMN_NUMERIC : 0, FEATURE_RANK },
                 extra);
  }
}

AppColumns *
app_columns_new(AppWindow *window, GtkColumnView *view, gboolean is_table)
{
  AppColumns *self = g_new(AppColumns, 1);

  *self = (AppColumns){ window, view, is_table, g_ptr_array_new_with_free_func(column_free) };
  for (const AppColumnSpec *spec = app_column_specs; spec->title != NULL; spec++) {
    if (is_table && (spec->flags & APP_COLUMN_IS_STATUS))
      add_feature_columns(self);
    if (spec->flags & (is_table ? APP_COLUMN_IN_TABLE : APP_COLUMN_IN_OUTLINE))
      add_column(self, spec, NULL);
  }
  return self;
}

void
app_columns_free(AppColumns *self)
{
  g_ptr_array_unref(self->all);
  g_free(self);
}

static int
get_text_width(PangoLayout *layout, const char *text)
{
  int width;

  pango_layout_set_text(layout, text, -1);
  pango_layout_get_pixel_size(layout, &width, NULL);
  return width;
}

static int
get_title_width(const Column *column)
{
  int width;

  gtk_widget_measure(column->title_label, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
  return width;
}

static char *
dup_longest_text(Column *column, GPtrArray *items)
{
  char *longest = g_strdup("");
  gsize length = 0;

  for (guint i = 0; i < items->len && length < WIDEST_CHARS; i++) {
    g_autofree char *text = dup_text(column, items->pdata[i]);

    if (text != NULL && strlen(text) > length) {
      length = strlen(text);
      g_free(longest);
      longest = g_steal_pointer(&text);
    }
  }
  return longest;
}

static void
measure(Column *column, GPtrArray *items, PangoLayout *layout)
{
  g_autofree char *longest = dup_longest_text(column, items);
  int digit = get_text_width(layout, "0");
  int title = get_title_width(column) + (column->columns->is_table ? SORT_ARROW : 0);
  int icon = column->spec.flags & (APP_COLUMN_IS_NAME | APP_COLUMN_IS_STATUS) ? ICON_ROOM : 0;
  /* Another text of that length may be a little wider. */
  int text = (column->spec.flags & APP_COLUMN_NUMERIC) && seq_number_parse(longest, &(gint64){ 0 }, NULL)
                 ? (int)strlen(longest) * digit + digit / 2
                 : get_text_width(layout, longest) + digit;
  int least = column->spec.least_chars * digit;

  /* The outline's heading must fit too. */
  if ((column->spec.flags & APP_COLUMN_IS_NAME) && !column->columns->is_table)
    text = MAX(text, least);
  text = MIN(text, WIDEST_CHARS * digit);
  column->wished_width = MAX(icon + text, title) + CELL_PADDING;
  column->least_width = MAX(icon + (least > 0 ? MIN(text, least) : text), title) + CELL_PADDING;
}

/* In the order of their ranks, columns are taken if they fit. Returns the least width of those taken. */
static int
choose_columns(AppColumns *self, int *out_wished)
{
  int least = 0;

  *out_wished = 0;
  for (int rank = 0; rank <= LAST_RANK; rank++) {
    for (guint i = 0; i < self->all->len; i++) {
      Column *column = self->all->pdata[i];

      if (column->spec.rank != rank)
        continue;
      column->fits = rank == 0 || least + column->least_width <= self->width;
      least += column->fits ? column->least_width : 0;
      *out_wished += column->fits ? column->wished_width : 0;
    }
  }
  return least;
}

void
app_columns_fit(AppColumns *self, int width)
{
  int least;
  int wished;
  int spare;
  double share;

  self->width = width;
  least = choose_columns(self, &wished);
  share = wished > least ? CLAMP((double)(width - least) / (wished - least), 0, 1) : 0;
  spare = CLAMP((width - wished) / (int)self->all->len, 0, SPARE_AT_MOST);
  for (guint i = 0; i < self->all->len; i++) {
    Column *column = self->all->pdata[i];
    int own_width = column->least_width + (int)(share * (column->wished_width - column->least_width)) + spare;
    gboolean appears = column->fits && !gtk_column_view_column_get_visible(column->column);

    /* GTK 4.8 counts the width of a hidden column too. */
    gtk_column_view_column_set_fixed_width(column->column, column->fits ? own_width : 0);
    gtk_column_view_column_set_visible(column->column, column->fits);
    if (appears)
      show_bound_cells(column);
  }
}

void
app_columns_refresh(AppColumns *self, GPtrArray *items)
{
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self->window), NULL);

  for (guint i = 0; i < self->all->len; i++) {
    measure(self->all->pdata[i], items, layout);
    show_bound_cells(self->all->pdata[i]);
  }
  app_columns_fit(self, self->width);
}
