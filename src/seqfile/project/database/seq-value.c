#include "seqfile/project/database/seq-value.h"

#include <glib/gi18n-lib.h>

#include "seqfile/format/seq-document-private.h"
#include "seqfile/project/seq-project-private.h"

G_DEFINE_BOXED_TYPE(SeqValue, seq_value, seq_value_copy, seq_value_free)

/**
 * seq_value_copy:
 * @self: a value
 *
 * Returns: (transfer full): the same
 */
SeqValue *
seq_value_copy(const SeqValue *self)
{
  SeqValue *copy = g_new0(SeqValue, 1);

  g_set_object(&copy->sequence, self->sequence);
  copy->status = seq_status_copy(self->status);
  copy->store = g_strdup(self->store);
  return copy;
}

void
seq_value_free(SeqValue *self)
{
  g_clear_object(&self->sequence);
  seq_status_free(self->status);
  g_free(self->store);
  g_free(self);
}

static SeqDocument *
load_in_context(SeqProject *project, const char *path, const char *context, GError **error)
{
  g_autoptr(SeqLoader) current = seq_project_new_loader(project, NULL);
  SeqLaunch launch = *seq_loader_get_launch(current);
  g_autoptr(SeqLoader) loader = NULL;

  launch.context = (char *)context;
  loader = seq_loader_new(&launch, NULL);
  return seq_document_load(loader, path, error);
}

/**
 * seq_project_read_value:
 * @self: a project
 * @sequence: a sequence
 * @context: (nullable): one of the project's contexts, or %NULL for none
 * @connect: whether to ask a database
 * @cancellable: (nullable): a cancellable
 *
 * Draws nothing, so it needs no confirmation in a protected context.
 *
 * Returns: (transfer full): the sequence's value in that context
 */
SeqValue *
seq_project_read_value(SeqProject *self, SeqSequence *sequence, const char *context, gboolean connect,
                       GCancellable *cancellable)
{
  SeqValue *value = g_new0(SeqValue, 1);
  g_autoptr(GError) error = NULL;
  g_autoptr(SeqDocument) document = load_in_context(self, sequence->path, context, &error);

  if (document != NULL && g_set_object(&value->sequence, seq_document_find_counterpart(document, sequence))) {
    value->status = seq_status_read(value->sequence, 0, connect, cancellable);
    value->store = g_strdup(value->sequence->definition->store_label);
    return value;
  }
  value->status = seq_status_copy(&(SeqStatus){
      .standing = SEQ_STANDING_ERROR,
      .summary = _("position unavailable"),
      .problem = error != NULL ? error->message : _("It is no longer in its file."),
  });
  return value;
}

/**
 * seq_index_list_kept:
 * @self: an index
 *
 * Returns: (transfer container) (element-type SeqSequence): the sequences that keep their position, with each
 *   shared file once
 */
GPtrArray *
seq_index_list_kept(SeqIndex *self)
{
  GPtrArray *all = seq_index_get_sequences(self);
  GPtrArray *kept = g_ptr_array_new_with_free_func(g_object_unref);

  for (guint i = 0; i < all->len; i++) {
    SeqSequence *sequence = all->pdata[i];

    if (sequence->persistent &&
        (sequence->config_path == NULL || seq_index_lookup_file(self, sequence->config_path) == NULL))
      g_ptr_array_add(kept, g_object_ref(sequence));
  }
  return kept;
}
