/* snapshot save, diff and restore. */
#include "cli/ctl-paths.h"
#include "cli/position/ctl-position.h"

typedef SeqChange *(*SnapshotFunc)(SeqProject *project, const char *path, GPtrArray *sequences,
                                   GCancellable *cancellable, GError **error);

/* Leaves the sequences of `scope` NULL where no PATH narrows the project down. */
static SeqProject *
find_scope(CtlCall *call, CtlPaths *scope, GError **error)
{
  g_autofree char *first = NULL;

  if (call->argument_count == 1)
    return ctl_call_get_project(call, NULL, error);
  if (!ctl_paths_read(scope, call, call->arguments + 1, error))
    return NULL;
  if (scope->unreadable) {
    g_set_error_literal(error, SEQ_ERROR, SEQ_ERROR_REFUSED,
                        _("Nothing was done, because not every file can be read"));
    return NULL;
  }
  first = ctl_call_dup_path(call, call->arguments[1]);
  return ctl_call_get_project(call, first, error);
}

static SeqChange *
plan_snapshot(CtlCall *call, SnapshotFunc plan, GError **error)
{
  g_auto(CtlPaths) scope = { 0 };
  SeqProject *project = find_scope(call, &scope, error);

  return project != NULL ? plan(project, call->arguments[0], scope.sequences, NULL, error) : NULL;
}

static SeqChange *
plan_save(CtlCall *call, GError **error)
{
  return plan_snapshot(call, seq_project_plan_save_snapshot, error);
}

static SeqChange *
plan_restore(CtlCall *call, GError **error)
{
  return plan_snapshot(call, seq_project_plan_restore_snapshot, error);
}

gboolean
ctl_run_snapshot_save(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_save, NULL, error);
}

gboolean
ctl_run_snapshot_restore(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_restore, NULL, error);
}

static void
print_json(GPtrArray *differences)
{
  g_autoptr(JsonBuilder) json = json_builder_new();

  json_builder_begin_object(json);
  json_builder_set_member_name(json, "differences");
  json_builder_begin_array(json);
  for (guint i = 0; i < differences->len; i++) {
    const SeqDifference *difference = differences->pdata[i];

    json_builder_begin_object(json);
    ctl_json_add_text(json, "name", difference->name);
    ctl_json_add_text(json, "store", difference->store);
    ctl_json_add_position(json, "saved", &difference->saved);
    ctl_json_add_position(json, "now", &difference->now);
    ctl_json_add_text(json, "problem", difference->problem);
    json_builder_end_object(json);
  }
  json_builder_end_array(json);
  json_builder_end_object(json);
  ctl_print_json(json);
}

static void
print_table(GPtrArray *differences)
{
  g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  const char *header[] = { _("NAME"), _("STORE"), _("NEXT SAVED"), _("NEXT NOW"), NULL };

  g_ptr_array_add(rows, g_strdupv((GStrv)header));
  for (guint i = 0; i < differences->len; i++) {
    const SeqDifference *difference = differences->pdata[i];
    g_autofree char *saved = seq_position_describe(&difference->saved);
    g_autofree char *now =
        difference->problem != NULL ? g_strdup("?") : seq_position_describe(&difference->now);
    char *row[] = { difference->name, difference->store, saved, now, NULL };

    g_ptr_array_add(rows, g_strdupv(row));
    if (difference->problem != NULL)
      ctl_tell("%s", difference->problem);
  }
  ctl_print_table(rows, "llrr");
}

gboolean
ctl_run_snapshot_diff(CtlCall *call, GError **error)
{
  g_auto(CtlPaths) scope = { 0 };
  g_autoptr(GPtrArray) differences = NULL;
  SeqProject *project = find_scope(call, &scope, error);

  if (project != NULL)
    differences = seq_project_compare_snapshot(project, call->arguments[0], scope.sequences, NULL, error);
  if (differences == NULL)
    return FALSE;
  if (ctl_call_has(call, "json"))
    print_json(differences);
  else if (differences->len > 0)
    print_table(differences);
  else
    ctl_tell(_("Every position is as it was saved."));
  return TRUE;
}
