#include "seqfile/project/design/seq-template.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/format/clover-diagram/seq-clover-template-private.h"
#include "seqfile/format/clover/seq-ctl-name-private.h"
#include "seqfile/format/xml/seq-xml-edit-private.h"
#include "seqfile/project/edit/seq-guard-private.h"
#include "seqfile/project/seq-project-private.h"

static gboolean
exists(const char *path)
{
  return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

static gboolean
add_file(SeqPlan *plan, const char *path, const char *text, GError **error)
{
  const char *label = seq_path_relative(seq_project_get_root(plan->project), path);
  g_autoptr(SeqSource) source = NULL;

  if (exists(path))
    return seq_fail(error, SEQ_ERROR_REFUSED, _("%s exists already. Choose another name."), path);
  source = seq_source_new(path, label, NULL, "UTF-8", error);
  if (source == NULL)
    return FALSE;
  seq_edits_splice(plan->edits, source, 0, 0, text);
  return TRUE;
}

/**
 * seq_project_plan_new_project:
 * @self: a project whose folder need not exist, and has no `workspace.prm`
 * @cancellable: (nullable): stops the planning
 * @error: why it cannot be done
 *
 * Plans Clover's usual folders, and a `workspace.prm` that names them.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_new_project(SeqProject *self, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_autofree char *path = g_build_filename(seq_project_get_root(self), SEQ_CLOVER_WORKSPACE, NULL);
  g_autofree char *text = seq_clover_dup_workspace();
  g_auto(GStrv) folders = seq_clover_dup_project_folders();

  if (!add_file(plan, path, text, error))
    return NULL;
  for (char **name = folders; *name != NULL; name++) {
    g_autofree char *folder = g_build_filename(seq_project_get_root(self), *name, NULL);

    seq_edits_add_folder(plan->edits, folder);
  }
  return seq_plan_build(plan, _("New project"), error);
}

/**
 * seq_project_suggest_graph_path:
 * @self: a project
 * @name: a file's name, with or without `.grf`
 *
 * Returns: (transfer full) (type filename): its path in the project's `graph` folder
 */
char *
seq_project_suggest_graph_path(SeqProject *self, const char *name)
{
  return g_strconcat(seq_project_get_root(self), "/graph/", name,
                     seq_path_has_extension(name, ".grf") ? "" : ".grf", NULL);
}

/* The graph's name, as near as CTL2 can spell it. */
static char *
make_sequence_name(const char *graph)
{
  g_autofree char *name = g_str_to_ascii(graph, "C");

  g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
  return seq_ctl_can_spell(name) ? g_steal_pointer(&name) : g_strconcat("seq_", name, NULL);
}

/* A file that is neither there nor any sequence's, so that the graph overwrites no data and shares no counter. */
static char *
make_free_url(SeqDocument *workspace, SeqIndex *index, const char *folder, const char *stem,
              const char *extension)
{
  for (guint number = 1;; number++) {
    g_autofree char *suffix = number > 1 ? g_strdup_printf("_%u", number) : g_strdup("");
    g_autofree char *path = g_strconcat(folder, "/", stem, suffix, extension, NULL);
    g_autofree char *real = seq_path_real(path);
    g_autoptr(GPtrArray) users = seq_index_list_store_users(index, real);

    if (!exists(path) && users->len == 0)
      return seq_document_make_url(workspace, path);
  }
}

static char *
dup_generator(SeqPlan *plan, SeqCloverTemplate template, GError **error)
{
  const char *root = seq_project_get_root(plan->project);
  g_autofree char *probe = g_build_filename(root, "sequence.cfg", NULL);
  /* A .cfg has the parameters of workspace.prm, as the new graph will. */
  g_autoptr(SeqDocument) workspace = seq_project_new_document(plan->project, probe, error);
  SeqIndex *index = workspace != NULL ? seq_plan_get_index(plan, error) : NULL;
  g_autofree char *name = make_sequence_name(template.name);
  g_autofree char *states = seq_project_dup_sequence_folder_in(plan->project, root);
  g_autofree char *outputs = g_build_filename(root, "data-out", NULL);
  g_autofree char *state_url = NULL;
  g_autofree char *output_url = NULL;

  if (index == NULL)
    return NULL;
  template.sequence = name;
  template.state_url = state_url = make_free_url(workspace, index, states, name, ".seq");
  template.output_url = output_url = make_free_url(workspace, index, outputs, name, ".txt");
  seq_edits_add_folder(plan->edits, states);
  seq_edits_add_folder(plan->edits, outputs);
  return seq_clover_dup_graph(&template);
}

/**
 * seq_project_plan_new_graph:
 * @self: a project
 * @path: (type filename): a `.grf` file that does not exist
 * @content: what it is to hold
 * @cancellable: (nullable): stops the planning
 * @error: why it cannot be done
 *
 * Returns: (transfer full): the change that creates the graph
 */
SeqChange *
seq_project_plan_new_graph(SeqProject *self, const char *path, SeqGraphTemplate content,
                           GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  g_autofree char *workspace = g_build_filename(seq_project_get_root(self), SEQ_CLOVER_WORKSPACE, NULL);
  g_autofree char *name = g_filename_display_basename(path);
  SeqCloverTemplate template = { name, exists(workspace) };
  g_autofree char *text = NULL;

  if (!seq_path_has_extension(name, ".grf") || strlen(name) == strlen(".grf") || !seq_xml_can_hold(name) ||
      strstr(name, "${") != NULL) {
    seq_fail(error, SEQ_ERROR_INVALID, _("%s: a new graph needs a plain name that ends in .grf."), name);
    return NULL;
  }
  *strrchr(name, '.') = '\0';
  text =
      content == SEQ_GRAPH_GENERATOR ? dup_generator(plan, template, error) : seq_clover_dup_graph(&template);
  if (text == NULL || !add_file(plan, absolute, text, error))
    return NULL;
  return seq_plan_build(plan, _("New graph"), error);
}
