#include "seqfile/base/seq-path.h"
#include "seqfile/project/index/seq-index-private.h"

G_DEFINE_FINAL_TYPE(SeqIndex, seq_index, G_TYPE_OBJECT)

static void
seq_index_finalize(GObject *object)
{
  SeqIndex *self = SEQ_INDEX(object);

  g_hash_table_unref(self->by_path);
  g_hash_table_unref(self->real_paths);
  g_hash_table_unref(self->links);
  g_hash_table_unref(self->stores);
  g_hash_table_unref(self->drawers);
  g_hash_table_unref(self->drawing);
  g_hash_table_unref(self->uses);
  g_hash_table_unref(self->store_uses);
  g_ptr_array_unref(self->sequences);
  g_ptr_array_unref(self->files);
  g_ptr_array_unref(self->reach);
  g_ptr_array_unref(self->read);
  seq_walk_unref(self->walk);
  g_free(self->conf.path);
  G_OBJECT_CLASS(seq_index_parent_class)->finalize(object);
}

static void
seq_index_class_init(SeqIndexClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = seq_index_finalize;
}

static GHashTable *
new_groups(GHashFunc hash, GEqualFunc equal)
{
  return g_hash_table_new_full(hash, equal, NULL, (GDestroyNotify)g_ptr_array_unref);
}

static void
seq_index_init(SeqIndex *self)
{
  self->files = g_ptr_array_new_with_free_func(g_object_unref);
  self->sequences = g_ptr_array_new_with_free_func(g_object_unref);
  self->reach = g_ptr_array_new_with_free_func(g_object_unref);
  self->by_path = g_hash_table_new(g_str_hash, g_str_equal);
  self->real_paths = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  self->links = new_groups(g_str_hash, g_str_equal);
  self->stores = new_groups(g_str_hash, g_str_equal);
  self->drawers = new_groups(g_str_hash, g_str_equal);
  self->drawing = g_hash_table_new(NULL, NULL);
  self->uses = new_groups(NULL, NULL);
  self->store_uses = new_groups(g_str_hash, g_str_equal);
}

static void
add_to_group(GHashTable *groups, gconstpointer key, gpointer member)
{
  GPtrArray *group = g_hash_table_lookup(groups, key);

  if (group == NULL) {
    group = g_ptr_array_new();
    g_hash_table_insert(groups, (gpointer)key, group);
  }
  g_ptr_array_add(group, member);
}

static const char *
remember_real_path(SeqIndex *self, char *path)
{
  char *real = g_hash_table_lookup(self->real_paths, path);

  if (real == NULL) {
    real = seq_path_real(path);
    g_hash_table_insert(self->real_paths, path, real);
  }
  return real;
}

static void
add_file(SeqIndex *self, SeqIndexedFile *file, gboolean is_own)
{
  g_hash_table_insert(self->by_path, file->path, file);
  if (seq_indexed_file_is_foreign(file))
    return;
  g_ptr_array_add(self->reach, g_object_ref(file));
  if (is_own)
    g_ptr_array_add(self->files, g_object_ref(file));
  for (guint i = 0; i < file->sequences->len; i++) {
    SeqSequence *sequence = file->sequences->pdata[i];
    const char *store_key = seq_sequence_get_store_key(sequence);

    if (is_own)
      g_ptr_array_add(self->sequences, g_object_ref(sequence));
    if (sequence->shared)
      remember_real_path(self, sequence->path);
    if (sequence->config_path != NULL)
      add_to_group(self->links, remember_real_path(self, sequence->config_path), sequence);
    if (store_key != NULL)
      add_to_group(self->stores, store_key, sequence);
  }
  for (guint i = 0; i < file->uses->len; i++) {
    SeqUse *use = file->uses->pdata[i];

    if (use->sequence != NULL)
      add_to_group(self->uses, use->sequence, use);
    else if (use->store_key != NULL)
      add_to_group(self->store_uses, use->store_key, use);
    else if (use->action == SEQ_USE_UNKNOWN)
      add_to_group(self->uses, file, use);
  }
}

static GPtrArray *
get_links(SeqIndex *self, const char *config_path)
{
  const char *known = g_hash_table_lookup(self->real_paths, config_path);
  g_autofree char *real = known == NULL ? seq_path_real(config_path) : NULL;

  return g_hash_table_lookup(self->links, known != NULL ? known : real);
}

static gboolean
is_drawn_through_link(SeqIndex *self, SeqSequence *sequence, const char *store_key)
{
  GPtrArray *links = sequence->shared ? get_links(self, sequence->path) : NULL;

  for (guint i = 0; links != NULL && i < links->len; i++) {
    if (g_strcmp0(seq_sequence_get_store_key(links->pdata[i]), store_key) == 0)
      return TRUE;
  }
  return FALSE;
}

static void
add_drawers(SeqIndex *self, SeqIndexedFile *file)
{
  for (guint i = 0; i < file->sequences->len; i++) {
    SeqSequence *sequence = file->sequences->pdata[i];
    const char *store_key = seq_sequence_get_store_key(sequence);

    if (store_key != NULL && !is_drawn_through_link(self, sequence, store_key)) {
      add_to_group(self->drawers, store_key, sequence);
      g_hash_table_add(self->drawing, sequence);
    }
  }
}

SeqIndex *
seq_index_new(guint generation, SeqWalk *walk, GPtrArray *read, GPtrArray *outside)
{
  SeqIndex *self = g_object_new(SEQ_TYPE_INDEX, NULL);

  self->generation = generation;
  self->walk = seq_walk_ref(walk);
  self->read = g_ptr_array_ref(read);
  for (guint i = 0; i < read->len; i++)
    add_file(self, read->pdata[i], TRUE);
  for (guint i = 0; outside != NULL && i < outside->len; i++) {
    if (!seq_indexed_file_is_foreign(outside->pdata[i]))
      add_file(self, outside->pdata[i], FALSE);
  }
  for (guint i = 0; i < self->reach->len; i++)
    add_drawers(self, self->reach->pdata[i]);
  return self;
}

static gboolean
holds_or_names(SeqIndex *self, GHashTable *named, const char *real)
{
  return real != NULL &&
         (g_hash_table_contains(named, real) || seq_path_relative(self->walk->real_root, real) != real);
}

gboolean
seq_index_is_touched_by(SeqIndex *self, SeqSequence *sequence)
{
  const char *shared = sequence->shared ? sequence->path : sequence->config_path;
  g_autofree char *real = shared != NULL ? seq_path_real(shared) : NULL;

  return holds_or_names(self, self->links, real) ||
         (seq_sequence_get_state_path(sequence) != NULL &&
          holds_or_names(self, self->stores, seq_sequence_get_store_key(sequence)));
}

/**
 * seq_index_get_files:
 * @self: an index
 *
 * Returns: (transfer none) (element-type SeqIndexedFile): its files, sorted by path
 */
GPtrArray *
seq_index_get_files(SeqIndex *self)
{
  return self->files;
}

/**
 * seq_index_get_sequences:
 * @self: an index
 *
 * Returns: (transfer none) (element-type SeqSequence): the sequences of its files in their order, links and
 *   shared files included
 */
GPtrArray *
seq_index_get_sequences(SeqIndex *self)
{
  return self->sequences;
}

/**
 * seq_index_lookup_file:
 * @self: an index
 * @path: (type filename): an absolute path
 *
 * Returns: (transfer none) (nullable): that file, or the one that it is a symlink to
 */
SeqIndexedFile *
seq_index_lookup_file(SeqIndex *self, const char *path)
{
  SeqIndexedFile *file = g_hash_table_lookup(self->by_path, path);

  if (file == NULL) {
    g_autofree char *real = seq_path_real(path);
    g_autofree char *own =
        g_canonicalize_filename(seq_path_relative(self->walk->real_root, real), self->walk->root);

    file = g_hash_table_lookup(self->by_path, own);
  }
  return file != NULL && !seq_indexed_file_is_foreign(file) ? file : NULL;
}

SeqSequence *
seq_index_find_twin(SeqIndex *self, SeqSequence *sequence)
{
  SeqIndexedFile *file = seq_index_lookup_file(self, sequence->path);
  SeqSequence *twin;

  if (file == NULL || sequence->ordinal >= file->sequences->len)
    return NULL;
  twin = file->sequences->pdata[sequence->ordinal];
  return g_strcmp0(twin->id, sequence->id) == 0 ? twin : NULL;
}

static GPtrArray *
copy_group(GPtrArray *group, gconstpointer except, gconstpointer also_except)
{
  GPtrArray *copy = g_ptr_array_new_with_free_func(g_object_unref);

  for (guint i = 0; group != NULL && i < group->len; i++) {
    if (group->pdata[i] != except && group->pdata[i] != also_except)
      g_ptr_array_add(copy, g_object_ref(group->pdata[i]));
  }
  return copy;
}

GPtrArray *
seq_index_list_links(SeqIndex *self, const char *config_path)
{
  return copy_group(get_links(self, config_path), NULL, NULL);
}

/**
 * seq_index_list_definition_links:
 * @self: an index
 * @sequence: a sequence, from this index or not
 *
 * Returns: (transfer container) (element-type SeqSequence): all links to the shared file that @sequence is
 *   or links; none for an internal one
 */
GPtrArray *
seq_index_list_definition_links(SeqIndex *self, SeqSequence *sequence)
{
  const char *path = sequence->shared ? sequence->path : sequence->config_path;

  return copy_group(path != NULL ? get_links(self, path) : NULL, NULL, NULL);
}

GPtrArray *
seq_index_list_instances(SeqIndex *self, SeqSequence *sequence)
{
  GPtrArray *instances;

  if (sequence->shared)
    return seq_index_list_links(self, sequence->path);
  instances = g_ptr_array_new_with_free_func(g_object_unref);
  g_ptr_array_add(instances, g_object_ref(sequence));
  return instances;
}

GPtrArray *
seq_index_list_store_users(SeqIndex *self, const char *store_key)
{
  return copy_group(store_key != NULL ? g_hash_table_lookup(self->stores, store_key) : NULL, NULL, NULL);
}

GPtrArray *
seq_index_get_drawers(SeqIndex *self, const char *store_key)
{
  return store_key != NULL ? g_hash_table_lookup(self->drawers, store_key) : NULL;
}

static SeqSequence *
if_drawer(SeqIndex *self, SeqSequence *candidate, const char *store_key)
{
  return g_hash_table_contains(self->drawing, candidate) &&
                 g_strcmp0(seq_sequence_get_store_key(candidate), store_key) == 0
             ? candidate
             : NULL;
}

/* The drawers of the sequence's store, and the two among them that may stand for the sequence itself. */
static GPtrArray *
get_drawers_beside(SeqIndex *self, SeqSequence *sequence, SeqSequence **out_twin, SeqSequence **out_config)
{
  const char *store_key = seq_sequence_get_store_key(sequence);
  SeqIndexedFile *config =
      sequence->config_path != NULL ? g_hash_table_lookup(self->by_path, sequence->config_path) : NULL;

  *out_twin = if_drawer(self, seq_index_find_twin(self, sequence), store_key);
  *out_config = config != NULL && config->role == SEQ_FILE_SHARED && config->sequences->len > 0
                    ? if_drawer(self, config->sequences->pdata[0], store_key)
                    : NULL;
  return seq_index_get_drawers(self, store_key);
}

/**
 * seq_index_list_sharers:
 * @self: an index
 * @sequence: a sequence, from this index or not
 *
 * Lists those that draw from the same store. A shared file is left out where a link stands for it.
 *
 * Returns: (transfer container) (element-type SeqSequence): the sharers, without @sequence itself
 */
GPtrArray *
seq_index_list_sharers(SeqIndex *self, SeqSequence *sequence)
{
  SeqSequence *twin;
  SeqSequence *config;
  GPtrArray *drawers = get_drawers_beside(self, sequence, &twin, &config);

  return copy_group(drawers, twin, config);
}

/**
 * seq_index_count_sharers:
 * @self: an index
 * @sequence: a sequence, from this index or not
 *
 * Returns: how many seq_index_list_sharers() gives, in constant time
 */
guint
seq_index_count_sharers(SeqIndex *self, SeqSequence *sequence)
{
  SeqSequence *twin;
  SeqSequence *config;
  GPtrArray *drawers = get_drawers_beside(self, sequence, &twin, &config);

  return drawers != NULL ? drawers->len - (twin != NULL) - (config != NULL) : 0;
}
