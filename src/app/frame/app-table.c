#include "app/frame/app-table.h"

#include "app/frame/app-actions.h"
#include "app/frame/app-list.h"

struct _AppTable {
  AppPage parent_instance;

  GPtrArray *groupings; /* the first is NULL, for none */
};

G_DEFINE_FINAL_TYPE(AppTable, app_table, APP_TYPE_PAGE)

static void
app_table_reload(AppPage *page, gboolean all)
{
  AppWindow *window = app_page_get_window(page);
  SeqIndex *index = app_window_get_index(window);
  g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_object_unref);
  GtkWidget *list = GTK_WIDGET(app_page_get_list(page));

  if (index == NULL)
    return;
  for (const AppFeature *const *feature = app_features; *feature != NULL; feature++) {
    if ((*feature)->add_rows != NULL)
      (*feature)->add_rows(window, notes);
  }
  app_list_set_sequences(app_page_get_list(page), seq_index_get_sequences(index), notes);
  if (adw_bin_get_child(ADW_BIN(page)) != list) {
    adw_bin_set_child(ADW_BIN(page), list);
    app_window_offer_focus(window, GTK_WIDGET(page));
  }
}

static void
group_cb(GSimpleAction *action, GVariant *choice, gpointer user_data)
{
  AppTable *self = user_data;

  g_simple_action_set_state(action, choice);
  app_list_set_grouping(app_page_get_list(APP_PAGE(self)),
                        self->groupings->pdata[g_variant_get_int32(choice)]);
}

static GMenuModel *
create_view_menu(GtkWidget *button)
{
  AppTable *self = APP_TABLE(gtk_widget_get_ancestor(button, APP_TYPE_TABLE));
  GMenuModel *menu = app_actions_create_menu(APP_IN_TABLE_BAR);
  g_autoptr(GMenu) section = g_menu_new();
  g_autoptr(GMenuModel) orders = app_list_create_sort_menu(app_page_get_list(APP_PAGE(self)));

  for (guint i = 0; i < self->groupings->len; i++) {
    const AppGrouping *grouping = self->groupings->pdata[i];
    g_autofree char *action = g_strdup_printf("table.group(%u)", i);

    g_menu_append(section, grouping != NULL ? _(grouping->label) : _("No Groups"), action);
  }
  g_menu_prepend_section(G_MENU(menu), _("Sort By"), orders);
  g_menu_prepend_section(G_MENU(menu), NULL, G_MENU_MODEL(section));
  return menu;
}

static GtkWidget *
create_empty(AppWindow *window)
{
  GtkWidget *page =
      app_empty_page_new("seqedit-sequence-symbolic", _("No Sequences Yet"),
                         _("Open a graph from the explorer to add one there, or create a shared "
                           "sequence that any graph can link."));

  adw_status_page_set_child(ADW_STATUS_PAGE(page),
                            app_actions_create_offer((const char *[]){ "new-shared-sequence", NULL }));
  return page;
}

static GtkWidget *
create_waiting_page(void)
{
  GtkWidget *box =
      g_object_new(GTK_TYPE_BOX, "spacing", 12, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_SPINNER, "spinning", TRUE, NULL));
  gtk_box_append(GTK_BOX(box), app_label_new(_("Reading the project…"), "dim-label"));
  return box;
}

static void
app_table_finalize(GObject *object)
{
  g_ptr_array_unref(APP_TABLE(object)->groupings);
  G_OBJECT_CLASS(app_table_parent_class)->finalize(object);
}

static void
app_table_class_init(AppTableClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = app_table_finalize;
  APP_PAGE_CLASS(klass)->reload = app_table_reload;
}

static void
app_table_init(AppTable *self)
{
  static const GActionEntry entries[] = { { "group", NULL, "i", "0", group_cb } };
  g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();

  self->groupings = g_ptr_array_new();
  g_ptr_array_add(self->groupings, NULL);
  for (const AppFeature *const *feature = app_features; *feature != NULL; feature++) {
    for (const AppGrouping *grouping = (*feature)->groupings; grouping != NULL && grouping->label != NULL;
         grouping++)
      g_ptr_array_add(self->groupings, (gpointer)grouping);
  }
  g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), self);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "table", G_ACTION_GROUP(actions));
  adw_bin_set_child(ADW_BIN(self), create_waiting_page());
}

GtkWidget *
app_table_new(AppWindow *window, const char *id)
{
  AppPage *page = app_page_new(APP_TYPE_TABLE, window, id);
  AppList *list = app_list_new(window, TRUE, create_empty);

  app_page_set_list(page, list);
  app_button_bar_add_end(app_list_get_bar(list),
                         app_menu_button_new("view-list-symbolic", _("View Options"), create_view_menu));
  return GTK_WIDGET(page);
}
