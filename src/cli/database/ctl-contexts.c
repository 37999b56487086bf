#include "cli/database/ctl-database.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "cli/ctl-apply.h"

static void
report_context(CtlReport *report, const char *name, SeqFields *settings)
{
  gboolean is_protected = seq_fields_is_filled(settings, SEQ_CONTEXT_PROTECTED);
  g_autoptr(GString) mappings = g_string_new(NULL);

  seq_fields_set(settings, SEQ_CONTEXT_PROTECTED, NULL);
  json_builder_begin_object(report->json);
  ctl_json_add_text(report->json, "name", name);
  ctl_json_add_flag(report->json, "protected", is_protected);
  json_builder_begin_object(json_builder_set_member_name(report->json, "settings"));
  for (guint i = 0; i < seq_fields_get_count(settings); i++) {
    const char *key = seq_fields_get_key(settings, i);
    g_autofree char *line = g_strjoin("=", key, seq_fields_get(settings, key), NULL);
    g_autofree char *masked = seq_secrets_mask(line);
    const char *equals = strchr(masked, '=');

    ctl_json_add_text(report->json, key, equals != NULL ? equals + 1 : masked);
    g_string_append_printf(mappings, "%s%s", i > 0 ? ", " : "", masked);
  }
  json_builder_end_object(json_builder_end_object(report->json));
  g_ptr_array_add(report->rows, g_strdupv((char *[]){ (char *)name, is_protected ? _("yes") : _("no"),
                                                      mappings->str, NULL }));
}

gboolean
ctl_run_context_list(CtlCall *call, GError **error)
{
  SeqProject *project = ctl_call_get_project(call, NULL, error);
  g_auto(GStrv) names = project != NULL ? seq_project_dup_context_names(project, error) : NULL;
  g_auto(CtlReport) report = { 0 };

  if (names == NULL)
    return FALSE;
  ctl_report_begin(&report, "contexts", (const char *[]){ _("NAME"), _("PROTECTED"), _("SETTINGS"), NULL });
  for (char **name = names; *name != NULL; name++) {
    g_autoptr(SeqFields) settings = seq_project_dup_context_settings(project, *name, error);

    if (settings == NULL)
      return FALSE;
    report_context(&report, *name, settings);
  }
  ctl_report_print(&report, call, "lll", _("There are no contexts. Add one with “seqctl context add”."));
  return TRUE;
}

static gboolean
read_mappings(CtlCall *call, const char *option, const char *type, SeqFields *settings, GError **error)
{
  for (const char *const *pair = ctl_call_get_all(call, option); pair != NULL && *pair != NULL; pair++) {
    const char *equals = strchr(*pair, '=');
    g_autofree char *key = NULL;

    if (equals == NULL || equals == *pair)
      return ctl_fail_usage(error, _("--%s needs NAME=VALUE"), option);
    key = g_strdup_printf("%s.%.*s", type, (int)(equals - *pair), *pair);
    seq_fields_set(settings, key, equals + 1);
  }
  return TRUE;
}

static SeqFields *
read_settings(CtlCall *call, GError **error)
{
  g_autoptr(SeqFields) settings = seq_fields_new();

  if (ctl_call_has(call, "protected") || ctl_call_has(call, "unprotected"))
    seq_fields_set(settings, SEQ_CONTEXT_PROTECTED, ctl_call_has(call, "protected") ? "true" : "");
  if (!read_mappings(call, "connection", "connection", settings, error) ||
      !read_mappings(call, "schema", "schema", settings, error) ||
      !read_mappings(call, "override", "parameter", settings, error))
    return NULL;
  return g_steal_pointer(&settings);
}

static SeqChange *
plan_add(CtlCall *call, GError **error)
{
  g_autoptr(SeqFields) settings = read_settings(call, error);
  SeqProject *project = settings != NULL ? ctl_call_get_project(call, NULL, error) : NULL;

  return project != NULL ? seq_project_plan_add_context(project, call->arguments[0], settings, error) : NULL;
}

gboolean
ctl_run_context_add(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_add, NULL, error);
}

static SeqChange *
plan_set(CtlCall *call, GError **error)
{
  g_autoptr(SeqFields) settings = read_settings(call, error);
  SeqProject *project = settings != NULL ? ctl_call_get_project(call, NULL, error) : NULL;

  return project != NULL ? seq_project_plan_change_context(project, call->arguments[0], settings, error)
                         : NULL;
}

gboolean
ctl_run_context_set(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_set, NULL, error);
}

static SeqChange *
plan_remove(CtlCall *call, GError **error)
{
  SeqProject *project = ctl_call_get_project(call, NULL, error);

  return project != NULL ? seq_project_plan_change_context(project, call->arguments[0], NULL, error) : NULL;
}

gboolean
ctl_run_context_remove(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_remove, NULL, error);
}

/* `outside` is the value without a context. */
static void
report_value(CtlReport *report, SeqSequence *sequence, const char *context, const SeqValue *value,
             const SeqValue *outside)
{
  g_autofree char *ref = seq_sequence_dup_ref(sequence);
  g_autofree char *next =
      value->status->position.known ? seq_number_format(value->status->position.next) : NULL;
  gboolean is_shared = context != NULL && seq_value_shares_store(value, outside);
  const char *problem = value->status->problem;
  const char *store = is_shared              ? _("the same as without a context")
                      : value->store != NULL ? value->store
                                             : "";
  gboolean is_new = next != NULL && value->store != NULL && !value->status->position.exists;
  g_autofree char *place = g_strdup_printf(is_new ? _("%s (not started)") : "%s", store);
  const char *row[] = { ref, context != NULL ? context : "-", next != NULL ? next : "-",
                        problem != NULL ? problem : place, NULL };

  g_ptr_array_add(report->rows, g_strdupv((char **)row));
  json_builder_begin_object(report->json);
  ctl_json_add_text(report->json, "ref", ref);
  ctl_json_add_text(report->json, "name", seq_sequence_get_name(sequence));
  ctl_json_add_text(report->json, "context", context);
  ctl_json_add_text(report->json, "next", next);
  ctl_json_add_text(report->json, "store", value->store);
  ctl_json_add_flag(report->json, "shared", is_shared);
  ctl_json_add_flag(report->json, "started", value->status->position.exists);
  ctl_json_add_text(report->json, "problem", problem);
  json_builder_end_object(report->json);
}

static GPtrArray *
find_sequences(CtlCall *call, SeqProject **out_project, GError **error)
{
  g_autoptr(SeqIndex) index = NULL;

  if (call->argument_count > 0)
    return ctl_call_find_all(call, call->argument_count, out_project, error);
  if ((*out_project = ctl_call_get_project(call, NULL, error)) == NULL ||
      (index = seq_project_scan(*out_project, NULL, error)) == NULL)
    return NULL;
  return seq_index_list_kept(index);
}

gboolean
ctl_run_values(CtlCall *call, GError **error)
{
  SeqProject *project;
  g_autoptr(GPtrArray) sequences = find_sequences(call, &project, error);
  g_auto(GStrv) contexts = sequences != NULL ? seq_project_dup_context_names(project, error) : NULL;
  g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  g_auto(CtlReport) report = { 0 };

  if (contexts == NULL)
    return FALSE;
  ctl_report_begin(&report, "values",
                   (const char *[]){ _("SEQUENCE"), _("CONTEXT"), _("NEXT"), _("KEPT IN"), NULL });
  for (guint j = 0; j <= g_strv_length(contexts); j++)
    g_ptr_array_add(columns,
                    seq_project_read_values(project, sequences, j > 0 ? contexts[j - 1] : NULL, TRUE, NULL));
  for (guint i = 0; i < sequences->len; i++) {
    for (guint j = 0; j < columns->len; j++)
      report_value(&report, sequences->pdata[i], j > 0 ? contexts[j - 1] : NULL,
                   ((GPtrArray *)columns->pdata[j])->pdata[i], ((GPtrArray *)columns->pdata[0])->pdata[i]);
  }
  ctl_report_print(&report, call, "llrl", _("No sequence here keeps its position."));
  return TRUE;
}
