/* What is wrong with a file, or with a definition in it. */
#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <string.h>

#include "seqfile/base/seq-error.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/format/seq-conf-private.h"
#include "seqfile/project/check/seq-rule-private.h"
#include "seqfile/project/edit/seq-edit.h"
#include "seqfile/project/edit/seq-guard-private.h"
#include "seqfile/project/index/seq-places-private.h"
#include "seqfile/project/seq-project-private.h"

/* Reports a message that may begin with "FILE:LINE: " at that line. */
static SeqFinding *
report_located(SeqCheck *check, const char *root, const char *path, const char *message)
{
  const char *label = seq_path_relative(root, path);
  guint line = 0;

  if (g_str_has_prefix(message, label) && message[strlen(label)] == ':') {
    char *rest;

    line = (guint)strtoul(message + strlen(label) + 1, &rest, 10);
    message = rest + strspn(rest, ": ");
  }
  return seq_check_report_file(check, root, path, line, "%s", message);
}

static void
check_readable(SeqCheck *check, SeqIndexedFile *file)
{
  if (g_error_matches(file->error, SEQ_ERROR, SEQ_ERROR_WRONG_FORMAT))
    report_located(check, file->root, file->path, file->error->message)->severity = SEQ_SEVERITY_WARNING;
  else if (file->error != NULL)
    report_located(check, file->root, file->path, file->error->message);
}

/* Without its settings, a project's contexts, connections and accepted findings are gone. */
static void
check_settings(SeqCheck *check, GPtrArray *files)
{
  g_autoptr(SeqLoader) loader = seq_project_new_loader(check->project, NULL);
  g_autoptr(GHashTable) roots = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint i = 0; i < files->len; i++) {
    char *root = SEQ_INDEXED_FILE(files->pdata[i])->root;
    g_autoptr(GError) error = NULL;
    g_autofree char *path = NULL;

    if (g_hash_table_add(roots, root) && seq_conf_load(loader, root, &error) == NULL) {
      path = g_build_filename(root, SEQ_CONF_NAME, NULL);
      report_located(check, root, path, error->message);
    }
  }
}

static void
check_file_problem(SeqCheck *check, SeqIndexedFile *file)
{
  if (file->problem != NULL && file->sequences->len > 0)
    report_located(check, file->root, file->path, file->problem);
}

static const SeqProblem *
find_problem(SeqSequence *sequence, SeqProblemKind kind)
{
  for (guint i = 0; i < sequence->problems->len; i++) {
    if (g_array_index(sequence->problems, SeqProblem, i).kind == kind)
      return &g_array_index(sequence->problems, SeqProblem, i);
  }
  return NULL;
}

/* Gives the last finding, if any. */
static SeqFinding *
report_problems(SeqCheck *check, SeqSequence *sequence, SeqProblemKind kind)
{
  SeqFinding *finding = NULL;

  for (guint i = 0; i < sequence->problems->len; i++) {
    const SeqProblem *problem = &g_array_index(sequence->problems, SeqProblem, i);

    if (problem->kind == kind)
      finding = seq_check_report(check, sequence, "%s", problem->message);
  }
  return finding;
}

static void
check_valid(SeqCheck *check, SeqSequence *sequence)
{
  report_problems(check, sequence, SEQ_PROBLEM_INVALID_DEFINITION);
}

static void
check_config(SeqCheck *check, SeqSequence *sequence)
{
  report_problems(check, sequence, SEQ_PROBLEM_MISSING_CONFIG);
}

static void
check_id(SeqCheck *check, SeqSequence *sequence)
{
  report_problems(check, sequence, SEQ_PROBLEM_DUPLICATE_ID);
}

static void
check_link_type(SeqCheck *check, SeqSequence *sequence)
{
  SeqFinding *finding = report_problems(check, sequence, SEQ_PROBLEM_LINK_TYPE_MISMATCH);

  /* The other way round, somebody may have meant the position to be kept. */
  if (finding != NULL && !sequence->persistent)
    finding->fix_label = _("Make the Link Persistent");
}

static SeqChange *
plan_persistent_link(SeqProject *project, SeqFinding *finding, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(project, cancellable);
  SeqDocument *document;
  SeqSequence *link = seq_plan_refresh(plan, finding->sequence, &document, error);

  if (link == NULL || !SEQ_DOCUMENT_GET_CLASS(document)->set_link(document, link, link->config_path, TRUE,
                                                                  plan->edits, error))
    return NULL;
  return seq_plan_finish(plan, SEQ_GUARD_EDIT, finding->fix_label, error);
}

/* The links whose graphs supply a parameter that the shared file lacks, or give it another state file. */
static GPtrArray *
list_private_readings(SeqCheck *check, SeqSequence *shared)
{
  g_autoptr(GPtrArray) links = seq_index_list_links(check->index, shared->path);
  gboolean is_unresolved = find_problem(shared, SEQ_PROBLEM_UNRESOLVED_PARAMETER) != NULL;
  const char *store_key = seq_sequence_get_store_key(shared);
  GPtrArray *readings = g_ptr_array_new();

  for (guint i = 0; i < links->len; i++) {
    const char *link_key = seq_sequence_get_store_key(links->pdata[i]);

    if (is_unresolved ? find_problem(links->pdata[i], SEQ_PROBLEM_UNRESOLVED_PARAMETER) == NULL
                      : store_key != NULL && link_key != NULL && strcmp(store_key, link_key) != 0)
      g_ptr_array_add(readings, links->pdata[i]);
  }
  return readings;
}

static void
check_resolved(SeqCheck *check, SeqSequence *sequence)
{
  g_autoptr(GPtrArray) readings = sequence->shared ? list_private_readings(check, sequence) : NULL;

  if (readings == NULL || readings->len == 0)
    report_problems(check, sequence, SEQ_PROBLEM_UNRESOLVED_PARAMETER);
}

static gboolean
is_machine_path(const char *url)
{
  url += g_str_has_prefix(url, "file:") ? strlen("file:") : 0;
  return url[0] == '/' || url[0] == '\\' || (g_ascii_isalpha(url[0]) && url[1] == ':');
}

static void
check_portable(SeqCheck *check, SeqSequence *sequence)
{
  const char *url = seq_fields_get(sequence->fields, SEQ_FIELD_FILE);
  const char *state_path = seq_sequence_get_state_path(sequence);
  g_autoptr(GPtrArray) readings = sequence->shared ? list_private_readings(check, sequence) : NULL;
  g_autofree char *graphs = NULL;

  if (readings == NULL)
    return;
  if (readings->len > 0) {
    graphs = seq_sequences_describe_files(readings, sequence->root);
    seq_check_report(check, sequence,
                     _("“%s” depends on a parameter of %s, so it means something else to other graphs. "
                       "Define that parameter once, in workspace.prm."),
                     seq_sequence_get_title(sequence), graphs);
  } else if (url != NULL && is_machine_path(url)) {
    SeqFinding *finding = seq_check_report(
        check, sequence,
        _("“%s” keeps its position at %s, a path of one machine. Make it relative to the project."),
        seq_sequence_get_title(sequence), url);

    if (state_path != NULL && strchr(url, ':') == NULL &&
        seq_path_relative(sequence->root, state_path) != state_path)
      finding->fix_label = _("Make the Path Relative");
  }
}

static SeqChange *
plan_relative_path(SeqProject *project, SeqFinding *finding, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqDocument) document = seq_project_load_document(project, finding->path, error);
  g_autoptr(SeqFields) fields = seq_fields_new();
  g_autofree char *url = NULL;

  if (document == NULL)
    return NULL;
  url = seq_document_make_url(document, seq_sequence_get_state_path(finding->sequence));
  seq_fields_set(fields, SEQ_FIELD_FILE, url);
  return seq_project_plan_set(project, finding->sequence, fields, cancellable, error);
}

const SeqRule seq_definition_rules[] = {
  { "unreadable-file", SEQ_SEVERITY_ERROR, N_("A file cannot be read"), .check_file = check_readable,
    .check_all = check_settings, .title = N_("cannot be read") },
  { "invalid-definition", SEQ_SEVERITY_ERROR, N_("The engine refuses or misreads a definition"), check_valid,
    check_file_problem },
  { "missing-config", SEQ_SEVERITY_ERROR, N_("A linked definition cannot be read"), check_config },
  { "link-type-mismatch", SEQ_SEVERITY_ERROR, N_("A link’s type disagrees with its file"), check_link_type,
    .plan_fix = plan_persistent_link },
  { "duplicate-id", SEQ_SEVERITY_ERROR, N_("Two sequences have the same id"), check_id },
  { "unresolved-parameter", SEQ_SEVERITY_WARNING, N_("A parameter has no known value"), check_resolved },
  { "not-portable", SEQ_SEVERITY_WARNING, N_("A shared definition is not portable"), check_portable,
    .plan_fix = plan_relative_path, .title = N_("not portable") },
  { NULL },
};
