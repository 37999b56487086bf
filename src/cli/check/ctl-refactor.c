/* rename, share, move and separate */
#include <glib/gi18n-lib.h>

#include "cli/check/ctl-check.h"
#include "cli/ctl-apply.h"

static SeqChange *
plan_rename(CtlCall *call, GError **error)
{
  SeqProject *project;
  g_autoptr(SeqSequence) sequence = ctl_call_find(call, call->arguments[0], &project, error);

  return sequence != NULL ? seq_project_plan_rename(project, sequence, call->arguments[1], NULL, error)
                          : NULL;
}

gboolean
ctl_run_rename(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_rename, NULL, error);
}

static SeqChange *
plan_share(CtlCall *call, GError **error)
{
  SeqProject *project;
  g_autoptr(GPtrArray) sequences = ctl_call_find_all(call, call->argument_count, &project, error);
  g_autofree char *path = ctl_call_has(call, "to") ? ctl_call_dup_path(call, ctl_call_get(call, "to")) : NULL;

  if (sequences == NULL)
    return NULL;
  return seq_project_plan_merge(project, sequences, ctl_call_get(call, "name"), path, NULL, error);
}

gboolean
ctl_run_share(CtlCall *call, GError **error)
{
  if (!ctl_call_has(call, "name"))
    return ctl_fail_usage(error, _("Give the shared sequence a name, with --name"));
  return ctl_apply(call, plan_share, NULL, error);
}

static SeqChange *
plan_move(CtlCall *call, GError **error)
{
  g_autofree char *path = ctl_call_dup_path(call, call->arguments[0]);
  g_autofree char *target = ctl_call_dup_path(call, call->arguments[1]);
  g_autofree char *wanted = g_strconcat(target, g_str_has_suffix(call->arguments[1], "/") ? "/" : "", NULL);
  SeqProject *project = ctl_call_get_project(call, path, error);

  return project != NULL ? seq_project_plan_relocate(project, path, wanted, NULL, error) : NULL;
}

gboolean
ctl_run_move(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_move, NULL, error);
}

static SeqChange *
plan_separate(CtlCall *call, GError **error)
{
  g_autoptr(GPtrArray) sequences = NULL;
  SeqProject *project = NULL;

  if (call->argument_count == 0
          ? (project = ctl_call_get_project(call, NULL, error)) == NULL
          : (sequences = ctl_call_find_all(call, call->argument_count, &project, error)) == NULL)
    return NULL;
  return seq_project_plan_separate(project, sequences, ctl_call_get(call, "name"), NULL, error);
}

gboolean
ctl_run_separate(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_separate, NULL, error);
}
