#include "seqfile/project/index/seq-home-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error.h"
#include "seqfile/project/index/seq-index-private.h"
#include "seqfile/project/index/seq-neighbours-private.h"

/* Only these are worth a scan, and each only once. */
static gboolean
is_about_to_begin_alone(SeqSequence *sequence)
{
  const char *state_path = seq_sequence_get_state_path(sequence);
  g_autofree char *global = seq_project_dup_global_folder();

  return sequence->shared && state_path != NULL && !g_file_test(state_path, G_FILE_TEST_EXISTS) &&
         !g_str_equal(sequence->root, global) && seq_folder_is_loose(sequence->root);
}

gboolean
seq_project_check_home(SeqProject *self, SeqSequence *sequence, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqIndex) index = NULL;
  g_autoptr(GPtrArray) links = NULL;
  SeqSequence *other = NULL;

  if (!is_about_to_begin_alone(sequence))
    return TRUE;
  if ((index = seq_project_scan_with_neighbours(self, cancellable, error)) == NULL)
    return FALSE;
  links = seq_index_list_links(index, sequence->path);
  for (guint i = 0; i < links->len; i++) {
    const char *key = seq_sequence_get_store_key(links->pdata[i]);

    if (g_strcmp0(key, seq_sequence_get_store_key(sequence)) == 0)
      return TRUE;
    if (key != NULL && other == NULL)
      other = links->pdata[i];
  }
  return other == NULL ||
         seq_sequence_fail(
             sequence, error, SEQ_ERROR_REFUSED,
             _("by itself, “%s” would begin a second counter beside %s, which %s draws from. Use the "
               "graph’s link to it, or put a workspace.prm in the project’s folder."),
             seq_sequence_get_title(sequence), seq_sequence_get_store_key(other), other->path);
}
