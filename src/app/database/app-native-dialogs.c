/* Changing a database's own sequences. A request's data is the connection. */
#include "app/database/app-database.h"
#include "app/database/app-plan-dialog.h"

#define CONNECTION_KEY "app-connection"

static const char *
get(const AppRequest *request, const char *key)
{
  return seq_fields_get(request->fields, key);
}

static AppPlanDialog *
new_dialog(GtkWidget *parent, const char *title, const char *verb, AppPlanFunc plan,
           SeqConnection *connection, const SeqNativeSequence *native)
{
  AppPlanDialog *dialog = app_plan_dialog_new(parent, title, verb, plan, connection);
  g_autofree char *object = native != NULL ? seq_sql_name_escape(native->name) : NULL;

  g_object_set_data(G_OBJECT(dialog), CONNECTION_KEY, connection);
  app_plan_dialog_set(dialog, SEQ_FIELD_SCHEMA, native != NULL ? native->schema : NULL);
  app_plan_dialog_set(dialog, SEQ_FIELD_OBJECT, object);
  return dialog;
}

static SeqConnection *
find_source(gpointer dialog, char **out_schema, char **out_table, GError **error)
{
  *out_schema = g_strdup(app_plan_dialog_get(dialog, SEQ_FIELD_SCHEMA));
  *out_table = g_strdup(app_plan_dialog_get(dialog, SEQ_FIELD_TABLE));
  return g_object_ref(g_object_get_data(dialog, CONNECTION_KEY));
}

static void
add_picked(AppPlanDialog *dialog, const char *key, const char *title, const char *text, AppNameKind kind)
{
  AdwEntryRow *row = app_plan_dialog_add_entry(dialog, key, title, text, kind != APP_NAME_SCHEMA);

  adw_entry_row_add_suffix(row, app_name_picker_new(kind, GTK_EDITABLE(row), find_source, dialog));
}

static SeqChange *
plan_create(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_create_native(request->project, request->data, request->fields, cancellable, error);
}

static void
cycle_cb(AppPlanDialog *dialog, GParamSpec *property, GtkSwitch *cycle)
{
  app_plan_dialog_set(dialog, SEQ_FIELD_CYCLE, gtk_switch_get_active(cycle) ? "true" : NULL);
}

void
app_native_create(GtkWidget *parent, SeqConnection *connection, const char *schema)
{
  AppPlanDialog *dialog =
      new_dialog(parent, _("New Database Sequence"), _("C_reate"), plan_create, connection, NULL);
  GtkSwitch *cycle;

  app_plan_dialog_add_entry(dialog, SEQ_FIELD_OBJECT, _("Name"), NULL, TRUE);
  add_picked(dialog, SEQ_FIELD_SCHEMA, _("Schema (Optional)"), schema, APP_NAME_SCHEMA);
  app_plan_dialog_add_entry(dialog, SEQ_FIELD_START, _("Start"), "1", FALSE);
  app_plan_dialog_add_entry(dialog, SEQ_FIELD_STEP, _("Increment"), "1", FALSE);
  app_plan_dialog_add_entry(dialog, SEQ_FIELD_MIN, _("Minimum (Optional)"), NULL, FALSE);
  app_plan_dialog_add_entry(dialog, SEQ_FIELD_MAX, _("Maximum (Optional)"), NULL, FALSE);
  app_plan_dialog_add_entry(dialog, SEQ_FIELD_CACHED, _("Cached"), "1", FALSE);
  app_plan_dialog_add_row(dialog,
                          app_switch_row_new(_("Cycle"), _("Repeats its numbers when it runs out"), &cycle));
  g_signal_connect_swapped(cycle, "notify::active", G_CALLBACK(cycle_cb), dialog);
  app_plan_dialog_present(dialog);
}

static SeqChange *
plan_reset(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_reset_native(request->project, request->data, get(request, SEQ_FIELD_SCHEMA),
                                       get(request, SEQ_FIELD_OBJECT), get(request, "to"), cancellable,
                                       error);
}

void
app_native_reset(GtkWidget *parent, SeqConnection *connection, const SeqNativeSequence *native)
{
  g_autofree char *title = g_strdup_printf(_("Reset “%s”"), native->name);
  g_autofree char *start = seq_number_format(native->start);
  AppPlanDialog *dialog = new_dialog(parent, title, _("_Reset"), plan_reset, connection, native);

  app_plan_dialog_add_entry(dialog, "to", _("Next Value"), start, TRUE);
  app_plan_dialog_present(dialog);
}

static SeqChange *
plan_default(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = seq_sql_name_escape(get(request, SEQ_FIELD_COLUMN));
  g_autofree char *column = g_strjoin(".", get(request, SEQ_FIELD_TABLE), name, NULL);

  return seq_project_plan_make_default(request->project, request->data, get(request, SEQ_FIELD_SCHEMA),
                                       get(request, SEQ_FIELD_OBJECT), column, cancellable, error);
}

void
app_native_make_default(GtkWidget *parent, SeqConnection *connection, const SeqNativeSequence *native)
{
  AppPlanDialog *dialog =
      new_dialog(parent, _("Make Column Default"), _("_Apply"), plan_default, connection, native);

  add_picked(dialog, SEQ_FIELD_TABLE, _("Table"), NULL, APP_NAME_TABLE);
  add_picked(dialog, SEQ_FIELD_COLUMN, _("Column"), NULL, APP_NAME_COLUMN);
  app_plan_dialog_present(dialog);
}

static SeqChange *
plan_define(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  g_autofree char *path =
      seq_project_suggest_shared_path(request->project, NULL, get(request, SEQ_FIELD_NAME), ".sequence");

  return seq_project_plan_create(request->project, path, request->fields, NULL, cancellable, error);
}

void
app_native_define(GtkWidget *parent, SeqConnection *connection, const SeqNativeSequence *native)
{
  AppPlanDialog *dialog =
      new_dialog(parent, _("Use in Project"), _("C_reate"), plan_define, connection, native);

  app_plan_dialog_set(dialog, SEQ_FIELD_KIND, SEQ_KIND_NATIVE);
  app_plan_dialog_set(dialog, SEQ_FIELD_CONNECTION, seq_connection_get_name(connection));
  app_plan_dialog_add_entry(dialog, SEQ_FIELD_NAME, _("Name"), native->name, TRUE);
  app_plan_dialog_present(dialog);
}

static void
review(GtkWidget *parent, AppPlanFunc plan, SeqConnection *connection, char *text, const char *verb)
{
  AppRequest *request = app_request_new(app_window_of(parent));

  request->data = g_object_ref(connection);
  request->free_data = g_object_unref;
  request->text = text;
  request->verb = verb;
  request->preview = TRUE;
  app_window_run_change(app_window_of(parent), plan, request);
}

static SeqChange *
plan_drop(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_drop_native(request->project, request->data, NULL, request->text, cancellable,
                                      error);
}

void
app_native_drop(GtkWidget *parent, SeqConnection *connection, const SeqNativeSequence *native)
{
  review(parent, plan_drop, connection, seq_sql_name_join(native->schema, native->name), _("_Drop"));
}

static SeqChange *
plan_catch_up(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_catch_up_schema(request->project, request->data, request->text, cancellable, error);
}

void
app_native_catch_up(GtkWidget *parent, SeqConnection *connection, const char *schema)
{
  review(parent, plan_catch_up, connection, g_strdup(schema), _("Catch _Up"));
}
