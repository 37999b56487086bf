#include "seqfile/project/database/seq-value.h"

#include <glib/gi18n-lib.h>

#include "seqfile/format/seq-document-private.h"
#include "seqfile/project/database/seq-value-private.h"
#include "seqfile/project/seq-project-private.h"
#include "seqfile/store/database/seq-survey.h"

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

/**
 * seq_value_shares_store:
 * @self: a sequence's value in one context
 * @other: its value in another
 *
 * Returns: whether both are one position
 */
gboolean
seq_value_shares_store(const SeqValue *self, const SeqValue *other)
{
  const char *key = self->sequence != NULL ? seq_sequence_get_store_key(self->sequence) : NULL;

  return key != NULL && other->sequence != NULL &&
         g_strcmp0(key, seq_sequence_get_store_key(other->sequence)) == 0;
}

static SeqValue *
read_value(SeqDocument *document, const GError *error, SeqSequence *sequence, gboolean connect,
           GCancellable *cancellable)
{
  SeqValue *value = g_new0(SeqValue, 1);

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

GPtrArray *
seq_values_read(SeqLoader *usual, const char *context, SeqEdits *planned, GPtrArray *sequences,
                gboolean connect, GCancellable *cancellable)
{
  const SeqLaunch *launch = seq_loader_get_launch(usual);
  g_autoptr(SeqLoader) loader = seq_loader_new(
      &(SeqLaunch){ launch->root, (char *)context, launch->parameters, launch->sandboxes }, planned);
  GPtrArray *values = g_ptr_array_new_full(sequences->len, (GDestroyNotify)seq_value_free);
  g_autoptr(SeqDocument) document = NULL;
  g_autoptr(GError) error = NULL;
  const char *path = NULL;

  seq_survey_begin();
  for (guint i = 0; i < sequences->len; i++) {
    SeqSequence *sequence = sequences->pdata[i];

    if (g_strcmp0(path, sequence->path) != 0) {
      g_clear_object(&document);
      g_clear_error(&error);
      path = sequence->path;
      if (!g_cancellable_set_error_if_cancelled(cancellable, &error))
        document = seq_document_load(loader, path, &error);
    }
    g_ptr_array_add(values, read_value(document, error, sequence, connect, cancellable));
  }
  seq_survey_end();
  return values;
}

/**
 * seq_project_read_values:
 * @self: a project
 * @sequences: (element-type SeqSequence): sequences; it is quickest with those of a file together
 * @context: (nullable): one of the project's contexts, or %NULL for none
 * @connect: whether to ask a database
 * @cancellable: (nullable): a cancellable
 *
 * Draws nothing, so it needs no confirmation in a protected context.
 *
 * Returns: (transfer container) (element-type SeqValue): each one's value in that context
 */
GPtrArray *
seq_project_read_values(SeqProject *self, GPtrArray *sequences, const char *context, gboolean connect,
                        GCancellable *cancellable)
{
  g_autoptr(SeqLoader) loader = seq_project_new_loader(self, NULL);

  return seq_values_read(loader, context, NULL, sequences, connect, cancellable);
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
