#include "seqfile/project/database/seq-scope.h"

#include "seqfile/format/seq-document-private.h"
#include "seqfile/project/index/seq-walk-private.h"

gboolean
seq_sequence_is_global(SeqSequence *self)
{
  g_autofree char *folder = seq_dup_global_folder();

  return self->shared && g_str_equal(self->root, folder);
}

/**
 * seq_project_list_global:
 * @self: a project, for its context and parameters
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Returns: (transfer container) (element-type SeqSequence): the user's global sequences that can be read
 */
GPtrArray *
seq_project_list_global(SeqProject *self, GCancellable *cancellable, GError **error)
{
  g_autofree char *folder = seq_dup_global_folder();
  g_autoptr(GPtrArray) sequences = g_ptr_array_new_with_free_func(g_object_unref);
  g_autoptr(SeqWalk) walk = NULL;

  if (g_file_test(folder, G_FILE_TEST_IS_DIR) &&
      (walk = seq_walk_new(folder, NULL, cancellable, error)) == NULL)
    return NULL;
  for (guint i = 0; walk != NULL && i < walk->paths->len; i++) {
    const char *path = walk->paths->pdata[i];
    g_autoptr(SeqDocument) document =
        seq_file_role_for_path(path) == SEQ_FILE_SHARED ? seq_project_load_document(self, path, NULL) : NULL;

    if (document != NULL)
      g_ptr_array_add(sequences, g_object_ref(document->sequences->pdata[0]));
  }
  return g_steal_pointer(&sequences);
}

/**
 * seq_sequences_find_namesake:
 * @sequences: (element-type SeqSequence): the sequences of one scope
 * @name: (nullable): a name
 *
 * Returns: (transfer none) (nullable): the shared one that this name means there
 */
SeqSequence *
seq_sequences_find_namesake(GPtrArray *sequences, const char *name)
{
  g_autofree char *wanted = name != NULL ? g_utf8_casefold(name, -1) : NULL;

  for (guint i = 0; wanted != NULL && i < sequences->len; i++) {
    SeqSequence *sequence = sequences->pdata[i];
    const char *own = sequence->shared ? seq_sequence_get_name(sequence) : NULL;
    g_autofree char *folded = own != NULL ? g_utf8_casefold(own, -1) : NULL;

    if (g_strcmp0(folded, wanted) == 0)
      return sequence;
  }
  return NULL;
}
