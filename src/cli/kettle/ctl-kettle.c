/* What only the steps of Pentaho and Hop have. The usual commands create, change and remove them. */
#include <glib/gi18n.h>

#include "cli/ctl-apply.h"
#include "cli/ctl-output.h"

static const char *const form_keys[] = { SEQ_FORM_TYPE,     SEQ_FORM_SERVER, SEQ_FORM_PORT,
                                         SEQ_FORM_DATABASE, SEQ_FORM_USER,   NULL };

static SeqDocument *
load(SeqProject *project, const char *path, GError **error)
{
  g_autoptr(SeqDocument) document = project != NULL ? seq_project_load_document(project, path, error) : NULL;

  if (document == NULL || seq_kettle_is_format(seq_document_get_format(document)))
    return g_steal_pointer(&document);
  g_set_error(error, SEQ_ERROR, SEQ_ERROR_WRONG_FORMAT, _("%s is no Pentaho or Hop file"), path);
  return NULL;
}

static gboolean
run_show(CtlCall *call, GError **error)
{
  SeqProject *project = NULL;
  g_autoptr(SeqSequence) sequence = ctl_call_find(call, call->arguments[0], &project, error);
  g_autoptr(SeqDocument) document =
      sequence != NULL ? load(project, seq_sequence_get_path(sequence), error) : NULL;
  g_autoptr(SeqFields) facts = NULL;

  if (document == NULL)
    return FALSE;
  facts = seq_kettle_describe(sequence, seq_document_get_sequences(document));
  for (guint i = 0; i < seq_fields_get_count(facts); i++) {
    const char *title = seq_fields_get_key(facts, i);
    g_auto(GStrv) lines = g_strsplit(seq_fields_get(facts, title), "\n", -1);

    ctl_print("%s: %s", title, lines[0] != NULL ? lines[0] : "");
    for (guint line = 1; line < g_strv_length(lines); line++)
      ctl_print("  %s", lines[line]);
  }
  for (guint i = 0; i < seq_sequence_get_problem_count(sequence); i++)
    ctl_print(_("Problem: %s"), seq_sequence_get_problem(sequence, i, NULL));
  return TRUE;
}

static const char *const columns[] = { SEQ_FIELD_NAME,    "product",     SEQ_FORM_SERVER, SEQ_FORM_PORT,
                                       SEQ_FORM_DATABASE, SEQ_FORM_USER, SEQ_FIELD_FILE,  NULL };

static void
print_json(GPtrArray *connections)
{
  g_autoptr(JsonBuilder) json = json_builder_new();

  json_builder_begin_object(json);
  json_builder_set_member_name(json, "connections");
  json_builder_begin_array(json);
  for (guint i = 0; i < connections->len; i++) {
    json_builder_begin_object(json);
    for (const char *const *key = columns; *key != NULL; key++)
      ctl_json_add_text(json, *key, seq_fields_get(g_ptr_array_index(connections, i), *key));
    json_builder_end_object(json);
  }
  json_builder_end_array(json);
  json_builder_end_object(json);
  ctl_print_json(json);
}

static void
print_table(GPtrArray *connections)
{
  const char *header[] = { _("NAME"),     _("PRODUCT"), _("SERVER"), _("PORT"),
                           _("DATABASE"), _("USER"),    _("FILE"),   NULL };
  g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);

  g_ptr_array_add(rows, g_strdupv((GStrv)header));
  for (guint i = 0; i < connections->len; i++) {
    const SeqFields *fields = g_ptr_array_index(connections, i);
    g_autoptr(GStrvBuilder) row = g_strv_builder_new();

    for (const char *const *key = columns; *key != NULL; key++)
      g_strv_builder_add(row, seq_fields_is_filled(fields, *key) ? seq_fields_get(fields, *key) : "-");
    g_ptr_array_add(rows, g_strv_builder_end(row));
  }
  ctl_print_table(rows, "lllllll");
}

static gboolean
run_connections(CtlCall *call, GError **error)
{
  const char *path = call->arguments[0];
  g_autoptr(SeqDocument) document = load(ctl_call_get_project(call, path, error), path, error);
  g_autoptr(GPtrArray) connections = g_ptr_array_new_with_free_func((GDestroyNotify)seq_fields_free);
  g_auto(GStrv) names = NULL;

  if (document == NULL)
    return FALSE;
  names = seq_kettle_dup_connection_names(document);
  for (guint i = 0; names[i] != NULL; i++) {
    g_autoptr(GError) cause = NULL;
    SeqFields *fields = seq_kettle_dup_connection(document, names[i], &cause);

    if (fields != NULL)
      g_ptr_array_add(connections, fields);
    else
      ctl_tell("%s", cause->message);
  }
  if (ctl_call_has(call, "json"))
    print_json(connections);
  else
    print_table(connections);
  return TRUE;
}

static SeqChange *
plan_connection(CtlCall *call, GError **error)
{
  SeqProject *project = ctl_call_get_project(call, call->arguments[0], error);
  g_autoptr(SeqFields) fields = seq_fields_new();

  if (project == NULL)
    return NULL;
  for (const char *const *key = form_keys; *key != NULL; key++)
    seq_fields_set(fields, *key, ctl_call_get(call, *key));
  return seq_project_plan_step_connection(project, call->arguments[0], call->arguments[1], fields,
                                          ctl_call_has(call, "new"), NULL, error);
}

static gboolean
run_connection(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_connection, NULL, error);
}

static const CtlOption connection_options[] = {
  { "new", 0, NULL, N_("Add the connection") },
  { SEQ_FORM_TYPE, 0, "TYPE",
    N_("For a new one: postgresql, mariadb, sqlite, oracle, sqlserver or snowflake") },
  { SEQ_FORM_SERVER, 0, "HOST", N_("The database's host") },
  { SEQ_FORM_PORT, 0, "PORT", N_("Its port") },
  { SEQ_FORM_DATABASE, 0, "NAME", N_("The database, or SQLite's file") },
  { SEQ_FORM_USER, 0, "NAME", N_("The user to log in as") },
  { NULL },
};

const CtlCommand ctl_kettle_commands[] = {
  { "step show", "REF", 1, 1, 0, N_("Explain a Pentaho or Hop step: variables, rows left, shared counter"),
    "seqctl step show 'load.ktr#Add sequence'", NULL, run_show },
  { "step connections", "FILE", 1, 1, CTL_REPORTS,
    N_("List the connections that a Pentaho or Hop file can name"), "seqctl step connections load.hpl", NULL,
    run_connections },
  { "step connection", "FILE NAME", 2, 2, CTL_CHANGES,
    N_("Add or change a connection of a Pentaho or Hop file"),
    "seqctl step connection load.ktr shop --new --type postgresql --server db --database shop\n"
    "seqctl step connection load.ktr shop --port 5433",
    connection_options, run_connection },
  { NULL },
};
