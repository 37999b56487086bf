/* Choosing a name from those that a database has. */
#include "app/database/app-database.h"

#define PICKER_KEY "app-picker"
#define NAMES_KEY "app-names"
#define GRID_KEY "app-grid"

typedef struct {
  AppNameKind kind;
  GtkEditable *target;
  AppNameSourceFunc source;
  gpointer data;
} Picker;

typedef struct {
  AppNameKind kind;
  SeqProject *project;
  SeqConnection *connection;
  char *schema;
  char *table;
} Listing;

static const char *const titles[] = {
  [APP_NAME_SCHEMA] = N_("Choose a Schema"),         [APP_NAME_SEQUENCE] = N_("Choose a Sequence"),
  [APP_NAME_TABLE] = N_("Choose a Table"),           [APP_NAME_COLUMN] = N_("Choose a Column"),
  [APP_NAME_CONNECTION] = N_("Choose a Connection"),
};

static void
listing_free(Listing *listing)
{
  g_object_unref(listing->project);
  g_clear_object(&listing->connection);
  g_free(listing->schema);
  g_free(listing->table);
  g_free(listing);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_free)

/* Without a schema, those of all schemas, each with its own. */
static GStrv
list_sequences(const Listing *listing, GCancellable *cancellable, GError **error)
{
  gboolean has_schema = listing->schema != NULL && *listing->schema != '\0';
  g_autoptr(GPtrArray) sequences =
      seq_connection_list_sequences(listing->connection, listing->schema, cancellable, error);
  GStrv names = sequences != NULL ? g_new0(char *, sequences->len + 1) : NULL;

  for (guint i = 0; names != NULL && i < sequences->len; i++) {
    const SeqNativeSequence *sequence = sequences->pdata[i];

    names[i] = seq_sql_name_join(has_schema ? NULL : sequence->schema, sequence->name);
  }
  return names;
}

static GStrv
list_tables(const Listing *listing, GCancellable *cancellable, GError **error)
{
  GStrv names = seq_connection_list_tables(listing->connection, listing->schema, cancellable, error);

  for (char **name = names; name != NULL && *name != NULL; name++) {
    g_autofree char *plain = *name;

    *name = seq_sql_name_escape(plain);
  }
  return names;
}

static gpointer
list_work(gpointer data, GCancellable *cancellable, GError **error)
{
  const Listing *listing = data;

  switch (listing->kind) {
  case APP_NAME_SCHEMA:
    return seq_connection_list_schemas(listing->connection, cancellable, error);
  case APP_NAME_SEQUENCE:
    return list_sequences(listing, cancellable, error);
  case APP_NAME_TABLE:
    return list_tables(listing, cancellable, error);
  case APP_NAME_COLUMN:
    return seq_connection_list_columns(listing->connection, listing->schema, listing->table, cancellable,
                                       error);
  default:
    return seq_project_dup_logical_connection_names(listing->project, error);
  }
}

void
app_show_listing_failure(AppGrid *grid, const GError *error, GtkWidget *button)
{
  const char *title = g_error_matches(error, SEQ_ERROR, SEQ_ERROR_REFUSED) ? _("Not Permitted")
                      : g_error_matches(error, SEQ_ERROR, SEQ_ERROR_WRONG_FORMAT)
                          ? _("Cannot List for This Database")
                          : _("Could Not List");

  app_grid_show_message(grid, "dialog-warning-symbolic", title, error->message, button);
}

static void
list_done(gpointer dialog, gpointer result, const GError *error, gpointer data)
{
  AppGrid *grid = g_object_get_data(dialog, GRID_KEY);
  GStrv names = result;
  GPtrArray *rows;

  if (names == NULL) {
    app_show_listing_failure(grid, error, NULL);
    return;
  }
  if (names[0] == NULL) {
    app_grid_show_message(grid, "edit-find-symbolic", _("None Found"),
                          ((Listing *)data)->kind == APP_NAME_CONNECTION ? _("Add one with New Connection.")
                                                                         : _("You can still type a name."),
                          NULL);
    return;
  }
  rows = app_grid_new_rows();
  for (char **name = names; *name != NULL; name++)
    g_ptr_array_add(rows, g_strdupv((char *[]){ *name, NULL }));
  g_object_set_data_full(dialog, NAMES_KEY, g_strdupv(names), (GDestroyNotify)g_strfreev);
  app_grid_set_rows(grid, rows);
}

static void
selected_cb(AppDialog *dialog, AppGrid *grid)
{
  app_dialog_set_ready(dialog, app_grid_get_selected(grid) >= 0);
}

static void
confirm_cb(AppDialog *dialog, GtkEditable *target)
{
  GStrv names = g_object_get_data(G_OBJECT(dialog), NAMES_KEY);

  gtk_editable_set_text(target, names[app_grid_get_selected(g_object_get_data(G_OBJECT(dialog), GRID_KEY))]);
  gtk_window_destroy(GTK_WINDOW(dialog));
}

static Listing *
listing_new(GtkWidget *button, GError **error)
{
  const Picker *picker = g_object_get_data(G_OBJECT(button), PICKER_KEY);
  g_autoptr(Listing) listing = g_new0(Listing, 1);

  listing->kind = picker->kind;
  listing->project = g_object_ref(app_window_get_project(app_window_of(button)));
  if (picker->kind != APP_NAME_CONNECTION &&
      (listing->connection = picker->source(picker->data, &listing->schema, &listing->table, error)) == NULL)
    return NULL;
  if (picker->kind == APP_NAME_COLUMN && (listing->table == NULL || *listing->table == '\0')) {
    g_set_error_literal(error, SEQ_ERROR, SEQ_ERROR_INVALID, _("Enter the table first."));
    return NULL;
  }
  return g_steal_pointer(&listing);
}

static void
open_dialog(SeqConnection *connection, gpointer button)
{
  static const AppTask task = { list_work, list_done, (GDestroyNotify)g_strfreev,
                                (GDestroyNotify)listing_free };
  const Picker *picker = g_object_get_data(button, PICKER_KEY);
  Listing *listing = listing_new(button, NULL);
  const char *title = _(titles[picker->kind]);
  AppDialog *dialog;
  AppGrid *grid;
  GtkWidget *filter;

  if (listing == NULL)
    return;
  dialog = app_dialog_new(button, title, _("_Choose"));
  grid = app_grid_new(title);
  filter = app_grid_new_filter(grid);
  app_grid_set_columns(grid, (const char *[]){ title, NULL }, "T");
  app_grid_show_message(grid, "content-loading-symbolic", _("Listing…"), NULL, NULL);
  app_dialog_set_body(dialog, app_grid_page_new(grid, (GtkWidget *[]){ filter, NULL }), 420, 440);
  app_dialog_set_ready(dialog, FALSE);
  g_object_set_data(G_OBJECT(dialog), GRID_KEY, grid);
  g_signal_connect_object(grid, "selection-changed", G_CALLBACK(selected_cb), dialog, G_CONNECT_SWAPPED);
  g_signal_connect_object(grid, "activated", G_CALLBACK(app_dialog_confirm), dialog, G_CONNECT_SWAPPED);
  g_signal_connect_object(dialog, "confirm", G_CALLBACK(confirm_cb), picker->target, 0);
  app_dialog_present(dialog, filter);
  app_task_run(dialog, &task, listing);
}

static void
clicked_cb(GtkWidget *button)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(Listing) listing = listing_new(button, &error);

  if (listing == NULL)
    app_show_error(button, _("Could Not List"), error);
  else if (listing->connection != NULL)
    app_connection_ensure(button, listing->connection, open_dialog, button);
  else
    open_dialog(NULL, button);
}

GtkWidget *
app_name_picker_new(AppNameKind kind, GtkEditable *target, AppNameSourceFunc source, gpointer data)
{
  GtkWidget *button = app_icon_button_new("view-list-symbolic", _(titles[kind]));
  Picker picker = { kind, target, source, data };

  gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
  g_object_set_data_full(G_OBJECT(button), PICKER_KEY, g_memdup2(&picker, sizeof picker), g_free);
  g_signal_connect(button, "clicked", G_CALLBACK(clicked_cb), NULL);
  return button;
}

SeqConnection *
app_find_place(AppWindow *window, const char *root, const char *connection, const char *schema,
               char **out_schema, GError **error)
{
  SeqProject *own = app_window_get_project(window);
  g_autoptr(SeqProject) project =
      g_str_equal(root, seq_project_get_root(own)) ? g_object_ref(own) : seq_project_new(root);

  if (*connection == '\0') {
    g_set_error_literal(error, SEQ_ERROR, SEQ_ERROR_INVALID, _("Enter the connection first."));
    return NULL;
  }
  *out_schema = seq_project_map_schema(project, schema, error);
  return *out_schema != NULL ? seq_project_find_connection(project, connection, error) : NULL;
}
