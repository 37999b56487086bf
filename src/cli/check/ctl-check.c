/* check, accept and fix */
#include "cli/check/ctl-check.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "cli/check/ctl-findings.h"
#include "cli/ctl-apply.h"
#include "cli/ctl-output.h"
#include "cli/ctl-paths.h"

/* Checks `paths`, which all belong to `project`. */
static GPtrArray *
check_paths(CtlCall *call, SeqProject *project, const char *const *paths, GError **error)
{
  gint64 rows = 0;

  if (!ctl_call_get_number(call, "expect-rows", &rows, error))
    return NULL;
  if (rows < 0) {
    ctl_fail_usage(error, _("--%s cannot be negative"), "expect-rows");
    return NULL;
  }
  return seq_project_check(project, paths, (guint64)rows, ctl_call_has(call, "connect"), NULL, error);
}

/* Paths are grouped by project, so that a hook that names many files costs one check. */
static GPtrArray *
check_arguments(CtlCall *call, GError **error)
{
  const char *const fallback[] = { ctl_call_has(call, "project") ? ctl_call_get(call, "project") : ".",
                                   NULL };
  g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func(g_object_unref);
  g_autoptr(GPtrArray) projects = g_ptr_array_new();

  for (const char *const *argument = call->argument_count > 0 ? call->arguments : fallback; *argument;
       argument++) {
    g_autofree char *path = ctl_call_dup_path(call, *argument);
    SeqProject *project = ctl_call_get_project(call, path, error);
    guint position = projects->len;

    if (project == NULL)
      return NULL;
    if (!g_ptr_array_find(projects, project, &position)) {
      g_ptr_array_add(projects, project);
      g_ptr_array_add(groups, g_ptr_array_new_null_terminated(1, g_free, TRUE));
    }
    g_ptr_array_add(groups->pdata[position], g_steal_pointer(&path));
  }
  for (guint i = 0; i < projects->len; i++) {
    GPtrArray *paths = groups->pdata[i];
    GPtrArray *found = check_paths(call, projects->pdata[i], (const char *const *)paths->pdata, error);

    if (found == NULL)
      return NULL;
    g_ptr_array_extend_and_steal(findings, found);
  }
  return g_steal_pointer(&findings);
}

static gboolean
parse_threshold(CtlCall *call, SeqSeverity *threshold, GError **error)
{
  const char *name = ctl_call_get(call, "fail-on");

  for (*threshold = SEQ_SEVERITY_NOTE; *threshold < SEQ_SEVERITY_ERROR; ++*threshold) {
    if (g_strcmp0(name, seq_severity_get_name(*threshold)) == 0)
      return TRUE;
  }
  return name == NULL || strcmp(name, seq_severity_get_name(*threshold)) == 0 ||
         ctl_fail_usage(error, _("--fail-on takes error, warning or note, not “%s”"), name);
}

static void
print_findings(CtlCall *call, GPtrArray *shown, const char *root, const guint *counts, guint accepted)
{
  if (ctl_call_has(call, "sarif")) {
    ctl_print_findings_as_sarif(shown, root);
  } else if (ctl_call_has(call, "json")) {
    ctl_print_findings_as_json(shown, root);
  } else {
    ctl_print_findings(shown, root);
    ctl_tell(_("Errors: %u, warnings: %u, notes: %u, accepted: %u"), counts[SEQ_SEVERITY_ERROR],
             counts[SEQ_SEVERITY_WARNING], counts[SEQ_SEVERITY_NOTE], accepted);
  }
}

/* Kept to the end of the process, which frees a large index far sooner than we can. */
static SeqProject *checked_project;

gboolean
ctl_run_check(CtlCall *call, GError **error)
{
  g_autoptr(GPtrArray) shown = g_ptr_array_new();
  g_autoptr(GPtrArray) findings = NULL;
  guint counts[SEQ_SEVERITY_ERROR + 1] = { 0 };
  gboolean passes = TRUE;
  guint accepted = 0;
  g_autofree char *base = NULL;
  SeqSeverity threshold;

  if (ctl_call_has(call, "json") && ctl_call_has(call, "sarif"))
    return ctl_fail_usage(error, _("--%s and --%s exclude each other"), "json", "sarif");
  if (!parse_threshold(call, &threshold, error) || (findings = check_arguments(call, error)) == NULL)
    return FALSE;
  g_set_object(&checked_project, call->projects->pdata[0]);
  base = ctl_dup_base(call);
  for (guint i = 0; i < findings->len; i++) {
    SeqSeverity severity = seq_finding_get_severity(findings->pdata[i]);
    gboolean is_open = seq_finding_get_accepted_reason(findings->pdata[i]) == NULL;

    if (is_open || ctl_call_has(call, "show-accepted"))
      g_ptr_array_add(shown, findings->pdata[i]);
    ++*(is_open ? &counts[severity] : &accepted);
    passes = passes && !(is_open && severity >= threshold);
  }
  print_findings(call, shown, base, counts, accepted);
  return passes;
}

/* The finding that the arguments RULE and REF name. */
static SeqFinding *
find_finding(CtlCall *call, SeqProject **out_project, GError **error)
{
  const char *ref = call->arguments[1];
  g_autofree char *file = seq_ref_dup_path(ref);
  g_autofree char *path = ctl_call_dup_path(call, file != NULL ? file : ref);
  g_autoptr(GPtrArray) findings = NULL;

  if ((*out_project = ctl_call_get_project(call, path, error)) == NULL ||
      (findings = check_paths(call, *out_project, (const char *const[]){ path, NULL }, error)) == NULL)
    return NULL;
  return seq_findings_pick(findings, call->arguments[0], ref, error);
}

static SeqChange *
plan_accept(CtlCall *call, GError **error)
{
  SeqProject *project;
  g_autoptr(SeqFinding) finding = find_finding(call, &project, error);

  return finding != NULL
             ? seq_project_plan_accept(project, finding, ctl_call_get(call, "reason"), NULL, error)
             : NULL;
}

gboolean
ctl_run_accept(CtlCall *call, GError **error)
{
  if (ctl_call_has(call, "reason") == ctl_call_has(call, "revoke"))
    return ctl_fail_usage(error, _("Give either --reason or --revoke"));
  return ctl_apply(call, plan_accept, NULL, error);
}

static SeqChange *
plan_fix(CtlCall *call, GError **error)
{
  SeqProject *project;
  g_autoptr(SeqFinding) finding = find_finding(call, &project, error);

  return finding != NULL ? seq_project_plan_fix(project, finding, NULL, error) : NULL;
}

gboolean
ctl_run_fix(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_fix, NULL, error);
}
