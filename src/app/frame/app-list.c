#include "app/frame/app-list.h"

#include "app/frame/app-actions.h"
#include "app/frame/app-columns.h"
#include "app/frame/app-groups.h"
#include "app/frame/app-item-private.h"
#include "app/widgets/app-rows.h"

struct _AppList {
  GtkBox parent_instance;

  AppWindow *window;
  AppButtonBar *bar;
  AppSheet *sheet;
  GtkWidget *view; /* the sheet's list */
  AdwBin *placeholder;
  GtkWidget *(*create_empty)(AppWindow *window);
  GArray *columns;
  gboolean is_table;
  GListStore *store;
  GtkSelectionModel *selection;

  GPtrArray *items;
  GPtrArray *rows; /* what the store holds: the items that are shown, and headings */
  GStrv words;
  AppGroups *groups;
  gboolean placeholder_is_for_search;
  gboolean arranging;
};

G_DEFINE_FINAL_TYPE(AppList, app_list, GTK_TYPE_BOX)

static guint
get_first_selected(AppList *self)
{
  g_autoptr(GtkBitset) selected = gtk_selection_model_get_selection(self->selection);

  return gtk_bitset_get_minimum(selected);
}

static gboolean
focus_selected_row(AppList *self)
{
  guint position = get_first_selected(self);

  for (GtkWidget *row = gtk_widget_get_first_child(self->view); row != NULL && position < self->rows->len;
       row = gtk_widget_get_next_sibling(row)) {
    if (app_rows_get_object(row) == self->rows->pdata[position])
      return gtk_widget_grab_focus(row);
  }
  return FALSE;
}

gboolean
app_list_focus(AppList *self)
{

  if (!gtk_widget_get_visible(GTK_WIDGET(self->sheet)))
    return gtk_widget_child_focus(GTK_WIDGET(self->placeholder), GTK_DIR_TAB_FORWARD);
  return focus_selected_row(self) || gtk_widget_child_focus(self->view, GTK_DIR_TAB_FORWARD);
}

static void
select_position(AppList *self, guint position)
{
  gtk_widget_activate_action(self->view, "list.select-item", "(ubb)", position, FALSE, FALSE);
}

/* Returns whether any of them is shown. */
static gboolean
select_items(AppList *self, GPtrArray *items)
{
  g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
  g_autoptr(GtkBitset) selected = gtk_bitset_new_empty();
  g_autoptr(GtkBitset) all = gtk_bitset_new_range(0, self->rows->len);

  for (guint i = 0; i < items->len; i++)
    g_hash_table_add(wanted, items->pdata[i]);
  for (guint i = 0; i < self->rows->len; i++) {
    if (g_hash_table_contains(wanted, self->rows->pdata[i]))
      gtk_bitset_add(selected, i);
  }
  if (!gtk_bitset_is_empty(selected) && gtk_bitset_get_minimum(selected) != get_first_selected(self))
    select_position(self, gtk_bitset_get_minimum(selected));
  gtk_selection_model_set_selection(self->selection, selected, all);
  return !gtk_bitset_is_empty(selected);
}

/* The row that has taken the place of a removed one, or the last before it. */
static void
select_near(AppList *self, guint position)
{
  guint nearest = G_MAXUINT;

  for (guint i = 0; i < self->rows->len && (nearest == G_MAXUINT || nearest < position); i++) {
    if (((AppItem *)self->rows->pdata[i])->sequence != NULL)
      nearest = i;
  }
  if (nearest != G_MAXUINT)
    select_position(self, nearest);
}

static GPtrArray *
dup_selected_rows(AppList *self)
{
  g_autoptr(GtkBitset) selected = gtk_selection_model_get_selection(self->selection);
  GPtrArray *rows = g_ptr_array_new_with_free_func(g_object_unref);
  GtkBitsetIter iter;
  guint position;

  for (gboolean more = gtk_bitset_iter_init_first(&iter, selected, &position); more;
       more = gtk_bitset_iter_next(&iter, &position))
    g_ptr_array_add(rows, g_object_ref(self->rows->pdata[position]));
  return rows;
}

static GPtrArray *
dup_without_headings(GPtrArray *rows)
{
  GPtrArray *items = g_ptr_array_new_full(rows->len, g_object_unref);

  for (guint i = 0; i < rows->len; i++) {
    if (!((AppItem *)rows->pdata[i])->is_heading)
      g_ptr_array_add(items, g_object_ref(rows->pdata[i]));
  }
  return items;
}

static GPtrArray *
make_rows(AppList *self)
{
  g_autoptr(GPtrArray) shown = g_ptr_array_new_full(self->items->len, g_object_unref);

  for (guint i = 0; i < self->items->len; i++) {
    if (app_item_matches(self->items->pdata[i], self->words))
      g_ptr_array_add(shown, g_object_ref(self->items->pdata[i]));
  }
  app_sheet_sort(self->sheet, shown);
  return self->groups != NULL ? app_groups_arrange(self->groups, shown) : g_steal_pointer(&shown);
}

static void
update_placeholder(AppList *self)
{
  gboolean is_empty = self->rows->len == 0;
  gboolean for_search = self->items->len > 0;

  if (is_empty &&
      (adw_bin_get_child(self->placeholder) == NULL || for_search != self->placeholder_is_for_search)) {
    adw_bin_set_child(self->placeholder,
                      for_search ? app_empty_page_new("edit-find-symbolic", _("No Matches"),
                                                      _("Try a part of a name, a file or a status."))
                                 : self->create_empty(self->window));
    self->placeholder_is_for_search = for_search;
  }
  gtk_widget_set_visible(GTK_WIDGET(self->placeholder), is_empty);
  gtk_widget_set_visible(GTK_WIDGET(self->sheet), !is_empty);
  gtk_widget_set_visible(GTK_WIDGET(self->bar), self->items->len > 0);
}

static void
arrange(AppList *self)
{
  g_autoptr(GPtrArray) selected = dup_selected_rows(self);
  g_autoptr(GPtrArray) former_rows = self->rows;
  gboolean had_focus =
      app_rows_find_focused(self->view) != NULL ||
      (self->items->len > 0 && gtk_widget_get_focus_child(GTK_WIDGET(self)) == GTK_WIDGET(self->placeholder));
  guint position = get_first_selected(self);

  self->arranging = TRUE;
  self->rows = make_rows(self);
  app_rows_replace(self->store, self->rows);
  update_placeholder(self);
  if (!select_items(self, selected) && (selected->len > 0 || former_rows->len == 0))
    select_near(self, selected->len > 0 && self->words[0] == NULL ? position : 0);
  if (had_focus && app_rows_find_focused(self->view) == NULL)
    app_list_focus(self);
  self->arranging = FALSE;
}

static void
announce_selection(AppList *self)
{
  g_signal_emit_by_name(self, "selection-changed");
}

/* With `measured`, the columns are sized anew. */
static void
rearrange(AppList *self, GPtrArray *measured)
{
  arrange(self);
  app_sheet_refresh(self->sheet, measured);
  announce_selection(self);
}

static void
selection_changed_cb(AppList *self)
{
  /* The selection also changes as the list is taken apart. */
  if (self->arranging || gtk_widget_get_root(GTK_WIDGET(self)) == NULL)
    return;
  app_actions_note_move(app_window_get_actions(self->window));
  announce_selection(self);
}

static void
set_collapsed(AppList *self, AppItem *heading, gboolean collapsed)
{
  heading->collapsed = collapsed;
  rearrange(self, NULL);
}

static void
activate_cb(AppList *self, guint position)
{
  AppItem *item = self->rows->pdata[position];

  if (item->is_heading)
    set_collapsed(self, item, !item->collapsed);
  else
    gtk_widget_activate_action(GTK_WIDGET(self), "win.edit", NULL);
}

/* On a heading's arrow. */
static void
click_cb(AppList *self, int count, double x, double y)
{
  AppItem *item = app_rows_get_object(app_rows_find_at(self->view, x, y));
  double from_start =
      gtk_widget_get_direction(self->view) == GTK_TEXT_DIR_RTL ? gtk_widget_get_width(self->view) - x : x;

  if (item != NULL && item->is_heading && from_start < 32 && count == 1)
    set_collapsed(self, item, !item->collapsed);
}

static gboolean
key_cb(AppList *self, guint key, guint code, GdkModifierType modifiers)
{
  AppItem *item = app_rows_get_object(app_rows_find_focused(self->view));

  if (item == NULL || !item->is_heading || (key != GDK_KEY_Left && key != GDK_KEY_Right))
    return FALSE;
  set_collapsed(self, item, key == GDK_KEY_Left);
  return TRUE;
}

static GMenuModel *
create_menu(GtkWidget *area, GtkWidget *row)
{
  AppList *self = APP_LIST(gtk_widget_get_ancestor(area, APP_TYPE_LIST));
  AppItem *item = app_rows_get_object(row);
  guint position;

  if (item != NULL && g_ptr_array_find(self->rows, item, &position)) {
    if (!gtk_selection_model_is_selected(self->selection, position))
      select_position(self, position);
    gtk_widget_grab_focus(row);
  }
  return app_actions_create_menu(item != NULL && item->sequence != NULL ? APP_IN_ROW_MENU
                                                                        : APP_IN_GROUP_MENU);
}

static GdkContentProvider *
provide_drag(gpointer object, const char **out_label)
{
  AppItem *item = object;

  *out_label = app_item_get_title(item);
  return item->sequence != NULL ? gdk_content_provider_new_typed(SEQ_TYPE_SEQUENCE, item->sequence) : NULL;
}

static void
app_list_finalize(GObject *object)
{
  AppList *self = APP_LIST(object);

  g_ptr_array_unref(self->items);
  g_ptr_array_unref(self->rows);
  g_array_unref(self->columns);
  g_clear_pointer(&self->groups, app_groups_free);
  g_object_unref(self->selection);
  g_strfreev(self->words);
  G_OBJECT_CLASS(app_list_parent_class)->finalize(object);
}

static void
app_list_class_init(AppListClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = app_list_finalize;

  g_signal_new("selection-changed", APP_TYPE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
add_controllers(AppList *self)
{
  GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
  GtkEventController *keys = gtk_event_controller_key_new();

  gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(click, "pressed", G_CALLBACK(click_cb), self);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(key_cb), self);
  gtk_widget_add_controller(self->view, click);
  gtk_widget_add_controller(self->view, keys);
  app_rows_add_drag(self->view, provide_drag);
  app_rows_add_menu(GTK_WIDGET(self->sheet), create_menu);
}

static void
app_list_init(AppList *self)
{
  self->items = g_ptr_array_new_with_free_func(g_object_unref);
  self->rows = g_ptr_array_new_with_free_func(g_object_unref);
  self->words = g_new0(char *, 1);
  self->store = g_list_store_new(APP_TYPE_ITEM);
  self->selection = GTK_SELECTION_MODEL(gtk_multi_selection_new(G_LIST_MODEL(self->store)));
  g_signal_connect_object(self->selection, "selection-changed", G_CALLBACK(selection_changed_cb), self,
                          G_CONNECT_SWAPPED);
  self->bar = app_button_bar_new();
  self->placeholder = g_object_new(ADW_TYPE_BIN, "visible", FALSE, NULL);
  gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
}

static char *
dup_cell(gpointer list, gpointer item, guint column, AppCell *cell)
{
  return app_columns_dup_cell(APP_LIST(list)->columns, column, APP_LIST(list)->window, item, cell);
}

static gboolean
present(gpointer list, gpointer item, GtkWidget *widget)
{
  return app_item_present(item, APP_LIST(list)->window, widget, APP_LIST(list)->is_table);
}

AppList *
app_list_new(AppWindow *window, gboolean is_table, GtkWidget *(*create_empty)(AppWindow *window))
{
  static const AppSheetSource outline = { dup_cell, present, FALSE };
  static const AppSheetSource table = { dup_cell, present, TRUE };
  AppList *self = g_object_new(APP_TYPE_LIST, NULL);

  self->window = window;
  self->is_table = is_table;
  self->create_empty = create_empty;
  self->sheet = app_sheet_new(self->selection, is_table ? &table : &outline, self, _("Sequences"));
  self->view = app_sheet_get_list(self->sheet);
  self->columns = app_columns_install(self->sheet, window, is_table);
  g_signal_connect_swapped(self->sheet, "sort-changed", G_CALLBACK(app_list_refresh), self);
  g_signal_connect_swapped(self->view, "activate", G_CALLBACK(activate_cb), self);
  add_controllers(self);
  app_actions_fill_bar(self->bar);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->bar));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->sheet));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->placeholder));
  return self;
}

GMenuModel *
app_list_create_sort_menu(AppList *self)
{
  return app_sheet_create_sort_menu(self->sheet, GTK_WIDGET(self));
}

AppButtonBar *
app_list_get_bar(AppList *self)
{
  return self->bar;
}

void
app_list_set_sequences(AppList *self, GPtrArray *sequences, GPtrArray *notes)
{
  g_autoptr(GPtrArray) former = self->items;

  self->items = app_items_renew(former, sequences);
  for (guint i = 0; notes != NULL && i < notes->len; i++)
    g_ptr_array_add(self->items, g_object_ref(notes->pdata[i]));
  app_list_refresh(self);
}

void
app_list_set_grouping(AppList *self, const AppGrouping *grouping)
{
  g_clear_pointer(&self->groups, app_groups_free);
  self->groups = grouping != NULL ? app_groups_new(self->window, grouping) : NULL;
  if (self->items->len > 0)
    app_list_refresh(self);
}

void
app_list_set_search(AppList *self, const char *text)
{
  g_auto(GStrv) words = app_search_split(text);

  if (g_strv_equal((const char *const *)words, (const char *const *)self->words))
    return;
  g_strfreev(self->words);
  self->words = g_steal_pointer(&words);
  rearrange(self, NULL);
}

void
app_list_refresh(AppList *self)
{
  rearrange(self, self->items);
}

GPtrArray *
app_list_get_items(AppList *self)
{
  return self->items;
}

GPtrArray *
app_list_dup_shown(AppList *self)
{
  return dup_without_headings(self->rows);
}

GPtrArray *
app_list_dup_selected(AppList *self)
{
  g_autoptr(GPtrArray) rows = dup_selected_rows(self);

  return dup_without_headings(rows);
}

void
app_list_select(AppList *self, GPtrArray *items)
{
  gboolean had_focus = app_rows_find_focused(self->view) != NULL;

  self->arranging = TRUE;
  if (select_items(self, items)) {
    gtk_widget_activate_action(self->view, "list.scroll-to-item", "u", get_first_selected(self));
    if (had_focus)
      focus_selected_row(self);
  }
  self->arranging = FALSE;
  announce_selection(self);
}

void
app_list_select_all(AppList *self)
{
  self->arranging = TRUE;
  gtk_selection_model_select_all(self->selection);
  self->arranging = FALSE;
  announce_selection(self);
}
