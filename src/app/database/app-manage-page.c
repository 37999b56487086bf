/* Manage Sequences: the page of a connection, with the sequences that its database has. */
#include "app/database/app-database.h"

#include <string.h>

#include "app/widgets/app-button-bar.h"

G_DECLARE_FINAL_TYPE(AppManagePage, app_manage_page, APP, MANAGE_PAGE, AdwBin)

struct _AppManagePage {
  AdwBin parent_instance;

  AppWindow *window;
  char *name;
  SeqConnection *connection; /* NULL if it cannot be read */
  gboolean connected;
  GPtrArray *sequences; /* SeqNativeSequence, as listed; NULL while there is no list */
  GStrv schemas;
  GSimpleActionGroup *actions;
  GtkLabel *summary;
  GtkDropDown *schema;
  AppGrid *grid;
};

G_DEFINE_FINAL_TYPE(AppManagePage, app_manage_page, ADW_TYPE_BIN)

typedef struct {
  SeqConnection *connection;
  char *schema;
  GStrv schemas; /* a result */
} Listing;

static const char *
get_schema(AppManagePage *self)
{
  guint chosen = gtk_drop_down_get_selected(self->schema);

  return chosen > 0 && chosen <= g_strv_length(self->schemas) ? self->schemas[chosen - 1] : NULL;
}

static const SeqNativeSequence *
get_selected(AppManagePage *self)
{
  int place = app_grid_get_selected(self->grid);

  return self->sequences != NULL && place >= 0 && (guint)place < self->sequences->len
             ? self->sequences->pdata[place]
             : NULL;
}

static void
enable(AppManagePage *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name)),
                              enabled);
}

static void
enable_actions(AppManagePage *self)
{
  static const char *const for_one[] = { "reset", "drop", "copy", "default", "define" };

  for (gsize i = 0; i < G_N_ELEMENTS(for_one); i++)
    enable(self, for_one[i], get_selected(self) != NULL);
  enable(self, "new", self->sequences != NULL);
  enable(self, "catch-up", self->sequences != NULL);
  enable(self, "forget", self->connection != NULL && seq_connection_has_saved_password(self->connection));
}

static GtkWidget *
new_button(const char *label, const char *action)
{
  return g_object_new(GTK_TYPE_BUTTON, "label", label, "use-underline", TRUE, "action-name", action, NULL);
}

static void
listing_free(gpointer data)
{
  Listing *listing = data;

  g_object_unref(listing->connection);
  g_free(listing->schema);
  g_strfreev(listing->schemas);
  g_free(listing);
}

static gpointer
list_work(gpointer data, GCancellable *cancellable, GError **error)
{
  Listing *listing = data;

  listing->schemas = seq_connection_list_schemas(listing->connection, cancellable, NULL);
  return seq_connection_list_sequences(listing->connection, listing->schema, cancellable, error);
}

static void list(AppManagePage *self);

static void
show_schemas(AppManagePage *self, GStrv schemas, const char *chosen)
{
  GtkStringList *model = GTK_STRING_LIST(gtk_drop_down_get_model(self->schema));

  if (schemas == NULL || g_strv_equal((const char *const *)schemas, (const char *const *)self->schemas))
    return;
  g_signal_handlers_block_by_func(self->schema, list, self);
  gtk_string_list_splice(model, 1, g_strv_length(self->schemas), (const char *const *)schemas);
  g_strfreev(self->schemas);
  self->schemas = g_strdupv(schemas);
  gtk_drop_down_set_selected(self->schema, 0);
  for (guint i = 0; schemas[i] != NULL; i++) {
    if (g_strcmp0(schemas[i], chosen) == 0)
      gtk_drop_down_set_selected(self->schema, i + 1);
  }
  g_signal_handlers_unblock_by_func(self->schema, list, self);
}

static void
show_sequences(AppManagePage *self)
{
  GPtrArray *rows = app_grid_new_rows();

  for (guint i = 0; i < self->sequences->len; i++) {
    const SeqNativeSequence *sequence = self->sequences->pdata[i];
    char *row[] = { g_strdup(sequence->schema),
                    g_strdup(sequence->name),
                    sequence->known ? seq_number_format(sequence->next) : g_strdup("–"),
                    seq_number_format(sequence->increment),
                    seq_native_sequence_dup_remark(sequence),
                    NULL };

    g_ptr_array_add(rows, g_memdup2(row, sizeof row));
  }
  app_grid_set_rows(self->grid, rows);
}

static void
list_done(gpointer owner, gpointer sequences, const GError *error, gpointer data)
{
  AppManagePage *self = owner;
  Listing *listing = data;
  gboolean has_none = g_error_matches(error, SEQ_ERROR, SEQ_ERROR_WRONG_FORMAT);

  g_clear_pointer(&self->sequences, g_ptr_array_unref);
  self->sequences = sequences != NULL ? g_ptr_array_ref(sequences) : NULL;
  show_schemas(self, listing->schemas, listing->schema);
  gtk_widget_set_visible(GTK_WIDGET(self->schema), !has_none);
  if (has_none)
    app_grid_show_message(self->grid, "network-server-symbolic", _("No Sequences of Its Own"), error->message,
                          new_button(_("_Edit Connection…"), "db.edit"));
  else if (sequences == NULL)
    app_show_listing_failure(self->grid, error, new_button(_("_Try Again"), "db.refresh"));
  else if (self->sequences->len == 0)
    app_grid_show_message(self->grid, "edit-find-symbolic", _("No Sequences Found"), NULL,
                          new_button(_("_New Sequence…"), "db.new"));
  else
    show_sequences(self);
  enable_actions(self);
}

static const AppTask list_task = { list_work, list_done, (GDestroyNotify)g_ptr_array_unref, listing_free };

static void
list(AppManagePage *self)
{
  Listing *listing;

  if (!self->connected)
    return;
  listing = g_new0(Listing, 1);
  listing->connection = g_object_ref(self->connection);
  listing->schema = g_strdup(get_schema(self));
  app_window_show_progress(self->window, _("Listing sequences…"), app_task_run(self, &list_task, listing));
}

static void
connected(SeqConnection *connection, gpointer data)
{
  AppManagePage *self = data;

  self->connected = self->connection != NULL;
  list(self);
}

/* Returns whether it is another than before. */
static gboolean
read_connection(AppManagePage *self)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(SeqConnection) connection =
      seq_project_load_connection(app_window_get_project(self->window), self->name, &error);
  g_autofree char *summary =
      connection != NULL ? seq_connection_dup_summary(connection) : g_strdup(self->name);
  gboolean is_same =
      connection != NULL && self->connection != NULL &&
      g_str_equal(seq_connection_get_odbc(connection), seq_connection_get_odbc(self->connection));

  g_set_object(&self->connection, connection);
  if (is_same)
    return FALSE;
  self->connected = FALSE;
  app_task_cancel(self, &list_task);
  g_clear_pointer(&self->sequences, g_ptr_array_unref);
  gtk_label_set_text(self->summary, summary);
  if (connection != NULL)
    app_grid_show_message(self->grid, "network-server-symbolic", _("Not Connected"), NULL,
                          new_button(_("C_onnect"), "db.refresh"));
  else
    app_show_listing_failure(self->grid, error, new_button(_("_Edit Connection…"), "db.edit"));
  enable_actions(self);
  return TRUE;
}

static void
change_applied_cb(AppManagePage *self)
{
  if (!read_connection(self))
    list(self);
}

static void
refresh(AppManagePage *self)
{
  read_connection(self);
  if (self->connection != NULL)
    app_connection_ensure(GTK_WIDGET(self), self->connection, connected, self);
}

static void
first_map_cb(AppManagePage *self)
{
  g_signal_handlers_disconnect_by_func(self, first_map_cb, NULL);
  refresh(self);
}

static void
create(AppManagePage *self)
{
  app_native_create(GTK_WIDGET(self), self->connection, get_schema(self));
}

static void
catch_up(AppManagePage *self)
{
  app_native_catch_up(GTK_WIDGET(self), self->connection, get_schema(self));
}

static void
reset(AppManagePage *self)
{
  app_native_reset(GTK_WIDGET(self), self->connection, get_selected(self));
}

static void
drop(AppManagePage *self)
{
  app_native_drop(GTK_WIDGET(self), self->connection, get_selected(self));
}

static void
make_default(AppManagePage *self)
{
  app_native_make_default(GTK_WIDGET(self), self->connection, get_selected(self));
}

static void
define(AppManagePage *self)
{
  app_native_define(GTK_WIDGET(self), self->connection, get_selected(self));
}

static void
copy(AppManagePage *self)
{
  g_autofree char *object = seq_sql_name_escape(get_selected(self)->name);
  g_autoptr(GError) error = NULL;
  g_autofree char *expression =
      seq_connection_dup_expression(self->connection, get_selected(self)->schema, object, &error);

  if (expression == NULL) {
    app_show_error(self, _("Could Not Copy"), error);
    return;
  }
  app_window_copy_text(self->window, expression,
                       ngettext("Copied the expression", "Copied the expressions", 1));
  if (seq_connection_get_advice(self->connection) != NULL)
    app_show_message(self, expression, seq_connection_get_advice(self->connection));
}

static void
edit(AppManagePage *self)
{
  app_connection_dialog_open(self->window, self->connection, self->name);
}

static gpointer
forget_work(gpointer connection, GCancellable *cancellable, GError **error)
{
  seq_connection_save_password(connection, NULL, cancellable, error);
  return NULL;
}

static void
forget_done(gpointer owner, gpointer result, const GError *error, gpointer connection)
{
  AppManagePage *self = owner;

  if (error != NULL)
    app_show_error(self, _("Could Not Forget the Password"), error);
  else
    app_window_show_toast(self->window, _("Removed the password from the keyring"));
  enable_actions(self);
}

static void
forget_password(AppManagePage *self)
{
  static const AppTask task = { forget_work, forget_done, NULL, g_object_unref };

  app_task_run(self, &task, g_object_ref(self->connection));
}

static SeqChange *
plan_remove(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_remove_connection(request->project, request->text, cancellable, error);
}

static void
remove_connection(AppManagePage *self)
{
  AppRequest *request = app_request_new(self->window);

  request->text = g_strdup(self->name);
  request->verb = _("_Remove");
  app_window_run_change(self->window, plan_remove, request);
}

static const struct {
  const char *name;
  const char *label;
  void (*run)(AppManagePage *self);
  gboolean has_button;
} commands[] = {
  { "new", N_("_New…"), create, TRUE },
  { "reset", N_("_Reset…"), reset, TRUE },
  { "drop", N_("_Drop…"), drop, TRUE },
  { "copy", N_("_Copy Expression"), copy, TRUE },
  { "catch-up", N_("Catch Up _All…"), catch_up, TRUE },
  { "default", N_("Make Column De_fault…"), make_default },
  { "define", N_("_Use in Project…"), define },
  { "refresh", N_("Refre_sh"), refresh },
  { "edit", N_("_Edit Connection…"), edit },
  { "forget", N_("Forget _Password"), forget_password },
  { "remove", N_("Re_move Connection"), remove_connection },
};

static GtkWidget *
add_commands(AppManagePage *self)
{
  AppButtonBar *bar = app_button_bar_new();
  g_autoptr(GMenu) menu = g_menu_new();

  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autoptr(GSimpleAction) action = g_simple_action_new(commands[i].name, NULL);
    g_autofree char *detailed = g_strconcat("db.", commands[i].name, NULL);

    g_signal_connect_swapped(action, "activate", G_CALLBACK(commands[i].run), self);
    g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(action));
    g_menu_append(menu, _(commands[i].label), detailed);
    if (commands[i].has_button)
      app_button_bar_add(bar, new_button(_(commands[i].label), detailed));
  }
  app_button_bar_add_end(bar,
                         g_object_new(GTK_TYPE_MENU_BUTTON, "label", _("More"), "menu-model", menu, NULL));
  gtk_widget_set_hexpand(GTK_WIDGET(bar), TRUE);
  return GTK_WIDGET(bar);
}

static void
app_manage_page_finalize(GObject *object)
{
  AppManagePage *self = APP_MANAGE_PAGE(object);

  g_free(self->name);
  g_clear_object(&self->connection);
  g_clear_pointer(&self->sequences, g_ptr_array_unref);
  g_strfreev(self->schemas);
  g_object_unref(self->actions);
  G_OBJECT_CLASS(app_manage_page_parent_class)->finalize(object);
}

static void
app_manage_page_class_init(AppManagePageClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = app_manage_page_finalize;
}

static void
app_manage_page_init(AppManagePage *self)
{
  const char *titles[] = { _("Schema"), _("Name"), _("Next Value"), _("Increment"), _("Status"), NULL };
  GtkWidget *page;

  self->schemas = g_new0(char *, 1);
  self->actions = g_simple_action_group_new();
  self->grid = app_grid_new(_("Sequences"));
  self->summary = GTK_LABEL(app_line_new(NULL, "heading"));
  self->schema = GTK_DROP_DOWN(gtk_drop_down_new_from_strings((const char *[]){ _("All schemas"), NULL }));
  gtk_widget_set_margin_start(GTK_WIDGET(self->summary), 6);
  app_set_accessible_name(self->schema, _("Schema"));
  app_grid_set_columns(self->grid, titles, "tTnnt");
  page = app_grid_page_new(self->grid, (GtkWidget *[]){ add_commands(self), NULL });
  gtk_box_prepend(GTK_BOX(page),
                  app_grid_new_bar((GtkWidget *[]){ GTK_WIDGET(self->summary), GTK_WIDGET(self->schema),
                                                    app_grid_new_filter(self->grid), NULL }));
  adw_bin_set_child(ADW_BIN(self), page);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "db", G_ACTION_GROUP(self->actions));
  g_signal_connect_object(self->schema, "notify::selected", G_CALLBACK(list), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->grid, "selection-changed", G_CALLBACK(enable_actions), self,
                          G_CONNECT_SWAPPED);
}

/* Opening the page is asking for the database. */
GtkWidget *
app_manage_page_new(AppWindow *window, const char *id)
{
  AppManagePage *self = g_object_new(app_manage_page_get_type(), NULL);

  self->window = window;
  self->name = g_strdup(id + strlen(APP_CONNECTION_ENTRY));
  g_signal_connect(self, "map", G_CALLBACK(first_map_cb), NULL);
  g_signal_connect_object(window, "change-applied", G_CALLBACK(change_applied_cb), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
