/* Taking a sequence to another kind, and past its key column. */
#include "cli/database/ctl-database.h"

#include <glib/gi18n-lib.h>

#include "cli/ctl-apply.h"
#include "cli/ctl-csv.h"
#include "cli/ctl-paths.h"
#include "cli/database/ctl-past-column.h"

static SeqChange *
plan_convert(CtlCall *call, GError **error)
{
  static const char *const options[] = {
    SEQ_FIELD_KIND,
    SEQ_FIELD_CONNECTION,
    SEQ_FIELD_SCHEMA,
    SEQ_FIELD_OBJECT,
    SEQ_FIELD_TABLE,
    SEQ_FIELD_COLUMN,
    SEQ_FIELD_FILTER,
    SEQ_FIELD_FILE,
    SEQ_FIELD_MAX,
    SEQ_FIELD_START,
    SEQ_FIELD_STEP,
    SEQ_FIELD_CACHED,
    NULL,
  };
  g_autoptr(SeqFields) fields = ctl_call_dup_fields(call, options);
  g_autofree char *path = ctl_call_has(call, "to") ? ctl_call_dup_path(call, ctl_call_get(call, "to")) : NULL;
  SeqProject *project;
  g_autoptr(SeqSequence) sequence = ctl_call_find(call, call->arguments[0], &project, error);

  return sequence != NULL ? seq_project_plan_convert(project, sequence, fields, path, NULL, error) : NULL;
}

gboolean
ctl_run_convert(CtlCall *call, GError **error)
{
  if (!ctl_call_has(call, "kind"))
    return ctl_fail_usage(error, _("“%s” needs %s"), "convert", "--kind");
  return ctl_apply(call, plan_convert, NULL, error);
}

SeqChange *
ctl_plan_past_column(CtlCall *call, GError **error)
{
  g_autoptr(SeqFields) column = seq_fields_new();
  g_autofree char *file = ctl_call_has(call, "in") ? ctl_call_dup_path(call, ctl_call_get(call, "in")) : NULL;
  SeqProject *project;
  g_autoptr(SeqSequence) sequence = ctl_call_find(call, call->arguments[0], &project, error);

  seq_fields_set(column, SEQ_FIELD_CONNECTION, ctl_call_get(call, "connection"));
  seq_fields_set(column, SEQ_FIELD_FILE, file);
  ctl_call_copy_options(call, (const CtlOption[]){ CTL_CSV_OPTIONS, { NULL } }, column);
  seq_fields_set(column, SEQ_FIELD_COLUMN, ctl_call_get(call, "past-column"));
  return sequence != NULL ? seq_project_plan_advance_past_column(project, sequence, column, NULL, error)
                          : NULL;
}

static SeqChange *
plan_catch_up(CtlCall *call, GError **error)
{
  g_auto(CtlPaths) paths = { 0 };
  SeqProject *project;

  if (!ctl_paths_read(&paths, call, call->arguments, error))
    return NULL;
  project = paths.projects->len > 0 ? paths.projects->pdata[0] : ctl_call_get_project(call, NULL, error);
  return project != NULL ? seq_project_plan_catch_up(project, paths.sequences, NULL, error) : NULL;
}

gboolean
ctl_run_catch_up(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_catch_up, NULL, error);
}

static SeqChange *
plan_forget(CtlCall *call, GError **error)
{
  SeqProject *project;
  g_autoptr(SeqSequence) sequence = ctl_call_find(call, call->arguments[0], &project, error);

  return sequence != NULL ? seq_project_plan_forget_key_column(project, sequence, error) : NULL;
}

gboolean
ctl_run_key_column(CtlCall *call, GError **error)
{
  SeqProject *project;
  g_autoptr(SeqSequence) sequence = NULL;
  g_autoptr(SeqFields) column = NULL;

  if (ctl_call_has(call, "forget"))
    return ctl_apply(call, plan_forget, NULL, error);
  if ((sequence = ctl_call_find(call, call->arguments[0], &project, error)) == NULL ||
      (column = seq_project_dup_key_column(project, sequence, error)) == NULL)
    return FALSE;
  for (guint i = 0; i < seq_fields_get_count(column); i++)
    ctl_print("%s=%s", seq_fields_get_key(column, i), seq_fields_get(column, seq_fields_get_key(column, i)));
  if (seq_fields_get_count(column) == 0)
    ctl_tell(_("“%s” remembers no key column."), seq_sequence_get_title(sequence));
  return TRUE;
}
