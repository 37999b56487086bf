#include <glib/gi18n-lib.h>

#include "seqfile/project/index/seq-index-private.h"

static void
append_group(GPtrArray *uses, GHashTable *groups, gconstpointer key)
{
  GPtrArray *group = key != NULL ? g_hash_table_lookup(groups, key) : NULL;

  for (guint i = 0; group != NULL && i < group->len; i++)
    g_ptr_array_add(uses, g_object_ref(group->pdata[i]));
}

/**
 * seq_index_list_uses:
 * @self: an index
 * @sequence: a sequence, from this index or not
 *
 * Lists the uses in the sequence's job or, for a shared file, in every job that links it. With them come
 * the places in those jobs whose code cannot be read, and the steps anywhere that name its store.
 *
 * Returns: (transfer container) (element-type SeqUse): the uses, live or not
 */
GPtrArray *
seq_index_list_uses(SeqIndex *self, SeqSequence *sequence)
{
  g_autoptr(GPtrArray) instances = seq_index_list_instances(self, sequence);
  GPtrArray *uses = g_ptr_array_new_with_free_func(g_object_unref);
  SeqIndexedFile *previous = NULL;

  for (guint i = 0; i < instances->len; i++) {
    SeqSequence *instance = instances->pdata[i];
    SeqIndexedFile *file = seq_index_lookup_file(self, instance->path);

    append_group(uses, self->uses, seq_index_find_twin(self, instance));
    if (file != previous)
      append_group(uses, self->uses, file);
    previous = file;
  }
  append_group(uses, self->store_uses, seq_sequence_get_store_key(sequence));
  return uses;
}

/**
 * seq_project_list_uses:
 * @self: a project
 * @sequence: a sequence
 * @cancellable: (nullable): stops the scan
 * @error: return location for an error
 *
 * As seq_index_list_uses(), but it scans only where other files can matter, and works for a job that a scan
 * does not reach.
 *
 * Returns: (transfer container) (element-type SeqUse): the uses, live or not
 */
GPtrArray *
seq_project_list_uses(SeqProject *self, SeqSequence *sequence, GCancellable *cancellable, GError **error)
{
  gboolean is_in_database = sequence->persistent && seq_sequence_get_state_path(sequence) == NULL;
  g_autoptr(SeqDocument) document = NULL;
  g_autoptr(SeqIndex) index = NULL;
  g_autoptr(GPtrArray) all = NULL;
  GPtrArray *uses;

  if (sequence->shared || is_in_database) {
    index = seq_project_scan_with_neighbours(self, cancellable, error);
    return index != NULL ? seq_index_list_uses(index, sequence) : NULL;
  }
  if ((document = seq_project_load_document(self, sequence->path, error)) == NULL)
    return NULL;
  all = seq_document_list_uses(document);
  uses = g_ptr_array_new_with_free_func(g_object_unref);
  for (guint i = 0; i < all->len; i++) {
    SeqUse *use = all->pdata[i];

    if (use->action == SEQ_USE_UNKNOWN ||
        (use->sequence != NULL && use->sequence->ordinal == sequence->ordinal))
      g_ptr_array_add(uses, g_object_ref(use));
  }
  return uses;
}

/**
 * seq_index_list_outside_uses:
 * @self: an index
 * @name: a database's sequence, in any letter case
 *
 * Returns: (transfer container) (element-type SeqUse): the steps that name it without defining it
 */
GPtrArray *
seq_index_list_outside_uses(SeqIndex *self, const char *name)
{
  GPtrArray *uses = g_ptr_array_new_with_free_func(g_object_unref);

  for (guint i = 0; i < self->files->len; i++) {
    SeqIndexedFile *file = self->files->pdata[i];

    for (guint j = 0; j < file->uses->len; j++) {
      SeqUse *use = file->uses->pdata[j];

      if (use->sequence == NULL && !use->is_undefined && !use->unresolved && !use->by_name &&
          use->target != NULL && g_ascii_strcasecmp(use->target, name) == 0)
        g_ptr_array_add(uses, g_object_ref(use));
    }
  }
  return uses;
}

/**
 * seq_index_count_uses:
 * @self: an index
 * @sequence: a sequence, from this index or not
 * @out_unknown: (out) (optional): whether there may be more, in code that cannot be read
 *
 * Returns: how many live uses it has
 */
guint
seq_index_count_uses(SeqIndex *self, SeqSequence *sequence, gboolean *out_unknown)
{
  g_autoptr(GPtrArray) uses = seq_index_list_uses(self, sequence);
  gboolean unknown = seq_index_find_twin(self, sequence) == NULL;
  guint count = 0;

  for (guint i = 0; i < uses->len; i++) {
    SeqUse *use = uses->pdata[i];

    if (seq_use_is_live(use))
      count++;
    else if (use->state == SEQ_USE_LIVE)
      unknown = TRUE;
  }
  if (out_unknown != NULL)
    *out_unknown = unknown;
  return count;
}

/**
 * seq_index_describe_use_count:
 * @self: an index
 * @sequence: a sequence, from this index or not
 *
 * Returns: (transfer full): the count for a table: "2", or where some code cannot be read "2+" or "unknown"
 */
char *
seq_index_describe_use_count(SeqIndex *self, SeqSequence *sequence)
{
  gboolean unknown;
  guint count = seq_index_count_uses(self, sequence, &unknown);

  if (unknown && count == 0)
    return g_strdup(_("unknown"));
  return g_strdup_printf("%u%s", count, unknown ? "+" : "");
}
