/* REFs, looked up in the example project. */
#include <seqfile.h>
#include <string.h>

#include "fuzz/fuzz-support.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  g_autofree char *root = g_build_filename(g_getenv("SEQ_SOURCE_DIR"), "data", "example", NULL);
  g_autoptr(SeqProject) project = seq_project_new(root);
  g_autofree char *ref = g_strndup((const char *)data, size);
  g_autofree char *path = seq_ref_dup_path(ref);
  g_autofree char *own_ref = NULL;
  g_autoptr(SeqSequence) sequence = NULL;
  g_autoptr(SeqSequence) again = NULL;
  g_autoptr(GError) error = NULL;

  g_assert_true(path == NULL || g_str_has_prefix(ref, path));
  if (path != NULL && (g_path_is_absolute(path) || strstr(path, "..") != NULL))
    return 0;
  sequence = seq_project_find(project, ref, NULL, &error);
  g_assert_true((sequence == NULL) != (error == NULL));
  if (sequence == NULL)
    return 0;
  own_ref = seq_sequence_dup_ref(sequence);
  again = seq_project_find(project, own_ref, NULL, NULL);
  g_assert_cmpstr(seq_sequence_get_path(again), ==, seq_sequence_get_path(sequence));
  g_assert_cmpuint(seq_sequence_get_ordinal(again), ==, seq_sequence_get_ordinal(sequence));
  return 0;
}
