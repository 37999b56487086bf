/* externalize, export, internalize and link */
#include <glib/gi18n-lib.h>

#include "cli/ctl-apply.h"

static const CtlOption TARGET_OPTIONS[] = {
  { "dir", 0, "DIR", N_("The folder for the new files; the default is the project's seq folder") },
  { "to", 0, "FILE", N_("The file for one sequence") },
  { NULL },
};

static GStrv
choose_paths(CtlCall *call, SeqProject *project, GPtrArray *sequences)
{
  g_autofree char *folder =
      ctl_call_has(call, "dir") ? ctl_call_dup_path(call, ctl_call_get(call, "dir")) : NULL;
  GStrv paths;

  if (!ctl_call_has(call, "to"))
    return seq_project_suggest_shared_paths(project, sequences, folder);
  paths = g_new0(char *, 2);
  paths[0] = ctl_call_dup_path(call, ctl_call_get(call, "to"));
  return paths;
}

static SeqChange *
plan_move_out(CtlCall *call, GError **error)
{
  SeqProject *project;
  g_autoptr(GPtrArray) sequences = ctl_call_find_all(call, call->argument_count, &project, error);
  g_auto(GStrv) paths = sequences != NULL ? choose_paths(call, project, sequences) : NULL;

  if (paths == NULL)
    return NULL;
  if (g_str_equal(call->command->name, "export"))
    return seq_project_plan_export(project, sequences, (const char *const *)paths, NULL, error);
  return seq_project_plan_externalize(project, sequences, (const char *const *)paths, NULL, error);
}

static gboolean
run_move_out(CtlCall *call, GError **error)
{
  if (ctl_call_has(call, "to") && ctl_call_has(call, "dir"))
    return ctl_fail_usage(error, _("--%s and --%s exclude each other"), "dir", "to");
  if (ctl_call_has(call, "to") && call->argument_count > 1)
    return ctl_fail_usage(error, _("--to takes one sequence; use --dir for several"));
  return ctl_apply(call, plan_move_out, NULL, error);
}

static SeqChange *
plan_internalize(CtlCall *call, GError **error)
{
  SeqProject *project;
  g_autoptr(GPtrArray) sequences = ctl_call_find_all(call, call->argument_count, &project, error);

  return sequences != NULL ? seq_project_plan_internalize(project, sequences, NULL, error) : NULL;
}

static gboolean
run_internalize(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_internalize, NULL, error);
}

/* A file, a sandbox:// address as the graph would write it, or a shared sequence's name. */
static char *
dup_shared_path(CtlCall *call, SeqProject *project, const char *job_path, const char *argument,
                GError **error)
{
  g_autofree char *named_file = seq_ref_dup_path(argument);
  g_autoptr(SeqDocument) job = NULL;
  g_autoptr(SeqSequence) sequence = NULL;

  if (g_str_has_prefix(argument, "sandbox://") || g_str_has_prefix(argument, "${")) {
    job = seq_project_load_document(project, job_path, error);
    return job != NULL ? seq_document_resolve_url(job, argument, error) : NULL;
  }
  if (named_file != NULL)
    return ctl_call_dup_path(call, argument);
  sequence = seq_project_find(project, argument, NULL, error);
  return sequence != NULL ? g_strdup(seq_sequence_get_path(sequence)) : NULL;
}

static SeqChange *
plan_link(CtlCall *call, GError **error)
{
  g_autofree char *job_path = ctl_call_dup_path(call, call->arguments[0]);
  SeqProject *project = ctl_call_get_project(call, job_path, error);
  g_auto(GStrv) paths = g_new0(char *, call->argument_count);

  for (guint i = 1; project != NULL && i < call->argument_count; i++) {
    if ((paths[i - 1] = dup_shared_path(call, project, job_path, call->arguments[i], error)) == NULL)
      return NULL;
  }
  return project != NULL ? seq_project_plan_link(project, job_path, (const char *const *)paths, NULL, error)
                         : NULL;
}

static gboolean
run_link(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_link, "absolute", error);
}

const CtlCommand ctl_share_commands[] = {
  {
      "externalize",
      "REF...",
      1,
      CTL_MANY,
      CTL_CHANGES,
      N_("Move definitions to .cfg files, and link those"),
      "seqctl externalize graph/load.grf#line_no\nseqctl externalize graph/load.grf#line_no --to "
      "seq/lines.cfg",
      TARGET_OPTIONS,
      run_move_out,
  },
  {
      "export",
      "REF...",
      1,
      CTL_MANY,
      CTL_CHANGES,
      N_("Copy definitions to shared files, and leave the graph as it is"),
      "seqctl export graph/load.grf#line_no --dir seq/copies",
      TARGET_OPTIONS,
      run_move_out,
  },
  {
      "internalize",
      "REF...",
      1,
      CTL_MANY,
      CTL_CHANGES,
      N_("Replace links with the definitions that they name"),
      "seqctl internalize graph/load.grf#orders",
      NULL,
      run_internalize,
  },
  {
      "link",
      "GRAPH CFG...",
      2,
      CTL_MANY,
      CTL_CHANGES,
      N_("Link shared sequences into a graph"),
      "seqctl link graph/customers.grf seq/orders.cfg",
      (const CtlOption[]){
          { "absolute", 0, NULL, N_("Give another project's .cfg an absolute state path, so both share it") },
          { NULL },
      },
      run_link,
  },
  { NULL },
};
