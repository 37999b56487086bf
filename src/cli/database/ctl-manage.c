/* A database's own sequences. */
#include "cli/database/ctl-database.h"

#include <glib/gi18n-lib.h>

#include "cli/ctl-apply.h"

/* The connection and the schema of a command, as the context maps them. */
typedef struct {
  SeqProject *project;
  SeqConnection *connection;
  char *schema;
  char *object; /* without its schema */
} Target;

static void
target_clear(Target *target)
{
  g_clear_object(&target->connection);
  g_free(target->schema);
  g_free(target->object);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Target, target_clear)

static gboolean
find_target(CtlCall *call, Target *target, GError **error)
{
  g_autofree char *schema = NULL;
  g_autofree char *name = NULL;

  if ((target->connection = ctl_call_find_connection(call, &target->project, error)) == NULL)
    return FALSE;
  if (call->argument_count == 1)
    schema = g_strdup(ctl_call_get(call, "schema"));
  else if (seq_sql_name_resolve(ctl_call_get(call, "schema"), call->arguments[1], &schema, &name, error))
    target->object = seq_sql_name_escape(name);
  else
    return FALSE;
  target->schema = seq_project_map_schema(target->project, schema, error);
  return target->schema != NULL;
}

gboolean
ctl_run_db_schemas(CtlCall *call, GError **error)
{
  SeqProject *project;
  g_autoptr(SeqConnection) connection = ctl_call_find_connection(call, &project, error);
  g_auto(GStrv) schemas = connection != NULL ? seq_connection_list_schemas(connection, NULL, error) : NULL;
  g_auto(CtlReport) report = { 0 };

  if (schemas == NULL)
    return FALSE;
  ctl_report_begin(&report, "schemas", (const char *[]){ _("SCHEMA"), NULL });
  for (char **schema = schemas; *schema != NULL; schema++) {
    json_builder_add_string_value(report.json, *schema);
    g_ptr_array_add(report.rows, g_strdupv((char *[]){ *schema, NULL }));
  }
  ctl_report_print(&report, call, "l", _("No schemas were found."));
  return TRUE;
}

static void
add_json(JsonBuilder *json, const SeqNativeSequence *sequence)
{
  g_autofree char *next = sequence->known ? seq_number_format(sequence->next) : NULL;

  json_builder_begin_object(json);
  ctl_json_add_text(json, "schema", sequence->schema);
  ctl_json_add_text(json, "name", sequence->name);
  ctl_json_add_text(json, "next", next);
  ctl_json_add_number(json, "increment", sequence->increment);
  ctl_json_add_number(json, "start", sequence->start);
  ctl_json_add_number(json, "min", sequence->min);
  ctl_json_add_number(json, "max", sequence->max);
  ctl_json_add_number(json, "cache", sequence->cache);
  ctl_json_add_flag(json, "cycles", sequence->cycles);
  ctl_json_add_flag(json, "exhausted", sequence->exhausted);
  json_builder_end_object(json);
}

static GStrv
make_row(const SeqNativeSequence *sequence)
{
  char *row[] = { g_strdup(sequence->schema),
                  g_strdup(sequence->name),
                  sequence->known ? seq_number_format(sequence->next) : g_strdup("-"),
                  seq_number_format(sequence->increment),
                  seq_native_sequence_dup_remark(sequence),
                  NULL };

  return g_memdup2(row, sizeof row);
}

gboolean
ctl_run_db_list(CtlCall *call, GError **error)
{
  gboolean as_json = ctl_call_has(call, "json");
  g_auto(Target) target = { 0 };
  g_autoptr(GPtrArray) sequences = NULL;
  g_auto(CtlReport) report = { 0 };

  if (!find_target(call, &target, error) ||
      (sequences = seq_connection_list_sequences(target.connection, target.schema, NULL, error)) == NULL)
    return FALSE;
  ctl_report_begin(&report, "sequences",
                   (const char *[]){ _("SCHEMA"), _("NAME"), _("NEXT"), _("INCREMENT"), _("STATUS"), NULL });
  for (guint i = 0; i < sequences->len; i++) {
    if (as_json)
      add_json(report.json, sequences->pdata[i]);
    else
      g_ptr_array_add(report.rows, make_row(sequences->pdata[i]));
  }
  ctl_report_print(&report, call, "llrrl", _("No sequences were found."));
  return TRUE;
}

static SeqChange *
plan_create(CtlCall *call, GError **error)
{
  static const char *const options[] = {
    SEQ_FIELD_START, SEQ_FIELD_STEP, SEQ_FIELD_MIN, SEQ_FIELD_MAX, SEQ_FIELD_CACHED, NULL,
  };
  g_autoptr(SeqFields) fields = ctl_call_dup_fields(call, options);
  g_auto(Target) target = { 0 };

  if (!find_target(call, &target, error))
    return NULL;
  seq_fields_set(fields, SEQ_FIELD_SCHEMA, target.schema);
  seq_fields_set(fields, SEQ_FIELD_OBJECT, target.object);
  seq_fields_set(fields, SEQ_FIELD_CYCLE, ctl_call_has(call, "cycle") ? "true" : NULL);
  return seq_project_plan_create_native(target.project, target.connection, fields, NULL, error);
}

gboolean
ctl_run_db_create(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_create, NULL, error);
}

static SeqChange *
plan_drop(CtlCall *call, GError **error)
{
  g_auto(Target) target = { 0 };

  if (!find_target(call, &target, error))
    return NULL;
  return seq_project_plan_drop_native(target.project, target.connection, target.schema, target.object, NULL,
                                      error);
}

gboolean
ctl_run_db_drop(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_drop, NULL, error);
}

static SeqChange *
plan_reset(CtlCall *call, GError **error)
{
  g_auto(Target) target = { 0 };

  if (!find_target(call, &target, error))
    return NULL;
  return seq_project_plan_reset_native(target.project, target.connection, target.schema, target.object,
                                       ctl_call_get(call, "to"), NULL, error);
}

gboolean
ctl_run_db_reset(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_reset, NULL, error);
}

gboolean
ctl_run_db_expr(CtlCall *call, GError **error)
{
  g_auto(Target) target = { 0 };
  g_autofree char *expression = NULL;

  if (!find_target(call, &target, error) ||
      (expression = seq_connection_dup_expression(target.connection, target.schema, target.object, error)) ==
          NULL)
    return FALSE;
  ctl_print("%s", expression);
  if (seq_connection_get_advice(target.connection) != NULL)
    ctl_tell("%s", seq_connection_get_advice(target.connection));
  return TRUE;
}

static SeqChange *
plan_default(CtlCall *call, GError **error)
{
  g_auto(Target) target = { 0 };

  if (!find_target(call, &target, error))
    return NULL;
  return seq_project_plan_make_default(target.project, target.connection, target.schema, target.object,
                                       call->arguments[2], NULL, error);
}

gboolean
ctl_run_db_default(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_default, NULL, error);
}

static SeqChange *
plan_catch_up(CtlCall *call, GError **error)
{
  g_auto(Target) target = { 0 };

  if (!find_target(call, &target, error))
    return NULL;
  return seq_project_plan_catch_up_schema(target.project, target.connection, target.schema, NULL, error);
}

gboolean
ctl_run_db_catch_up(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_catch_up, NULL, error);
}
