/* reset, undo-reset, advance and history. */
#include "cli/database/ctl-past-column.h"
#include "cli/position/ctl-position.h"

typedef SeqChange *(*MoveFunc)(SeqProject *project, GPtrArray *sequences, const char *value,
                               GCancellable *cancellable, GError **error);

static SeqChange *
plan_move(CtlCall *call, MoveFunc move, const char *option, GError **error)
{
  g_autoptr(GPtrArray) sequences = NULL;
  SeqProject *project = NULL;
  gint64 value;

  if (!ctl_call_get_number(call, option, &value, error))
    return NULL;
  sequences = ctl_call_find_all(call, call->argument_count, &project, error);
  return sequences != NULL ? move(project, sequences, ctl_call_get(call, option), NULL, error) : NULL;
}

static SeqChange *
plan_reset(CtlCall *call, GError **error)
{
  return plan_move(call, seq_project_plan_reset, "to", error);
}

gboolean
ctl_run_reset(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_reset, NULL, error);
}

static SeqChange *
plan_undo_reset(CtlCall *call, GError **error)
{
  SeqProject *project = NULL;
  g_autoptr(GPtrArray) sequences = ctl_call_find_all(call, call->argument_count, &project, error);

  return sequences != NULL ? seq_project_plan_undo_reset(project, sequences, NULL, error) : NULL;
}

gboolean
ctl_run_undo_reset(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_undo_reset, NULL, error);
}

static SeqChange *
plan_advance(CtlCall *call, GError **error)
{
  if (ctl_call_has(call, "past-column"))
    return ctl_plan_past_column(call, error);
  if (ctl_call_has(call, "past"))
    return plan_move(call, seq_project_plan_advance_past, "past", error);
  return plan_move(call, seq_project_plan_advance_to, "to", error);
}

gboolean
ctl_run_advance(CtlCall *call, GError **error)
{
  if (ctl_call_has(call, "past") + ctl_call_has(call, "past-column") + ctl_call_has(call, "to") != 1)
    return ctl_fail_usage(error, _("Say how far with one of --past, --past-column and --to"));
  if (ctl_call_has(call, "past-column") && call->argument_count > 1)
    return ctl_fail_usage(error, _("--past-column takes one sequence"));
  if (!ctl_call_has(call, "past-column") && (ctl_call_has(call, "connection") || ctl_call_has(call, "in")))
    return ctl_fail_usage(error, _("--connection and --in go with --past-column"));
  return ctl_apply(call, plan_advance, NULL, error);
}

static void
print_history_json(GPtrArray *history)
{
  g_autoptr(JsonBuilder) json = json_builder_new();

  json_builder_begin_object(json);
  json_builder_set_member_name(json, "history");
  json_builder_begin_array(json);
  for (guint i = 0; i < history->len; i++) {
    const SeqRecord *record = history->pdata[i];
    g_autofree char *time = g_date_time_format_iso8601(record->time);

    json_builder_begin_object(json);
    ctl_json_add_text(json, "time", time);
    ctl_json_add_text(json, "user", record->user);
    ctl_json_add_text(json, "action", record->action);
    ctl_json_add_text(json, "sequence", record->name);
    ctl_json_add_position(json, "before", &record->before);
    ctl_json_add_position(json, "after", &record->after);
    ctl_json_add_flag(json, "unfinished", record->unfinished);
    json_builder_end_object(json);
  }
  json_builder_end_array(json);
  json_builder_end_object(json);
  ctl_print_json(json);
}

static void
print_history_table(GPtrArray *history)
{
  g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  g_autoptr(GTimeZone) zone = g_time_zone_new_local();
  const char *header[] = { _("TIME"),       _("USER"),     _("ACTION"), _("NEXT BEFORE"),
                           _("NEXT AFTER"), _("SEQUENCE"), NULL };

  g_ptr_array_add(rows, g_strdupv((GStrv)header));
  for (guint i = 0; i < history->len; i++) {
    const SeqRecord *record = history->pdata[i];
    g_autoptr(GDateTime) local = g_date_time_to_timezone(record->time, zone);
    g_autofree char *time = g_date_time_format(local, "%Y-%m-%d %H:%M:%S");
    g_autofree char *before = seq_position_describe(&record->before);
    g_autofree char *after = seq_position_describe(&record->after);
    g_autofree char *action =
        record->unfinished ? g_strdup_printf(_("%s (unfinished)"), record->action) : g_strdup(record->action);
    char *row[] = { time, record->user, action, before, after, record->name, NULL };

    g_ptr_array_add(rows, g_strdupv(row));
  }
  ctl_print_table(rows, "lllrrl");
}

gboolean
ctl_run_history(CtlCall *call, GError **error)
{
  g_autoptr(SeqSequence) sequence = ctl_call_find(call, call->arguments[0], NULL, error);
  g_autoptr(GPtrArray) history = sequence != NULL ? seq_sequence_read_history(sequence, error) : NULL;

  if (history == NULL)
    return FALSE;
  if (ctl_call_has(call, "json"))
    print_history_json(history);
  else if (history->len > 0)
    print_history_table(history);
  else
    ctl_tell(_("No move of “%s” is recorded."), seq_sequence_get_title(sequence));
  return TRUE;
}
