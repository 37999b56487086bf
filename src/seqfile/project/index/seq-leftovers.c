#include "seqfile/project/index/seq-leftovers.h"

#include <string.h>

#include "seqfile/base/seq-path.h"
#include "seqfile/format/seq-conf-private.h"
#include "seqfile/format/seq-document-private.h"
#include "seqfile/project/index/seq-index-private.h"

/**
 * seq_index_is_unlinked:
 * @self: an index
 * @sequence: a sequence, from this index or not
 *
 * Returns: whether it is a shared file of a kind that graphs link, and none does
 */
gboolean
seq_index_is_unlinked(SeqIndex *self, SeqSequence *sequence)
{
  for (const SeqFormat *format = seq_clover_formats; sequence->shared && format->extension != NULL;
       format++) {
    if (seq_path_has_extension(sequence->path, format->extension)) {
      g_autoptr(GPtrArray) links = seq_index_list_links(self, sequence->path);

      return links->len == 0;
    }
  }
  return FALSE;
}

/* State files that the index knows only as written, since a parameter of their path is missing. */
static GHashTable *
collect_unresolved_names(SeqIndex *self)
{
  GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->sequences->len; i++) {
    const char *path = seq_sequence_get_state_path(self->sequences->pdata[i]);

    if (path != NULL && seq_sequence_get_store_key(self->sequences->pdata[i]) == NULL)
      g_hash_table_add(names, g_path_get_basename(path));
  }
  return names;
}

static void
add_stores_of_context(SeqIndex *self, char *context, GHashTable *stores)
{
  g_autoptr(SeqLoader) loader = seq_loader_new(&(SeqLaunch){ self->walk->root, context }, NULL);

  for (guint i = 0; i < self->files->len; i++) {
    SeqIndexedFile *file = self->files->pdata[i];
    g_autoptr(SeqDocument) document =
        file->sequences->len > 0 ? seq_document_load(loader, file->path, NULL) : NULL;

    for (guint j = 0; document != NULL && j < document->sequences->len; j++) {
      const char *key = seq_sequence_get_store_key(document->sequences->pdata[j]);

      if (key != NULL)
        g_hash_table_add(stores, g_strdup(key));
    }
  }
}

/* The index knows one context, and a file that is idle there may be live in another. */
static GHashTable *
collect_stores_of_contexts(SeqIndex *self)
{
  g_autoptr(SeqLoader) loader = seq_loader_new(&(SeqLaunch){ self->walk->root }, NULL);
  const SeqKeyFile *conf = seq_conf_load(loader, self->walk->root, NULL);
  g_auto(GStrv) contexts = conf != NULL ? seq_conf_dup_names(conf, SEQ_CONF_CONTEXT) : NULL;
  guint count = contexts != NULL ? g_strv_length(contexts) : 0;
  GHashTable *stores = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  /* The NULL that ends the list stands for no context. */
  for (guint i = 0; count > 0 && i <= count; i++)
    add_stores_of_context(self, contexts[i], stores);
  return stores;
}

/**
 * seq_index_find_stray_states:
 * @self: an index
 *
 * Looks for files of 8 bytes that end in ".seq" or lie in a folder called "seq", and that no sequence
 * names in any context. Blocks while it reads files.
 *
 * Returns: (transfer full) (element-type filename) (array zero-terminated=1): their paths, sorted
 */
GStrv
seq_index_find_stray_states(SeqIndex *self)
{
  g_autoptr(GHashTable) unresolved = collect_unresolved_names(self);
  g_autoptr(GHashTable) elsewhere = NULL;
  g_autoptr(GStrvBuilder) strays = g_strv_builder_new();

  for (guint i = 0; i < self->walk->states->len; i++) {
    const char *path = self->walk->states->pdata[i];
    g_autofree char *real = g_hash_table_contains(self->stores, path) ? NULL : seq_path_real(path);

    if (real == NULL || g_hash_table_contains(self->stores, real) ||
        g_hash_table_contains(unresolved, strrchr(path, G_DIR_SEPARATOR) + 1) ||
        seq_stamp_read(path).size != sizeof(gint64))
      continue;
    if (elsewhere == NULL)
      elsewhere = collect_stores_of_contexts(self);
    if (!g_hash_table_contains(elsewhere, real))
      g_strv_builder_add(strays, path);
  }
  return g_strv_builder_end(strays);
}
