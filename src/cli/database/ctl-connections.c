#include "cli/database/ctl-database.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/ctl-apply.h"
#include "cli/ctl-output.h"

static const char *const form_options[] = {
  SEQ_FORM_TYPE, SEQ_FORM_SERVER, SEQ_FORM_PORT, SEQ_FORM_DATABASE, SEQ_FORM_USER, NULL,
};

/* `old` (nullable) is the string that the options change. */
static char *
dup_odbc(CtlCall *call, const char *old, GError **error)
{
  g_autoptr(SeqFields) given = ctl_call_dup_fields(call, form_options);
  g_autoptr(SeqFields) form = NULL;

  if (seq_fields_get_count(given) == 0 && (ctl_call_has(call, "odbc") || old != NULL))
    return g_strdup(ctl_call_has(call, "odbc") ? ctl_call_get(call, "odbc") : old);
  if (ctl_call_has(call, "odbc")) {
    ctl_fail_usage(error, _("--%s and --%s exclude each other"), "odbc", seq_fields_get_key(given, 0));
    return NULL;
  }
  if (ctl_call_has(call, SEQ_FORM_TYPE))
    return seq_connection_form_to_odbc(given, error);
  if (old == NULL || (form = seq_connection_form_from_odbc(old)) == NULL) {
    ctl_fail_usage(error, _("“%s” needs %s"), call->command->name, "--odbc or --type");
    return NULL;
  }
  seq_fields_update(form, given);
  return seq_connection_form_to_odbc(form, error);
}

static SeqChange *
plan_save(CtlCall *call, SeqProject *project, const char *root, SeqConnection *old, gboolean is_new,
          GError **error)
{
  g_autofree char *odbc = dup_odbc(call, old != NULL ? seq_connection_get_odbc(old) : NULL, error);
  guint timeout = old != NULL ? seq_connection_get_timeout(old) : SEQ_TIMEOUT_DEFAULT;
  g_autoptr(SeqConnection) connection = NULL;

  if (odbc == NULL || (ctl_call_has(call, "timeout") &&
                       !seq_connection_parse_timeout(ctl_call_get(call, "timeout"), &timeout, error)))
    return NULL;
  connection = seq_connection_new(call->arguments[0], root, odbc, timeout, error);
  if (connection == NULL)
    return NULL;
  if (is_new)
    return seq_project_plan_add_connection(project, connection, error);
  return seq_project_plan_change_connection(
      project, connection, ctl_call_has(call, "odbc") || ctl_call_has(call, SEQ_FORM_TYPE), NULL, error);
}

static SeqChange *
plan_add(CtlCall *call, GError **error)
{
  SeqProject *project = ctl_call_get_project(call, NULL, error);
  g_autofree char *global = ctl_call_has(call, "global") ? seq_project_dup_global_folder() : NULL;

  if (project == NULL)
    return NULL;
  return plan_save(call, project, global != NULL ? global : seq_project_get_root(project), NULL, TRUE, error);
}

gboolean
ctl_run_db_add(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_add, NULL, error);
}

static SeqChange *
plan_set(CtlCall *call, GError **error)
{
  SeqProject *project = ctl_call_get_project(call, NULL, error);
  g_autoptr(SeqConnection) old = NULL;
  g_autoptr(GError) cause = NULL;

  if (project == NULL)
    return NULL;
  old = seq_project_load_connection(project, call->arguments[0], &cause);
  /* A string that is refused can be replaced. */
  if (old == NULL && !(g_error_matches(cause, SEQ_ERROR, SEQ_ERROR_INVALID) && ctl_call_has(call, "odbc"))) {
    g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
  }
  return plan_save(call, project, old != NULL ? seq_connection_get_root(old) : seq_project_get_root(project),
                   old, FALSE, error);
}

gboolean
ctl_run_db_set(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_set, NULL, error);
}

static SeqChange *
plan_remove(CtlCall *call, GError **error)
{
  SeqProject *project = ctl_call_get_project(call, NULL, error);

  return project != NULL ? seq_project_plan_remove_connection(project, call->arguments[0], NULL, error)
                         : NULL;
}

gboolean
ctl_run_db_remove(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_remove, NULL, error);
}

static SeqChange *
plan_import(CtlCall *call, GError **error)
{
  g_autofree char *path = ctl_call_dup_path(call, call->arguments[0]);
  SeqProject *project = ctl_call_get_project(call, path, error);

  return project != NULL ? seq_project_plan_import_connections(project, path, error) : NULL;
}

gboolean
ctl_run_db_import(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_import, NULL, error);
}

static void
report_connection(SeqProject *project, const char *name, JsonBuilder *json, GPtrArray *rows)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(SeqConnection) connection = seq_project_load_connection(project, name, &error);
  gboolean trusted = connection != NULL && seq_connection_is_trusted(connection);
  gboolean global =
      connection != NULL && !g_str_equal(seq_connection_get_root(connection), seq_project_get_root(project));
  const char *odbc = connection != NULL ? seq_connection_get_odbc(connection) : NULL;
  const char *row[] = { name, global ? _("global") : _("project"), trusted ? _("yes") : _("no"),
                        odbc != NULL ? odbc : error->message, NULL };

  g_ptr_array_add(rows, g_strdupv((char **)row));
  json_builder_begin_object(json);
  ctl_json_add_text(json, "name", name);
  ctl_json_add_text(json, "odbc", odbc);
  ctl_json_add_flag(json, "global", global);
  ctl_json_add_flag(json, "trusted", trusted);
  ctl_json_add_text(json, "problem", error != NULL ? error->message : NULL);
  json_builder_end_object(json);
}

gboolean
ctl_run_db_connections(CtlCall *call, GError **error)
{
  SeqProject *project = ctl_call_get_project(call, NULL, error);
  g_auto(GStrv) names = project != NULL ? seq_project_dup_connection_names(project, error) : NULL;
  g_auto(CtlReport) report = { 0 };

  if (names == NULL)
    return FALSE;
  ctl_report_begin(&report, "connections",
                   (const char *[]){ _("NAME"), _("SCOPE"), _("TRUSTED"), "ODBC", NULL });
  for (char **name = names; *name != NULL; name++)
    report_connection(project, *name, report.json, report.rows);
  ctl_report_print(&report, call, "llll", _("There are no connections. Add one with “seqctl db add”."));
  return TRUE;
}

static char *
read_password(void)
{
  char line[4096] = "";
  const char *typed = isatty(STDIN_FILENO) ? getpass(_("Password: ")) : fgets(line, sizeof line, stdin);

  return typed != NULL ? g_strndup(typed, strcspn(typed, "\r\n")) : g_strdup("");
}

gboolean
ctl_run_db_password(CtlCall *call, GError **error)
{
  SeqProject *project;
  g_autoptr(SeqConnection) connection = ctl_call_find_connection(call, &project, error);
  g_autofree char *summary = connection != NULL ? seq_connection_dup_summary(connection) : NULL;
  g_autofree char *password = NULL;

  if (connection == NULL)
    return FALSE;
  if (!ctl_call_has(call, "forget")) {
    ctl_tell(_("The password goes only to %s."), summary);
    if (*(password = read_password()) == '\0')
      return ctl_fail_usage(error, _("No password was given"));
  }
  return seq_connection_save_password(connection, password, NULL, error);
}

gboolean
ctl_run_db_test(CtlCall *call, GError **error)
{
  SeqProject *project;
  g_autoptr(SeqConnection) connection = ctl_call_find_connection(call, &project, error);
  g_autofree char *product = connection != NULL ? seq_connection_test(connection, NULL, error) : NULL;

  if (product != NULL)
    ctl_print("%s", product);
  return product != NULL;
}

/* With the project's sequences that use it, for their filters. */
static void
add_connection(SeqConnection *connection, SeqIndex *index, GPtrArray *connections, GPtrArray *sequences)
{
  GPtrArray *all = seq_index_get_sequences(index);

  for (guint i = 0; i < all->len; i++) {
    g_autoptr(SeqConnection) used = seq_sequence_dup_connection(all->pdata[i]);

    if (used != NULL && seq_sequence_is_shared(all->pdata[i]) &&
        g_str_equal(seq_connection_get_name(used), seq_connection_get_name(connection)))
      g_ptr_array_add(sequences, g_object_ref(all->pdata[i]));
  }
  g_ptr_array_add(connections, connection);
}

static gboolean
add_named(CtlCall *call, SeqProject *project, SeqIndex *index, GPtrArray *connections, GPtrArray *sequences,
          GError **error)
{
  for (const char *const *word = call->arguments; *word != NULL; word++) {
    g_autoptr(GError) cause = NULL;
    SeqConnection *connection = seq_project_find_connection(project, *word, &cause);
    g_autofree char *path = seq_ref_dup_path(*word);
    SeqProject *owner;
    SeqSequence *sequence;

    if (connection != NULL) {
      add_connection(connection, index, connections, sequences);
    } else if ((sequence = ctl_call_find(call, *word, &owner, path != NULL ? error : NULL)) != NULL) {
      g_ptr_array_add(sequences, sequence);
    } else {
      if (path == NULL)
        g_propagate_error(error, g_steal_pointer(&cause));
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
add_all(SeqProject *project, SeqIndex *index, GPtrArray *connections, GPtrArray *sequences, GError **error)
{
  g_auto(GStrv) names = seq_project_dup_connection_names(project, error);

  for (char **name = names; name != NULL && *name != NULL; name++) {
    SeqConnection *connection = seq_project_load_connection(project, *name, error);

    if (connection == NULL)
      return FALSE;
    g_ptr_array_add(connections, connection);
  }
  g_ptr_array_extend(sequences, seq_index_get_sequences(index), (GCopyFunc)(GCallback)g_object_ref, NULL);
  return names != NULL;
}

static SeqChange *
plan_trust(CtlCall *call, GError **error)
{
  SeqProject *project = ctl_call_get_project(call, NULL, error);
  g_autoptr(SeqIndex) index = project != NULL ? seq_project_scan(project, NULL, error) : NULL;
  g_autoptr(GPtrArray) connections = g_ptr_array_new_with_free_func(g_object_unref);
  g_autoptr(GPtrArray) sequences = g_ptr_array_new_with_free_func(g_object_unref);

  if (index == NULL ||
      !(call->argument_count > 0 ? add_named(call, project, index, connections, sequences, error)
                                 : add_all(project, index, connections, sequences, error)))
    return NULL;
  return seq_project_plan_trust(project, connections, sequences, error);
}

gboolean
ctl_run_db_trust(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_trust, NULL, error);
}
