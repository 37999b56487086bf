#include "seqfile/base/seq-compare-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-file-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/base/seq-path.h"

gboolean
seq_compare_read(const char *path, const char *label, GBytes **out_bytes, GError **error)
{
  g_autoptr(GError) cause = NULL;

  *out_bytes = seq_file_read(path, label, SEQ_LIMIT_DOCUMENT_BYTES, NULL, &cause);
  if (*out_bytes != NULL || g_error_matches(cause, SEQ_ERROR, SEQ_ERROR_NOT_FOUND))
    return TRUE;
  g_propagate_error(error, g_steal_pointer(&cause));
  return FALSE;
}

static gboolean
fail_changed(const char *label, GError **error)
{
  return seq_fail(error, SEQ_ERROR_CHANGED,
                  _("%s was changed by another program meanwhile, so nothing was written; look at it and "
                    "try again"),
                  label);
}

gboolean
seq_compare_source(const SeqSource *expected, GError **error)
{
  g_autoptr(GBytes) found = NULL;

  if (!seq_compare_read(expected->path, expected->label, &found, error))
    return FALSE;
  return (found == NULL || expected->bytes == NULL ? found == expected->bytes
                                                   : g_bytes_equal(found, expected->bytes)) ||
         fail_changed(expected->label, error);
}

gboolean
seq_compare_grounds(const char *root, const SeqEdits *edits, GHashTable *grounds, GError **error)
{
  GHashTableIter iter;
  gpointer path;
  gpointer stamp;

  for (g_hash_table_iter_init(&iter, grounds); g_hash_table_iter_next(&iter, &path, &stamp);) {
    SeqStamp now = seq_stamp_read(path);

    if (seq_stamp_differs(stamp, &now) && seq_edits_lookup(edits, path) == NULL)
      return fail_changed(seq_path_relative(root, path), error);
  }
  return TRUE;
}
