/* check, accept and fix */
#include "cli/check/ctl-check.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "cli/check/ctl-findings.h"
#include "cli/ctl-apply.h"
#include "cli/ctl-output.h"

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
check_arguments(CtlCall *call, SeqProject **out_first, GError **error)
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
  *out_first = projects->pdata[0];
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
  SeqSeverity threshold;
  SeqProject *project;

  if (ctl_call_has(call, "json") && ctl_call_has(call, "sarif"))
    return ctl_fail_usage(error, _("--%s and --%s exclude each other"), "json", "sarif");
  if (!parse_threshold(call, &threshold, error) ||
      (findings = check_arguments(call, &project, error)) == NULL)
    return FALSE;
  g_set_object(&checked_project, project);
  for (guint i = 0; i < findings->len; i++) {
    SeqSeverity severity = seq_finding_get_severity(findings->pdata[i]);
    gboolean is_open = seq_finding_get_accepted_reason(findings->pdata[i]) == NULL;

    if (is_open || ctl_call_has(call, "show-accepted"))
      g_ptr_array_add(shown, findings->pdata[i]);
    ++*(is_open ? &counts[severity] : &accepted);
    passes = passes && !(is_open && severity >= threshold);
  }
  print_findings(call, shown, seq_project_get_root(project), counts, accepted);
  return passes;
}

/* `member` is what follows the "#" of a REF, or NULL. */
static gboolean
is_meant(SeqFinding *finding, const char *rule, const char *member)
{
  SeqSequence *sequence = seq_finding_get_sequence(finding);
  const char *own = strrchr(seq_finding_get_subject(finding), '#');

  return strcmp(seq_finding_get_rule(finding), rule) == 0 &&
         (member == NULL || (own != NULL && strcmp(own + 1, member) == 0) ||
          (sequence != NULL && g_strcmp0(seq_sequence_get_name(sequence), member) == 0));
}

static SeqFinding *
pick_finding(GPtrArray *findings, const char *rule, const char *ref, const char *member, GError **error)
{
  SeqFinding *picked = NULL;

  for (guint i = 0; i < findings->len; i++) {
    SeqFinding *finding = findings->pdata[i];

    if (!is_meant(finding, rule, member))
      continue;
    if (picked != NULL && strcmp(seq_finding_get_subject(picked), seq_finding_get_subject(finding)) != 0) {
      g_set_error(error, SEQ_ERROR, SEQ_ERROR_AMBIGUOUS,
                  _("%s has several %s findings. Name one, such as %s or %s."), ref, rule,
                  seq_finding_get_subject(picked), seq_finding_get_subject(finding));
      return NULL;
    }
    picked = finding;
  }
  if (picked == NULL)
    g_set_error(error, SEQ_ERROR, SEQ_ERROR_NOT_FOUND, _("%s has no %s finding. “seqctl check” lists them."),
                ref, rule);
  return picked != NULL ? g_object_ref(picked) : NULL;
}

/* The finding that the arguments RULE and REF name. */
static SeqFinding *
find_finding(CtlCall *call, SeqProject **out_project, GError **error)
{
  const char *ref = call->arguments[1];
  g_autofree char *file = seq_ref_dup_path(ref);
  g_autofree char *path = ctl_call_dup_path(call, file != NULL ? file : ref);
  const char *member = file != NULL && g_str_has_prefix(ref, file) ? strchr(ref + strlen(file), '#') : NULL;
  g_autoptr(GPtrArray) findings = NULL;

  if ((*out_project = ctl_call_get_project(call, path, error)) == NULL ||
      (findings = check_paths(call, *out_project, (const char *const[]){ path, NULL }, error)) == NULL)
    return NULL;
  return pick_finding(findings, call->arguments[0], ref, member != NULL ? member + 1 : NULL, error);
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
