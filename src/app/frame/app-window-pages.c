/* The window's tabs, and the selection of the one in front. */
#include "app/frame/app-item-private.h"
#include "app/frame/app-list.h"
#include "app/frame/app-table.h"
#include "app/frame/app-window-private.h"

#define STALE_KEY "app-stale"

typedef struct {
  char *title;
  char *icon;
  AppPageFunc create;
} Entry;

AppPage *
app_window_get_page(AppWindow *self)
{
  return self->page;
}

AppTab *
app_window_get_tab(AppWindow *self)
{
  return APP_IS_TAB(self->page) ? APP_TAB(self->page) : NULL;
}

SeqDocument *
app_window_get_job(AppWindow *self)
{
  SeqDocument *document = APP_IS_TAB(self->page) ? app_tab_get_document(APP_TAB(self->page)) : NULL;

  return document != NULL && seq_document_get_role(document) == SEQ_FILE_JOB ? document : NULL;
}

gboolean
app_window_has_job(AppWindow *self)
{
  return app_window_get_job(self) != NULL;
}

GPtrArray *
app_window_get_selection(AppWindow *self)
{
  static GPtrArray *none;

  if (self->page != NULL)
    return app_page_get_selection(self->page);
  return none != NULL ? none : (none = g_ptr_array_new());
}

SeqSequence *
app_window_get_selected(AppWindow *self)
{
  return app_window_has_one_selected(self) ? app_window_get_selection(self)->pdata[0] : NULL;
}

const SeqStatus *
app_window_get_selected_status(AppWindow *self)
{
  GPtrArray *items = app_window_has_one_selected(self) ? app_page_get_selected_items(self->page) : NULL;

  return items != NULL && items->len == 1 ? app_item_get_status(items->pdata[0]) : NULL;
}

gboolean
app_window_has_selection(AppWindow *self)
{
  return app_window_get_selection(self)->len > 0;
}

gboolean
app_window_has_one_selected(AppWindow *self)
{
  return app_window_get_selection(self)->len == 1;
}

gboolean
app_window_selects_any(AppWindow *self, gboolean (*applies)(SeqSequence *sequence))
{
  GPtrArray *selection = app_window_get_selection(self);

  for (guint i = 0; i < selection->len; i++) {
    if (applies(selection->pdata[i]))
      return TRUE;
  }
  return FALSE;
}

GPtrArray *
app_window_dup_listed(AppWindow *self)
{
  AppList *list = self->page != NULL ? app_page_get_list(self->page) : NULL;
  g_autoptr(GPtrArray) shown = list != NULL ? app_list_dup_shown(list) : g_ptr_array_new();

  return app_items_dup_sequences(shown);
}

void
app_window_set_page_selection(AppWindow *self, GtkWidget *page, GPtrArray *sequences)
{
  AppPage *holder = APP_PAGE(gtk_widget_get_ancestor(page, APP_TYPE_PAGE));
  g_autoptr(GPtrArray) items = NULL;

  if (holder == NULL)
    return;
  items = app_items_renew(app_page_get_selected_items(holder), sequences);
  app_page_set_selected_items(holder, items);
  app_window_refresh_statuses(self, TRUE);
}

static void
announce_selection(AppWindow *self)
{
  app_window_refresh_actions(self);
  app_inspector_refresh(self->inspector);
  g_signal_emit_by_name(self, "selection-changed");
}

static void
page_selection_changed_cb(AppWindow *self, AppPage *page)
{
  if (page == self->page)
    announce_selection(self);
}

static AppPage *
get_nth_page(AppWindow *self, int position)
{
  return APP_PAGE(adw_tab_page_get_child(adw_tab_view_get_nth_page(self->tabs, position)));
}

static AdwTabPage *
find_tab(AppWindow *self, const char *id)
{
  for (int i = 0; i < adw_tab_view_get_n_pages(self->tabs); i++) {
    if (strcmp(app_page_get_id(get_nth_page(self, i)), id) == 0)
      return adw_tab_view_get_nth_page(self->tabs, i);
  }
  return NULL;
}

static void
selected_page_cb(AppWindow *self)
{
  AdwTabPage *tab = adw_tab_view_get_selected_page(self->tabs);

  self->page = tab != NULL ? APP_PAGE(adw_tab_page_get_child(tab)) : NULL;
  app_actions_note_move(self->actions);
  if (self->page != NULL) {
    app_window_apply_search(self);
    app_page_reload(self->page, g_object_steal_data(G_OBJECT(self->page), STALE_KEY) != NULL);
    app_explorer_select(self->explorer, app_page_get_id(self->page));
    app_window_refresh_statuses(self, TRUE);
  }
  announce_selection(self);
}

void
app_window_reload(AppWindow *self)
{
  for (int i = 0; i < adw_tab_view_get_n_pages(self->tabs); i++) {
    if (get_nth_page(self, i) != self->page)
      g_object_set_data(G_OBJECT(get_nth_page(self, i)), STALE_KEY, self);
  }
  seq_watcher_refresh(self->watcher);
  if (self->page != NULL)
    app_page_reload(self->page, TRUE);
  app_window_refresh_statuses(self, TRUE);
  /* Findings also rest on databases and git, whose changes leave the index as it is. */
  if (self->index != NULL)
    g_signal_emit_by_name(self, "index-changed");
}

void
app_window_offer_focus(AppWindow *self, GtkWidget *page)
{
  if (page == GTK_WIDGET(self->page) &&
      (self->page_wants_focus || gtk_window_get_focus(GTK_WINDOW(self)) == NULL))
    self->page_wants_focus = !app_page_focus(self->page) && self->page_wants_focus;
}

void
app_window_show_page(AppWindow *self, AppPage *page)
{
  adw_tab_view_set_selected_page(self->tabs, adw_tab_view_get_page(self->tabs, GTK_WIDGET(page)));
  if (adw_flap_get_folded(self->explorer_flap))
    adw_flap_set_reveal_flap(self->explorer_flap, FALSE);
  self->page_wants_focus = TRUE;
  app_window_offer_focus(self, GTK_WIDGET(page));
}

static void
label_tab(AdwTabPage *tab, const char *title, const char *icon_name)
{
  g_autoptr(GIcon) icon = g_themed_icon_new(icon_name);

  adw_tab_page_set_title(tab, title);
  adw_tab_page_set_icon(tab, icon);
  app_set_accessible_name(adw_tab_page_get_child(tab), title);
}

static AdwTabPage *
add_page(AppWindow *self, AppPage *page)
{
  g_signal_connect_object(page, "selection-changed", G_CALLBACK(page_selection_changed_cb), self,
                          G_CONNECT_SWAPPED);
  return APP_IS_TABLE(page) ? adw_tab_view_prepend(self->tabs, GTK_WIDGET(page))
                            : adw_tab_view_append(self->tabs, GTK_WIDGET(page));
}

const char *
app_file_get_icon(const char *path)
{
  static const char *const icons[] = {
    [SEQ_FILE_OTHER] = "text-x-generic-symbolic",
    [SEQ_FILE_JOB] = "seqedit-job-symbolic",
    [SEQ_FILE_SHARED] = "seqedit-sequence-symbolic",
    [SEQ_FILE_PARAMETERS] = "seqedit-parameters-symbolic",
  };

  return icons[seq_file_role_for_path(path)];
}

AppTab *
app_window_add_file(AppWindow *self, const char *path)
{
  AdwTabPage *tab = find_tab(self, path);

  if (tab == NULL) {
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *label = app_window_dup_label(self, path);
    g_autofree char *tooltip = g_markup_escape_text(label, -1);

    tab = add_page(self, APP_PAGE(app_tab_new(self, path)));
    label_tab(tab, name, app_file_get_icon(path));
    adw_tab_page_set_tooltip(tab, tooltip);
  }
  return APP_TAB(adw_tab_page_get_child(tab));
}

void
app_window_open_file(AppWindow *self, const char *path, guint line)
{
  g_autofree char *own_path = g_strdup(path);
  AppTab *tab = app_window_add_file(self, own_path);

  app_window_show_page(self, APP_PAGE(tab));
  if (line > 0)
    app_tab_select_line(tab, line);
}

void
app_window_open_sequence(AppWindow *self, SeqSequence *sequence)
{
  app_window_open_file(self, seq_sequence_get_path(sequence), seq_sequence_get_line(sequence));
}

GStrv
app_window_dup_open_files(AppWindow *self)
{
  g_autoptr(GStrvBuilder) files = g_strv_builder_new();

  for (int i = 0; i < adw_tab_view_get_n_pages(self->tabs); i++) {
    if (APP_IS_TAB(get_nth_page(self, i)))
      g_strv_builder_add(files, app_page_get_id(get_nth_page(self, i)));
  }
  return g_strv_builder_end(files);
}

void
app_window_close_tab(AppWindow *self)
{
  adw_tab_view_close_page(self->tabs, adw_tab_view_get_selected_page(self->tabs));
}

/* The table takes the place of the last tab, and so cannot itself be the last to close. */
static gboolean
close_page_cb(AppWindow *self, AdwTabPage *tab)
{
  if (adw_tab_view_get_n_pages(self->tabs) == 1)
    app_window_open_entry(self, APP_TABLE_ID);
  adw_tab_view_close_page_finish(self->tabs, tab, adw_tab_view_get_n_pages(self->tabs) > 1);
  return TRUE;
}

/* A tab belongs to its window's project, so one that is dragged out comes back. */
static AdwTabView *
create_window_cb(AdwTabView *tabs)
{
  return tabs;
}

static gboolean
send_home_cb(gpointer page)
{
  GtkWidget *tabs = gtk_widget_get_ancestor(page, ADW_TYPE_TAB_VIEW);
  AdwTabView *home = tabs != NULL ? app_page_get_window(page)->tabs : NULL;

  if (home != NULL)
    adw_tab_view_transfer_page(ADW_TAB_VIEW(tabs), adw_tab_view_get_page(ADW_TAB_VIEW(tabs), page), home,
                               adw_tab_view_get_n_pages(home));
  return G_SOURCE_REMOVE;
}

static void
page_attached_cb(AppWindow *self, AdwTabPage *tab)
{
  GtkWidget *page = adw_tab_page_get_child(tab);

  if (app_page_get_window(APP_PAGE(page)) != self)
    g_idle_add_full(G_PRIORITY_HIGH, send_home_cb, g_object_ref(page), g_object_unref);
}

static void
entry_free(gpointer data)
{
  Entry *entry = data;

  g_free(entry->title);
  g_free(entry->icon);
  g_free(entry);
}

void
app_window_set_entry(AppWindow *self, const char *id, const char *title, const char *icon, AppPageFunc create)
{
  Entry entry = { g_strdup(title), g_strdup(icon), create };

  g_hash_table_insert(self->entries, g_strdup(id), g_memdup2(&entry, sizeof entry));
  app_explorer_set_entry(self->explorer, id, title, icon);
  if (find_tab(self, id) != NULL)
    label_tab(find_tab(self, id), title, icon);
}

void
app_window_set_entry_count(AppWindow *self, const char *id, guint count)
{
  app_explorer_set_entry_count(self->explorer, id, count);
}

void
app_window_remove_entry(AppWindow *self, const char *id)
{
  g_autofree char *own_id = g_strdup(id);

  if (find_tab(self, own_id) != NULL)
    adw_tab_view_close_page(self->tabs, find_tab(self, own_id));
  app_explorer_remove_entry(self->explorer, own_id);
  g_hash_table_remove(self->entries, own_id);
}

void
app_window_open_entry(AppWindow *self, const char *id)
{
  const Entry *entry = g_hash_table_lookup(self->entries, id);
  AdwTabPage *tab = find_tab(self, id);

  g_return_if_fail(entry != NULL);

  if (tab == NULL) {
    GtkWidget *content = entry->create(self, id);
    AppPage *page = APP_IS_PAGE(content) ? APP_PAGE(content) : app_page_new(APP_TYPE_PAGE, self, id);

    if (!APP_IS_PAGE(content))
      adw_bin_set_child(ADW_BIN(page), content);
    tab = add_page(self, page);
    entry = g_hash_table_lookup(self->entries, id);
    label_tab(tab, entry->title, entry->icon);
  }
  app_window_show_page(self, APP_PAGE(adw_tab_page_get_child(tab)));
}

void
app_window_init_pages(AppWindow *self)
{
  self->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, entry_free);
  app_window_set_entry(self, APP_TABLE_ID, _("All Sequences"), "view-list-symbolic", app_table_new);
  g_signal_connect_swapped(self->tabs, "notify::selected-page", G_CALLBACK(selected_page_cb), self);
  g_signal_connect_swapped(self->tabs, "close-page", G_CALLBACK(close_page_cb), self);
  g_signal_connect_swapped(self->tabs, "page-attached", G_CALLBACK(page_attached_cb), self);
  g_signal_connect(self->tabs, "create-window", G_CALLBACK(create_window_cb), NULL);
}
