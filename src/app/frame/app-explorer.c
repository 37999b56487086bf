#include "app/frame/app-explorer.h"

#include "app/frame/app-actions.h"
#include "app/frame/app-node.h"
#include "app/frame/app-table.h"
#include "app/widgets/app-rows.h"

/* In a project with more files, folders begin collapsed. */
#define EXPANDED_AT_MOST 150

struct _AppExplorer {
  AdwBin parent_instance;

  AppWindow *window;
  GtkWidget *view;
  GListStore *store;
  GtkSingleSelection *selection;
  GHashTable *bound; /* GtkListItem */

  GPtrArray *entries;
  GHashTable *nodes; /* folders and files, by path */
  GPtrArray *rows;
  char *front_id; /* of the page in front */
};

G_DEFINE_FINAL_TYPE(AppExplorer, app_explorer, ADW_TYPE_BIN)

static AppNode *
get_selected(AppExplorer *self)
{
  return gtk_single_selection_get_selected_item(self->selection);
}

const char *
app_explorer_get_selected_path(AppExplorer *self)
{
  AppNode *node = get_selected(self);

  return node != NULL && node->kind != APP_NODE_ENTRY ? node->id : NULL;
}

static guint
find_position(GPtrArray *nodes, const char *id)
{
  for (guint i = 0; i < nodes->len; i++) {
    if (g_strcmp0(((AppNode *)nodes->pdata[i])->id, id) == 0)
      return i;
  }
  return GTK_INVALID_LIST_POSITION;
}

static void
show_row(AppExplorer *self, GtkListItem *list_item)
{
  GtkWidget *row = gtk_list_item_get_child(list_item);

  app_node_show(gtk_list_item_get_item(list_item), self->window, APP_CELLS(row));
  app_set_style(gtk_widget_get_parent(row), "first-file",
                gtk_list_item_get_position(list_item) == self->entries->len);
}

static void
show_bound_rows(AppExplorer *self)
{
  GHashTableIter iter;
  gpointer list_item;

  g_hash_table_iter_init(&iter, self->bound);
  while (g_hash_table_iter_next(&iter, &list_item, NULL))
    show_row(self, list_item);
}

static AppNode *
get_node(AppExplorer *self, GHashTable *former, AppNodeKind kind, const char *path, gboolean *out_is_first)
{
  AppNode *node = g_hash_table_lookup(self->nodes, path);

  *out_is_first = node == NULL;
  if (node != NULL)
    return node;
  node = g_hash_table_lookup(former, path);
  if (node != NULL && node->kind == kind) {
    g_object_ref(node);
  } else {
    node = app_node_new(kind, path);
    node->collapsed = seq_index_get_files(app_window_get_index(self->window))->len > EXPANDED_AT_MOST;
  }
  g_hash_table_insert(self->nodes, node->id, node);
  return node;
}

/* Adds the file's row, after those of its folders that are not there yet. */
static void
add_file(AppExplorer *self, GHashTable *former, SeqIndexedFile *file)
{
  const char *root = seq_project_get_root(app_window_get_project(self->window));
  g_autofree char *path = g_strdup(seq_indexed_file_get_path(file));
  char *part = (char *)seq_path_relative(root, path);
  gboolean is_first;
  guint depth = 0;
  AppNode *node;

  for (; (part = strchr(part + 1, G_DIR_SEPARATOR)) != NULL; depth++) {
    *part = '\0';
    node = get_node(self, former, APP_NODE_FOLDER, path, &is_first);
    *part = G_DIR_SEPARATOR;
    node->depth = depth;
    if (is_first)
      g_ptr_array_add(self->rows, g_object_ref(node));
    if (node->collapsed)
      return;
  }
  node = get_node(self, former, APP_NODE_FILE, path, &is_first);
  node->depth = depth;
  g_set_object(&node->file, file);
  g_ptr_array_add(self->rows, g_object_ref(node));
}

/* By path, but in each folder the folders come first. */
static int
compare_files(gconstpointer first, gconstpointer second)
{
  const char *a = seq_indexed_file_get_path(*(SeqIndexedFile **)first);
  const char *b = seq_indexed_file_get_path(*(SeqIndexedFile **)second);
  const char *a_end;
  const char *b_end;
  gsize common = 0;
  int order;

  for (gsize i = 0; a[i] == b[i] && a[i] != '\0'; i++)
    common = a[i] == G_DIR_SEPARATOR ? i + 1 : common;
  a_end = strchr(a + common, G_DIR_SEPARATOR);
  b_end = strchr(b + common, G_DIR_SEPARATOR);
  if ((a_end == NULL) != (b_end == NULL))
    return a_end != NULL ? -1 : 1;
  order = a_end == NULL ? g_ascii_strcasecmp(a + common, b + common) : 0;
  return order != 0 ? order : strcmp(a + common, b + common);
}

static void
add_files(AppExplorer *self, SeqIndex *index)
{
  g_autoptr(GHashTable) former = self->nodes;
  g_autoptr(GPtrArray) files = g_ptr_array_new();

  self->nodes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_object_unref);
  g_ptr_array_extend(files, seq_index_get_files(index), NULL, NULL);
  g_ptr_array_sort(files, compare_files);
  for (guint i = 0; i < files->len; i++)
    add_file(self, former, files->pdata[i]);
}

void
app_explorer_refresh(AppExplorer *self)
{
  SeqIndex *index = app_window_get_index(self->window);
  g_autofree char *selected = g_strdup(get_selected(self) != NULL ? get_selected(self)->id : self->front_id);

  g_ptr_array_set_size(self->rows, 0);
  for (guint i = 0; i < self->entries->len; i++) {
    AppNode *entry = self->entries->pdata[i];

    if (index != NULL && g_str_equal(entry->id, APP_TABLE_ID))
      entry->count = seq_index_get_sequences(index)->len;
    g_ptr_array_add(self->rows, g_object_ref(entry));
  }
  if (index != NULL)
    add_files(self, index);
  app_rows_replace(self->store, self->rows);
  gtk_single_selection_set_selected(self->selection, find_position(self->rows, selected));
  show_bound_rows(self);
}

void
app_explorer_select(AppExplorer *self, const char *id)
{
  guint position = find_position(self->rows, id);

  g_free(self->front_id);
  self->front_id = g_strdup(id);
  gtk_single_selection_set_selected(self->selection, position);
  if (position != GTK_INVALID_LIST_POSITION && gtk_widget_get_height(self->view) > 0)
    gtk_widget_activate_action(self->view, "list.scroll-to-item", "u", position);
}

void
app_explorer_set_entry(AppExplorer *self, const char *id, const char *title, const char *icon)
{
  AppNode *entry;

  if (find_position(self->entries, id) == GTK_INVALID_LIST_POSITION)
    g_ptr_array_add(self->entries, app_node_new(APP_NODE_ENTRY, id));
  entry = self->entries->pdata[find_position(self->entries, id)];
  g_free(entry->title);
  g_free(entry->icon);
  entry->title = g_strdup(title);
  entry->icon = g_strdup(icon);
  app_explorer_refresh(self);
}

void
app_explorer_set_entry_count(AppExplorer *self, const char *id, guint count)
{
  guint position = find_position(self->entries, id);

  g_return_if_fail(position != GTK_INVALID_LIST_POSITION);

  APP_NODE(self->entries->pdata[position])->count = count;
  show_bound_rows(self);
}

void
app_explorer_remove_entry(AppExplorer *self, const char *id)
{
  guint position = find_position(self->entries, id);

  if (position == GTK_INVALID_LIST_POSITION)
    return;
  g_ptr_array_remove_index(self->entries, position);
  app_explorer_refresh(self);
}

static void
set_collapsed(AppExplorer *self, AppNode *folder, gboolean collapsed)
{
  folder->collapsed = collapsed;
  app_explorer_refresh(self);
}

static void
open_node(AppExplorer *self, AppNode *node)
{
  g_autofree char *id = g_strdup(node->id);

  if (node->kind == APP_NODE_FOLDER)
    set_collapsed(self, node, !node->collapsed);
  else if (node->kind == APP_NODE_FILE)
    app_window_open_file(self->window, id, 0);
  else
    app_window_open_entry(self->window, id);
}

static void
released_cb(AppExplorer *self, int count, double x, double y)
{
  AppNode *node = app_rows_get_object(app_rows_find_at(self->view, x, y));

  if (node != NULL && count == 1)
    open_node(self, node);
}

static gboolean
key_cb(AppExplorer *self, guint key)
{
  AppNode *node = app_rows_get_object(app_rows_find_focused(self->view));

  if (node != NULL && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space))
    open_node(self, node);
  else if (node != NULL && node->kind == APP_NODE_FOLDER && (key == GDK_KEY_Left || key == GDK_KEY_Right))
    set_collapsed(self, node, key == GDK_KEY_Left);
  else
    return FALSE;
  return TRUE;
}

static GMenuModel *
create_menu(GtkWidget *area, GtkWidget *row)
{
  AppExplorer *self = APP_EXPLORER(area);
  AppNode *node = app_rows_get_object(row);

  if (node == NULL || node->kind == APP_NODE_ENTRY)
    return NULL;
  gtk_single_selection_set_selected(self->selection, find_position(self->rows, node->id));
  return app_actions_create_menu(APP_IN_FILE_MENU);
}

static GdkContentProvider *
provide_drag(gpointer object, const char **out_label)
{
  AppNode *node = object;
  g_autoptr(GFile) file = NULL;
  GdkContentProvider *providers[2];
  gsize count = 0;

  if (node->kind != APP_NODE_FILE)
    return NULL;
  *out_label = node->title;
  if (seq_indexed_file_get_role(node->file) == SEQ_FILE_SHARED &&
      seq_indexed_file_get_sequences(node->file)->len == 1)
    providers[count++] = gdk_content_provider_new_typed(SEQ_TYPE_SEQUENCE,
                                                        seq_indexed_file_get_sequences(node->file)->pdata[0]);
  file = g_file_new_for_path(node->id);
  providers[count++] = gdk_content_provider_new_typed(G_TYPE_FILE, file);
  return gdk_content_provider_new_union(providers, count);
}

static void
setup_cb(AppExplorer *self, GtkListItem *list_item)
{
  gtk_list_item_set_child(list_item, GTK_WIDGET(app_cells_new()));
}

static void
bind_cb(AppExplorer *self, GtkListItem *list_item)
{
  g_hash_table_add(self->bound, list_item);
  show_row(self, list_item);
}

static void
unbind_cb(AppExplorer *self, GtkListItem *list_item)
{
  g_hash_table_remove(self->bound, list_item);
}

static void
app_explorer_finalize(GObject *object)
{
  AppExplorer *self = APP_EXPLORER(object);

  g_object_unref(self->selection);
  g_hash_table_unref(self->bound);
  g_hash_table_unref(self->nodes);
  g_ptr_array_unref(self->entries);
  g_ptr_array_unref(self->rows);
  g_free(self->front_id);
  G_OBJECT_CLASS(app_explorer_parent_class)->finalize(object);
}

static void
app_explorer_class_init(AppExplorerClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = app_explorer_finalize;
}

static void
add_controllers(AppExplorer *self)
{
  GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
  GtkEventController *keys = gtk_event_controller_key_new();

  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(click, "released", G_CALLBACK(released_cb), self);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(key_cb), self);
  gtk_widget_add_controller(self->view, click);
  gtk_widget_add_controller(self->view, keys);
  app_rows_add_drag(self->view, provide_drag);
  app_rows_leave_on_tab(self->view);
  app_rows_add_menu(GTK_WIDGET(self), create_menu);
}

static void
app_explorer_init(AppExplorer *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

  self->bound = g_hash_table_new(NULL, NULL);
  self->nodes = g_hash_table_new(g_str_hash, g_str_equal);
  self->entries = g_ptr_array_new_with_free_func(g_object_unref);
  self->rows = g_ptr_array_new_with_free_func(g_object_unref);
  self->store = g_list_store_new(APP_TYPE_NODE);
  self->selection = gtk_single_selection_new(G_LIST_MODEL(self->store));
  g_object_set(self->selection, "autoselect", FALSE, "can-unselect", TRUE, NULL);
  g_signal_connect_object(factory, "setup", G_CALLBACK(setup_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(factory, "bind", G_CALLBACK(bind_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(factory, "unbind", G_CALLBACK(unbind_cb), self, G_CONNECT_SWAPPED);
  self->view = gtk_list_view_new(GTK_SELECTION_MODEL(g_object_ref(self->selection)), factory);
  gtk_widget_add_css_class(self->view, "navigation-sidebar");
  gtk_widget_add_css_class(self->view, "explorer");
  app_set_accessible_name(self->view, _("Explorer"));
  adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view,
                                                "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  add_controllers(self);
}

AppExplorer *
app_explorer_new(AppWindow *window)
{
  AppExplorer *self = g_object_new(APP_TYPE_EXPLORER, NULL);

  self->window = window;
  g_signal_connect_object(self->selection, "notify::selected-item", G_CALLBACK(app_window_refresh_actions),
                          window, G_CONNECT_SWAPPED);
  return self;
}
