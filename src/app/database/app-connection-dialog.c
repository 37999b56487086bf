/* Adding, editing and testing a connection. */
#include "app/database/app-database.h"
#include "app/database/app-plan-dialog.h"

#define TARGET_KEY "app-target"

static const struct {
  const char *key;
  const char *title;
} form_fields[] = {
  { SEQ_FORM_SERVER, N_("Server") },
  { SEQ_FORM_PORT, N_("Port") },
  { SEQ_FORM_DATABASE, N_("Database") },
  { SEQ_FORM_USER, N_("User") },
};

G_DECLARE_FINAL_TYPE(AppConnectionDialog, app_connection_dialog, APP, CONNECTION_DIALOG, AppDialog)

struct _AppConnectionDialog {
  AppDialog parent_instance;

  gboolean is_new;
  GtkEditable *target; /* nullable; in the parent dialog */
  GStrv types;         /* the choice after these is a plain ODBC string */
  GtkEditable *name;
  AdwComboRow *scope;
  AdwComboRow *type;
  GtkEditable *fields[G_N_ELEMENTS(form_fields)];
  GtkEditable *odbc;
  GtkEditable *password;
  GtkEditable *timeout;
  AdwActionRow *outcome;
};

G_DEFINE_FINAL_TYPE(AppConnectionDialog, app_connection_dialog, APP_TYPE_DIALOG)

typedef struct {
  SeqConnection *connection;
  char *password; /* NULL if none was typed */
} Input;

static void
input_free(gpointer data)
{
  Input *input = data;

  g_object_unref(input->connection);
  g_free(input->password);
  g_free(input);
}

static const char *
get_type(AppConnectionDialog *self)
{
  return self->types[adw_combo_row_get_selected(self->type)];
}

static char *
dup_odbc(AppConnectionDialog *self, const char *type, GError **error)
{
  g_autoptr(SeqFields) form = seq_fields_new();

  if (type == NULL)
    return g_strdup(gtk_editable_get_text(self->odbc));
  seq_fields_set(form, SEQ_FORM_TYPE, type);
  for (gsize i = 0; i < G_N_ELEMENTS(form_fields); i++)
    seq_fields_set(form, form_fields[i].key, gtk_editable_get_text(self->fields[i]));
  return seq_connection_form_to_odbc(form, error);
}

static SeqConnection *
read_connection(AppConnectionDialog *self, GError **error)
{
  g_autofree char *global =
      adw_combo_row_get_selected(self->scope) == 1 ? seq_project_dup_global_folder() : NULL;
  const char *root =
      global != NULL ? global : seq_project_get_root(app_window_get_project(app_window_of(self)));
  g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(self->name)));
  g_autofree char *odbc = dup_odbc(self, get_type(self), error);
  guint timeout;

  if (odbc == NULL || !seq_connection_parse_timeout(gtk_editable_get_text(self->timeout), &timeout, error))
    return NULL;
  return seq_connection_new(name, root, odbc, timeout, error);
}

/* Shows what is wrong, if anything is. */
static Input *
read_input(AppConnectionDialog *self)
{
  const char *password = gtk_editable_get_text(self->password);
  g_autoptr(GError) error = NULL;
  Input input = { read_connection(self, &error) };

  app_dialog_set_error(APP_DIALOG(self), error != NULL ? error->message : NULL);
  if (error != NULL)
    return NULL;
  input.password = *password != '\0' ? g_strdup(password) : NULL;
  return g_memdup2(&input, sizeof input);
}

static void
show_outcome(AppConnectionDialog *self, const char *title, const char *text, const char *style)
{
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self->outcome), title);
  adw_action_row_set_subtitle(self->outcome, text);
  app_set_style(self->outcome, "error", g_strcmp0(style, "error") == 0);
  app_set_style(self->outcome, "success", g_strcmp0(style, "success") == 0);
}

static gpointer
test_work(gpointer data, GCancellable *cancellable, GError **error)
{
  Input *input = data;
  g_autoptr(SeqConnection) trial = seq_connection_new_trial(input->connection, input->password);

  return seq_connection_test(trial, cancellable, error);
}

static void
test_done(gpointer self, gpointer product, const GError *error, gpointer input)
{
  g_autofree char *markup = g_markup_escape_text(error != NULL ? error->message : product, -1);

  show_outcome(self, error != NULL ? _("Could not connect") : _("Connected"), markup,
               error != NULL ? "error" : "success");
}

static const AppTask test = { test_work, test_done, g_free, input_free };

static void
test_cb(AppConnectionDialog *self)
{
  Input *input = read_input(self);

  if (input == NULL)
    return;
  show_outcome(self, _("Connecting…"), "", NULL);
  app_task_run(self, &test, input);
}

static void
edited_cb(AppConnectionDialog *self)
{
  g_autoptr(SeqConnection) connection = NULL;

  if (self->outcome == NULL)
    return;
  app_task_cancel(self, &test);
  app_dialog_set_error(APP_DIALOG(self), NULL);
  app_dialog_set_ready(APP_DIALOG(self), *gtk_editable_get_text(self->name) != '\0');
  show_outcome(self, _("Not tested"), "", NULL);
  /* A saved one stays with its server and user. */
  connection = read_connection(self, NULL);
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self->password),
                                connection != NULL && seq_connection_has_saved_password(connection)
                                    ? _("Password (Empty Keeps the Saved One)")
                                    : _("Password (Goes Into Your Keyring)"));
}

static SeqChange *
plan_add(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_add_connection(request->project, request->data, error);
}

static SeqChange *
plan_edit(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_change_connection(request->project, request->data, TRUE, cancellable, error);
}

static gpointer
save_password_work(gpointer data, GCancellable *cancellable, GError **error)
{
  Input *input = data;

  if (input->password != NULL)
    seq_connection_save_password(input->connection, input->password, cancellable, error);
  return NULL;
}

static void
enter_name(AppWindow *window, const AppRequest *request, SeqChange *change)
{
  GtkWidget *target = g_object_get_data(request->data, TARGET_KEY);

  if (target != NULL && gtk_widget_get_mapped(target))
    gtk_editable_set_text(GTK_EDITABLE(target), seq_connection_get_name(request->data));
}

static void
save_password_done(gpointer owner, gpointer result, const GError *error, gpointer input)
{
  AppConnectionDialog *self = owner;
  AppRequest *request;

  app_dialog_set_busy(APP_DIALOG(self), FALSE);
  if (error != NULL) {
    app_dialog_set_error(APP_DIALOG(self), error->message);
    return;
  }
  request = app_request_new(app_window_of(self));
  request->data = g_object_ref(((Input *)input)->connection);
  request->free_data = g_object_unref;
  request->dialog = APP_DIALOG(self);
  request->verb = _("_Save");
  request->done = enter_name;
  if (self->target != NULL)
    g_object_set_data_full(request->data, TARGET_KEY, g_object_ref(self->target), g_object_unref);
  app_window_run_change(app_window_of(self), self->is_new ? plan_add : plan_edit, request);
}

static void
confirm_cb(AppConnectionDialog *self)
{
  static const AppTask task = { save_password_work, save_password_done, NULL, input_free };
  Input *input = read_input(self);

  if (input == NULL)
    return;
  app_dialog_set_busy(APP_DIALOG(self), TRUE);
  app_task_run(self, &task, input);
}

/* `form` is NULL for a plain ODBC string. */
static void
show_form(AppConnectionDialog *self, const SeqFields *form)
{
  gboolean is_file = form != NULL && seq_fields_get(form, SEQ_FORM_SERVER) == NULL;

  for (gsize i = 0; i < G_N_ELEMENTS(form_fields); i++) {
    const char *value = form != NULL ? seq_fields_get(form, form_fields[i].key) : NULL;

    gtk_widget_set_visible(GTK_WIDGET(self->fields[i]), value != NULL);
    if (g_str_equal(form_fields[i].key, SEQ_FORM_DATABASE))
      app_entry_row_set_message(ADW_ENTRY_ROW(self->fields[i]), NULL,
                                is_file ? _("The database’s file. A relative path starts at the project.")
                                        : NULL);
    if (value != NULL && *value != '\0')
      gtk_editable_set_text(self->fields[i], value);
  }
  gtk_widget_set_visible(GTK_WIDGET(self->odbc), form == NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->password),
                         form == NULL || seq_fields_get(form, SEQ_FORM_USER) != NULL);
}

static void
type_chosen_cb(AppConnectionDialog *self)
{
  g_autoptr(SeqFields) form = get_type(self) != NULL ? seq_connection_form_make(get_type(self)) : NULL;

  show_form(self, form);
  edited_cb(self);
}

static GtkEditable *
add_row(AppConnectionDialog *self, AdwPreferencesGroup *group, gpointer row)
{
  g_signal_connect_object(row, "changed", G_CALLBACK(edited_cb), self, G_CONNECT_SWAPPED);
  adw_preferences_group_add(group, row);
  return row;
}

static void
add_type(AppConnectionDialog *self, AdwPreferencesGroup *group, const SeqFields *form)
{
  g_autoptr(GPtrArray) labels = g_ptr_array_new_null_terminated(8, NULL, TRUE);
  guint chosen = g_strv_length(self->types);

  for (guint i = 0; self->types[i] != NULL; i++) {
    g_ptr_array_add(labels, (gpointer)seq_connection_form_get_title(self->types[i]));
    if (form != NULL && g_str_equal(self->types[i], seq_fields_get(form, SEQ_FORM_TYPE)))
      chosen = i;
  }
  g_ptr_array_add(labels, _("ODBC string"));
  self->type = app_combo_row_new(_("Type"), (const char *const *)labels->pdata, chosen);
  g_signal_connect_swapped(self->type, "notify::selected", G_CALLBACK(type_chosen_cb), self);
  adw_preferences_group_add(group, GTK_WIDGET(self->type));
}

static void
add_address(AppConnectionDialog *self, SeqConnection *old)
{
  AdwPreferencesGroup *group = app_dialog_add_group(APP_DIALOG(self), NULL);
  const char *odbc = old != NULL ? seq_connection_get_odbc(old) : NULL;
  g_autoptr(SeqFields) form =
      odbc != NULL ? seq_connection_form_from_odbc(odbc) : seq_connection_form_make(self->types[0]);
  g_autofree char *timeout =
      seq_number_format(old != NULL ? seq_connection_get_timeout(old) : SEQ_TIMEOUT_DEFAULT);
  add_type(self, group, form);
  for (gsize i = 0; i < G_N_ELEMENTS(form_fields); i++)
    self->fields[i] = add_row(self, group, app_entry_row_new(_(form_fields[i].title), NULL));
  self->odbc = add_row(self, group, app_entry_row_new(_("ODBC String"), odbc));
  self->password = add_row(self, group, g_object_new(ADW_TYPE_PASSWORD_ENTRY_ROW, NULL));
  app_set_accessible_name(gtk_editable_get_delegate(self->password), _("Password"));
  self->timeout = add_row(self, group, app_entry_row_new(_("Time-Out in Seconds"), timeout));
  show_form(self, form);
}

static void
add_test(AppConnectionDialog *self)
{
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", _("_Test"), "use-underline", TRUE, "valign",
                                   GTK_ALIGN_CENTER, NULL);

  self->outcome = g_object_new(ADW_TYPE_ACTION_ROW, "title", _("Not tested"), NULL);
  adw_action_row_add_suffix(self->outcome, button);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(test_cb), self);
  adw_preferences_group_add(app_dialog_add_group(APP_DIALOG(self), NULL), GTK_WIDGET(self->outcome));
}

static AppConnectionDialog *
open_dialog(GtkWidget *parent, SeqConnection *old, const char *broken_name)
{
  AppWindow *window = app_window_of(parent);
  AppConnectionDialog *self = g_object_new(app_connection_dialog_get_type(), NULL);
  const char *name = old != NULL ? seq_connection_get_name(old) : broken_name;
  gboolean global = old != NULL && !g_str_equal(seq_connection_get_root(old),
                                                seq_project_get_root(app_window_get_project(window)));
  g_autofree char *title =
      name != NULL ? g_strdup_printf(_("Edit Connection “%s”"), name) : g_strdup(_("New Connection"));
  AdwPreferencesGroup *group;

  self->is_new = name == NULL;
  app_dialog_setup(APP_DIALOG(self), parent, title, self->is_new ? _("_Add") : _("_Save"));
  group = app_dialog_add_group(APP_DIALOG(self), NULL);
  self->name = add_row(self, group, app_entry_row_new(_("Name"), name));
  self->scope =
      app_combo_row_new(_("Scope"), (const char *[]){ _("This project"), _("Global"), NULL }, global);
  adw_preferences_group_add(group, GTK_WIDGET(self->scope));
  gtk_widget_set_visible(GTK_WIDGET(group), self->is_new);
  add_address(self, old);
  add_test(self);
  edited_cb(self);
  app_dialog_present(APP_DIALOG(self), self->is_new ? GTK_WIDGET(self->name) : GTK_WIDGET(self->type));
  return self;
}

void
app_connection_dialog_open(AppWindow *window, SeqConnection *old, const char *broken_name)
{
  open_dialog(GTK_WIDGET(window), old, broken_name);
}

static void
new_clicked_cb(GtkEditable *target)
{
  open_dialog(GTK_WIDGET(target), NULL, NULL)->target = target;
}

GtkWidget *
app_connection_button_new(GtkEditable *target)
{
  GtkWidget *button = app_icon_button_new("list-add-symbolic", _("New Connection"));

  gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(new_clicked_cb), target);
  return button;
}

static void
app_connection_dialog_finalize(GObject *object)
{
  g_strfreev(APP_CONNECTION_DIALOG(object)->types);
  G_OBJECT_CLASS(app_connection_dialog_parent_class)->finalize(object);
}

static void
app_connection_dialog_class_init(AppConnectionDialogClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = app_connection_dialog_finalize;
}

static void
app_connection_dialog_init(AppConnectionDialog *self)
{
  self->types = seq_connection_form_dup_types();
  g_signal_connect(self, "confirm", G_CALLBACK(confirm_cb), NULL);
}
