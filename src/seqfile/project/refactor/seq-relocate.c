/* Renames or moves a shared file, together with its links. */
#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/format/own/seq-key-column-conf-private.h"
#include "seqfile/project/edit/seq-guard-private.h"
#include "seqfile/project/refactor/seq-refactor.h"
#include "seqfile/project/uses/seq-plan-uses-private.h"

static gboolean
move_file(SeqPlan *plan, SeqDocument *shared, const char *target, GError **error)
{
  const char *label = seq_path_relative(shared->root, target);
  g_autoptr(SeqSource) blank = NULL;

  if (shared->format->role != SEQ_FILE_SHARED)
    return seq_fail(error, SEQ_ERROR_REFUSED, _("%s is no shared sequence, so it has no links to update"),
                    shared->label);
  if (g_file_test(shared->path, G_FILE_TEST_IS_SYMLINK))
    return seq_fail(error, SEQ_ERROR_REFUSED, _("%s is a symlink. Move the file that it leads to."),
                    shared->label);
  if (!seq_path_has_extension(target, shared->format->extension))
    return seq_fail(error, SEQ_ERROR_INVALID, _("%s must keep the extension %s"), label,
                    shared->format->extension);
  if (g_file_test(target, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    return seq_fail(error, SEQ_ERROR_REFUSED, _("%s exists already. Choose another file."), label);
  if ((blank = seq_source_new(target, label, NULL, shared->source->encoding, error)) == NULL)
    return FALSE;
  seq_edits_splice(plan->edits, blank, 0, 0, shared->source->text);
  seq_edits_delete(plan->edits, shared->source);
  return TRUE;
}

static gboolean
warn_of_new_home(SeqPlan *plan, SeqDocument *shared, const char *target, GError **error)
{
  g_autoptr(SeqDocument) blank = seq_document_new_blank(plan->loader, target, error);

  for (guint i = 0; blank != NULL && i < shared->sequences->len; i++) {
    SeqSequence *sequence = shared->sequences->pdata[i];

    seq_plan_warn_of_second_counter(plan, sequence, blank, sequence->fields);
  }
  return blank != NULL;
}

static gboolean
update_links(SeqPlan *plan, SeqDocument *shared, const char *target, GError **error)
{
  SeqIndex *index = seq_plan_get_index(plan, error);
  g_autoptr(GPtrArray) links = index != NULL ? seq_index_list_links(index, shared->path) : NULL;

  if (links == NULL)
    return FALSE;
  for (guint i = 0; i < links->len; i++) {
    SeqDocument *job;
    SeqSequence *link = seq_plan_refresh(plan, links->pdata[i], &job, error);

    if (link == NULL ||
        !SEQ_DOCUMENT_GET_CLASS(job)->set_link(job, link, target, link->persistent, plan->edits, error))
      return FALSE;
  }
  seq_plan_warn_of_hidden_links(plan, index, shared->path);
  return TRUE;
}

/**
 * seq_project_plan_relocate:
 * @self: a project
 * @path: (type filename): a shared sequence's file
 * @new_path: (type filename): a path that no file has, or a folder to move it into
 * @cancellable: (nullable): stops the planning
 * @error: return location for an error
 *
 * Moves the file, and updates every link to it, in neighbouring projects too. Its state file stays where it is.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_relocate(SeqProject *self, const char *path, const char *new_path, GCancellable *cancellable,
                          GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_autofree char *name = g_path_get_basename(path);
  gboolean is_folder = g_str_has_suffix(new_path, "/") || g_file_test(new_path, G_FILE_TEST_IS_DIR);
  g_autofree char *wanted = g_build_filename(new_path, is_folder ? name : NULL, NULL);
  g_autofree char *target = g_canonicalize_filename(wanted, NULL);
  g_autofree char *title = NULL;
  SeqDocument *shared = seq_plan_load(plan, path, error);

  if (shared == NULL || !move_file(plan, shared, target, error) ||
      !warn_of_new_home(plan, shared, target, error) || !update_links(plan, shared, target, error) ||
      !seq_key_column_move(plan->loader, shared->sequences->pdata[0], target, plan->edits, error))
    return NULL;
  title = g_strdup_printf(_("Move %s"), shared->label);
  return seq_plan_finish(plan, SEQ_GUARD_PRESERVE, title, error);
}
