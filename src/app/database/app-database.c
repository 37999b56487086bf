#include "app/database/app-database.h"

static gboolean
is_remote(SeqSequence *sequence)
{
  g_autoptr(SeqConnection) connection = seq_sequence_dup_connection(sequence);

  return connection != NULL;
}

static gboolean
can_connect(AppWindow *window)
{
  return app_window_selects_any(window, is_remote);
}

static void
connect_selected(AppWindow *window)
{
  app_connect_sequences(window, app_window_get_selection(window), NULL, NULL);
}

static void
connect_listed(AppWindow *window)
{
  g_autoptr(GPtrArray) listed = app_window_dup_listed(window);

  app_connect_sequences(window, listed, NULL, NULL);
}

static gboolean
can_convert(AppWindow *window)
{
  return app_window_has_one_selected(window) && seq_sequence_is_shared(app_window_get_selected(window));
}

static gboolean
has_one_position(AppWindow *window)
{
  return app_window_has_one_selected(window) &&
         seq_sequence_get_store_key(app_window_get_selected(window)) != NULL;
}

static void
review(AppWindow *window, AppPlanFunc plan, char *text, const char *verb)
{
  AppRequest *request = app_request_new(window);

  request->text = text;
  request->verb = verb;
  request->preview = TRUE;
  app_window_run_change(window, plan, request);
}

static SeqChange *
plan_catch_up(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqIndex) index = seq_project_scan(request->project, cancellable, error);

  return index != NULL
             ? seq_project_plan_catch_up(request->project, seq_index_get_sequences(index), cancellable, error)
             : NULL;
}

static void
catch_up_all(AppWindow *window)
{
  review(window, plan_catch_up, NULL, _("Catch _Up"));
}

static SeqChange *
plan_forget(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_forget_key_column(request->project, request->sequences->pdata[0], error);
}

static void
forget_key_column(AppWindow *window)
{
  app_window_run_change(window, plan_forget, app_request_new(window));
}

static gboolean
has_key_column(AppWindow *window)
{
  g_autoptr(SeqFields) column =
      has_one_position(window)
          ? seq_project_dup_key_column(app_window_get_project(window), app_window_get_selected(window), NULL)
          : NULL;

  return column != NULL && seq_fields_get_count(column) > 0;
}

static void
new_connection(AppWindow *window)
{
  app_connection_dialog_open(window, NULL, NULL);
}

static gboolean
has_graph(AppWindow *window)
{
  return app_window_has_job(window) && seq_document_can_link(app_window_get_job(window));
}

static SeqChange *
plan_import(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_import_connections(request->project, request->text, error);
}

static void
import_connections(AppWindow *window)
{
  review(window, plan_import, g_strdup(seq_document_get_path(app_window_get_job(window))), _("_Import"));
}

static gboolean
has_contexts(AppWindow *window)
{
  return app_setup_get(window) != NULL && app_setup_get(window)->contexts[0] != NULL;
}

static void
show_values(AppWindow *window)
{
  app_window_open_entry(window, APP_VALUES_ENTRY);
}

static void
new_context(AppWindow *window)
{
  app_context_dialog_open(window, NULL);
}

static gboolean
is_in_context(AppWindow *window)
{
  g_autofree char *context = seq_project_dup_context(app_window_get_project(window));

  return context != NULL;
}

static void
edit_context(AppWindow *window)
{
  g_autofree char *context = seq_project_dup_context(app_window_get_project(window));

  app_context_dialog_open(window, context);
}

static SeqChange *
plan_remove_context(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_change_context(request->project, request->text, NULL, error);
}

static void
remove_context(AppWindow *window)
{
  review(window, plan_remove_context, seq_project_dup_context(app_window_get_project(window)), _("_Remove"));
}

static gboolean
mark_sequence(AppWindow *window, SeqSequence *sequence, AppMark *out_mark)
{
  const AppSetup *setup = app_setup_get(window);

  if (setup == NULL || setup->global->len == 0 || !seq_sequence_is_shared(sequence) ||
      seq_sequence_is_global(sequence) ||
      seq_sequences_find_namesake(setup->global, seq_sequence_get_name(sequence)) == NULL)
    return FALSE;
  *out_mark =
      (AppMark){ SEQ_STANDING_WARNING, _("hides a global one"),
                 _("You have a global sequence of this name. In this project the name means this one.") };
  return TRUE;
}

/* clang-format off */
static const AppAction actions[] = {
  { "connect", N_("C_onnect"), N_("Ask the database for the next value"), NULL,
    APP_IN_ROW_MENU | APP_IN_INSPECTOR | APP_IN_BATCH | APP_HIDE_IF_DISABLED | APP_BEGINS_SECTION, can_connect, connect_selected },
  { "catch-up", N_("Catch _Up…"), N_("Move past the keys in a column"), NULL,
    APP_IN_ROW_MENU, has_one_position, app_key_column_dialog_open },
  { "forget-key-column", N_("Forget Key Column"), N_("Leave it out of Catch Up All"), NULL,
    APP_IN_ROW_MENU | APP_HIDE_IF_DISABLED, has_key_column, forget_key_column },
  { "convert", N_("Con_vert…"), N_("Keep the position somewhere else, and go on from it"), NULL,
    APP_IN_ROW_MENU | APP_HIDE_IF_DISABLED, can_convert, app_convert_dialog_open },
  { "connect-all", N_("Connect to _Databases"), N_("Ask for the next values of all that is listed"), NULL,
    APP_IN_MAIN_MENU | APP_BEGINS_SECTION, NULL, connect_listed },
  { "catch-up-all", N_("Catch _Up All…"), N_("Move every sequence past its key column"), NULL,
    APP_IN_MAIN_MENU, NULL, catch_up_all },
  { "new-connection", N_("New _Connection…"), N_("Add a database"), NULL,
    APP_IN_NEW_MENU | APP_BEGINS_SECTION, NULL, new_connection },
  { "import-connections", N_("_Import Connections…"), N_("Add this graph’s JDBC connections"), NULL,
    APP_IN_NEW_MENU | APP_HIDE_IF_DISABLED, has_graph, import_connections },
  { "new-context", N_("New Conte_xt…"), N_("Add a context, such as test or production"), NULL,
    APP_IN_NEW_MENU, NULL, new_context },
  { "edit-context", N_("_Edit Context…"), NULL, NULL, 0, is_in_context, edit_context },
  { "remove-context", N_("_Remove Context…"), NULL, NULL, 0, is_in_context, remove_context },
  { "values", N_("_Values in Every Context"), NULL, NULL, 0, has_contexts, show_values },
  { NULL },
};
/* clang-format on */

static const AppInspectorSection sections[] = {
  { 50, app_database_section_new, app_database_section_update },
  { 0 },
};

const AppFeature app_database_feature = {
  .actions = actions,
  .sections = sections,
  .forms = app_database_forms,
  .open_project = app_setup_start,
  .mark_sequence = mark_sequence,
  .may_connect = app_may_connect,
};
