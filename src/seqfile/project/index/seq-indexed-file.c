#include <errno.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/project/index/seq-index-private.h"

G_DEFINE_FINAL_TYPE(SeqIndexedFile, seq_indexed_file, G_TYPE_OBJECT)

static void
seq_indexed_file_finalize(GObject *object)
{
  SeqIndexedFile *self = SEQ_INDEXED_FILE(object);

  g_free(self->path);
  g_free(self->root);
  g_ptr_array_unref(self->sequences);
  g_ptr_array_unref(self->uses);
  g_clear_error(&self->error);
  g_free(self->problem);
  for (guint i = 0; i < self->input_count; i++)
    g_free(self->inputs[i].path);
  g_free(self->inputs);
  G_OBJECT_CLASS(seq_indexed_file_parent_class)->finalize(object);
}

static void
seq_indexed_file_class_init(SeqIndexedFileClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = seq_indexed_file_finalize;
}

static void
seq_indexed_file_init(SeqIndexedFile *self)
{
}

static void
keep_inputs(SeqIndexedFile *self, SeqDocument *document)
{
  g_autoptr(GHashTable) inputs = seq_document_dup_inputs(document);
  GHashTableIter iter;
  gpointer path;
  gpointer stamp;

  self->inputs = g_new(SeqInput, g_hash_table_size(inputs));
  for (g_hash_table_iter_init(&iter, inputs); g_hash_table_iter_next(&iter, &path, &stamp);) {
    if (strcmp(path, self->path) == 0)
      self->stamp = *(SeqStamp *)stamp;
    else
      self->inputs[self->input_count++] = (SeqInput){ g_strdup(path), *(SeqStamp *)stamp };
  }
}

SeqIndexedFile *
seq_indexed_file_read(SeqLoader *loader, const char *path)
{
  SeqIndexedFile *self = g_object_new(SEQ_TYPE_INDEXED_FILE, NULL);
  g_autofree char *folder = g_path_get_dirname(path);
  g_autoptr(SeqDocument) document = NULL;

  self->path = g_strdup(path);
  self->root = g_strdup(seq_loader_find_root(loader, folder));
  self->role = seq_file_role_for_path(path);
  self->stamp = seq_stamp_read(path);
  if (self->role == SEQ_FILE_OTHER) {
    self->role = SEQ_FILE_JOB;
    seq_fail_errno(&self->error, EACCES, _("The folder %s cannot be read"),
                   seq_path_relative(self->root, path));
  } else if (self->role != SEQ_FILE_PARAMETERS) {
    document = seq_document_load(loader, path, &self->error);
  }
  if (document == NULL) {
    self->sequences = g_ptr_array_new();
    self->uses = g_ptr_array_new();
    return self;
  }
  self->sequences = g_ptr_array_ref(document->sequences);
  self->uses = seq_document_list_uses(document);
  self->problem = g_strdup(document->problem);
  keep_inputs(self, document);
  return self;
}

gboolean
seq_indexed_file_is_foreign(SeqIndexedFile *self)
{
  return self->role == SEQ_FILE_SHARED && g_error_matches(self->error, SEQ_ERROR, SEQ_ERROR_WRONG_FORMAT);
}

/**
 * seq_indexed_file_get_path:
 * @self: an indexed file
 *
 * Returns: (type filename): its absolute path
 */
const char *
seq_indexed_file_get_path(SeqIndexedFile *self)
{
  return self->path;
}

/**
 * seq_indexed_file_get_role:
 * @self: an indexed file
 *
 * Returns: what kind of file it is
 */
SeqFileRole
seq_indexed_file_get_role(SeqIndexedFile *self)
{
  return self->role;
}

/**
 * seq_indexed_file_get_sequences:
 * @self: an indexed file
 *
 * Returns: (transfer none) (element-type SeqSequence): its sequences, in file order
 */
GPtrArray *
seq_indexed_file_get_sequences(SeqIndexedFile *self)
{
  return self->sequences;
}

/**
 * seq_indexed_file_get_error:
 * @self: an indexed file
 *
 * Returns: (transfer none) (nullable): why it cannot be read
 */
const GError *
seq_indexed_file_get_error(SeqIndexedFile *self)
{
  return self->error;
}

/**
 * seq_indexed_file_get_problem:
 * @self: an indexed file
 *
 * Returns: (nullable): as seq_document_get_problem()
 */
const char *
seq_indexed_file_get_problem(SeqIndexedFile *self)
{
  return self->problem;
}
