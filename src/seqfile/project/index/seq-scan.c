#include <string.h>

#include "seqfile/format/seq-conf-private.h"
#include "seqfile/project/index/seq-cores-private.h"
#include "seqfile/project/index/seq-index-private.h"
#include "seqfile/project/seq-project-private.h"

static GQuark seq_last_index_quark(void);
G_DEFINE_QUARK(SeqLastIndex, seq_last_index)

typedef struct {
  SeqLoader *loader;
  SeqIndex *earlier; /* nullable */
  GCancellable *cancellable;
  GPtrArray *paths;
  GPtrArray *read;
  int next;
} Scan;

static gboolean
input_is_unchanged(const SeqInput *input, GHashTable *stamps)
{
  SeqStamp *now = g_hash_table_lookup(stamps, input->path);

  if (now == NULL) {
    now = g_new(SeqStamp, 1);
    *now = seq_stamp_read(input->path);
    g_hash_table_insert(stamps, input->path, now);
  }
  return seq_stamp_matches(&input->stamp, now);
}

static gboolean
is_unchanged(Scan *scan, SeqIndexedFile *file, GHashTable *stamps)
{
  g_autofree char *folder = g_path_get_dirname(file->path);
  SeqStamp now = seq_stamp_read(file->path);

  if (!seq_stamp_matches(&file->stamp, &now))
    return FALSE;
  for (guint i = 0; i < file->input_count; i++) {
    if (!input_is_unchanged(&file->inputs[i], stamps))
      return FALSE;
  }
  return strcmp(file->root, seq_loader_find_root(scan->loader, folder)) == 0;
}

static SeqIndexedFile *
read_file(Scan *scan, const char *path, GHashTable *stamps)
{
  SeqIndexedFile *earlier = scan->earlier != NULL ? g_hash_table_lookup(scan->earlier->by_path, path) : NULL;
  g_autoptr(SeqIndexedFile) file = NULL;

  if (earlier == NULL || !is_unchanged(scan, earlier, stamps))
    return seq_indexed_file_read(scan->loader, path);
  if (earlier->error == NULL || seq_indexed_file_is_foreign(earlier))
    return g_object_ref(earlier);

  /* A failure does not tell which other files had a part in it. */
  file = seq_indexed_file_read(scan->loader, path);
  if (file->error != NULL && strcmp(file->error->message, earlier->error->message) == 0)
    return g_object_ref(earlier);
  return g_steal_pointer(&file);
}

static gpointer
read_files(gpointer data)
{
  g_autoptr(GHashTable) stamps = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  Scan *scan = data;

  while (!g_cancellable_is_cancelled(scan->cancellable)) {
    guint position = (guint)g_atomic_int_add(&scan->next, 1);

    if (position >= scan->paths->len)
      break;
    scan->read->pdata[position] = read_file(scan, scan->paths->pdata[position], stamps);
  }
  return NULL;
}

static void
unref_if_read(gpointer file)
{
  if (file != NULL)
    g_object_unref(file);
}

static GPtrArray *
read_on_all_cores(SeqProject *project, SeqIndex *earlier, GPtrArray *paths, GCancellable *cancellable)
{
  g_autoptr(SeqLoader) loader = seq_project_new_loader(project, NULL);
  Scan scan = { loader, earlier, cancellable, paths, g_ptr_array_new_with_free_func(unref_if_read) };

  g_ptr_array_set_size(scan.read, (int)paths->len);
  seq_cores_run(seq_cores_count_for(paths->len), read_files, &scan);
  return scan.read;
}

static gboolean
is_as_before(SeqIndex *earlier, const SeqWalk *walk, GPtrArray *read)
{
  GHashTableIter iter;
  gpointer folder;

  if (earlier->read->len != read->len || earlier->walk->states->len != walk->states->len ||
      g_hash_table_size(earlier->walk->folders) != g_hash_table_size(walk->folders))
    return FALSE;
  for (guint i = 0; i < read->len; i++) {
    if (earlier->read->pdata[i] != read->pdata[i])
      return FALSE;
  }
  for (guint i = 0; i < walk->states->len; i++) {
    if (strcmp(earlier->walk->states->pdata[i], walk->states->pdata[i]) != 0)
      return FALSE;
  }
  for (g_hash_table_iter_init(&iter, walk->folders); g_hash_table_iter_next(&iter, &folder, NULL);) {
    if (!g_hash_table_contains(earlier->walk->folders, folder))
      return FALSE;
  }
  return TRUE;
}

static gpointer
ref_index(gpointer index, gpointer user_data)
{
  return index != NULL ? g_object_ref(index) : NULL;
}

/**
 * seq_project_scan:
 * @self: a project
 * @cancellable: (nullable): stops the scan
 * @error: return location for an error
 *
 * Reads the project on all cores, and only what changed since its last scan. Hidden folders, and a .cfg
 * that is no sequence, are left out. A file that cannot be read is listed with its error.
 *
 * Returns: (transfer full): the index, which is the last one again if nothing changed
 */
SeqIndex *
seq_project_scan(SeqProject *self, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqIndex) earlier = g_object_dup_qdata(G_OBJECT(self), seq_last_index_quark(), ref_index, NULL);
  guint generation = seq_project_get_generation(self);
  g_autofree char *conf_path = g_build_filename(seq_project_get_root(self), SEQ_CONF_NAME, NULL);
  SeqStamp conf_stamp = seq_stamp_read(conf_path);
  g_autoptr(GPtrArray) read = NULL;
  g_autoptr(SeqWalk) walk = NULL;
  SeqIndex *index;

  if (earlier != NULL && earlier->generation != generation)
    g_clear_object(&earlier);
  walk = seq_walk_new(seq_project_get_root(self), earlier != NULL ? earlier->walk : NULL, cancellable, error);
  if (walk == NULL)
    return NULL;
  read = read_on_all_cores(self, earlier, walk->paths, cancellable);
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;
  if (earlier != NULL && seq_stamp_matches(&earlier->conf.stamp, &conf_stamp) &&
      is_as_before(earlier, walk, read))
    return g_steal_pointer(&earlier);

  index = seq_index_new(generation, g_steal_pointer(&walk), g_steal_pointer(&read));
  index->conf = (SeqInput){ g_steal_pointer(&conf_path), conf_stamp };
  g_object_set_qdata_full(G_OBJECT(self), seq_last_index_quark(), g_object_ref(index), g_object_unref);
  return index;
}
