#include <string.h>

#include "seqfile/format/seq-conf-private.h"
#include "seqfile/project/index/seq-cores-private.h"
#include "seqfile/project/index/seq-index-private.h"
#include "seqfile/project/index/seq-neighbours-private.h"
#include "seqfile/project/seq-project-private.h"

/* A project keeps what it has read, under these keys. */
#define LAST_INDEX "seq-last-index"
#define LAST_NEIGHBOURS "seq-last-neighbours"

#define QUIET_US (300 * 1000)
#define REPORT_EVERY_US (100 * 1000)

typedef struct {
  SeqProject *project;
  SeqLoader *loader;
  SeqIndex *earlier; /* nullable */
  GCancellable *cancellable;
  GPtrArray *paths;
  GPtrArray *read;
  int next;

  GThread *reporter; /* which alone uses these two */
  gint64 report_at;
  gboolean has_reported;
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

static void
report_progress(Scan *scan, guint done)
{
  if (g_thread_self() != scan->reporter || g_get_monotonic_time() < scan->report_at)
    return;
  scan->report_at = g_get_monotonic_time() + REPORT_EVERY_US;
  scan->has_reported = TRUE;
  g_signal_emit_by_name(scan->project, "scan-progress", done, scan->paths->len);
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
    report_progress(scan, position);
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
read_on_all_cores(SeqProject *project, SeqLoader *loader, SeqIndex *earlier, GPtrArray *paths,
                  GCancellable *cancellable)
{
  Scan scan = { project,
                loader,
                earlier,
                cancellable,
                paths,
                g_ptr_array_new_with_free_func(unref_if_read),
                .reporter = g_thread_self(),
                .report_at = g_get_monotonic_time() + QUIET_US };

  g_ptr_array_set_size(scan.read, (int)paths->len);
  seq_cores_run(seq_cores_count_for(paths->len), read_files, &scan);
  if (scan.has_reported)
    g_signal_emit_by_name(project, "scan-progress", paths->len, paths->len);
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

static SeqIndex *
recall(SeqProject *project, const char *key, guint generation)
{
  g_autoptr(SeqIndex) index = g_object_dup_data(G_OBJECT(project), key, ref_index, NULL);

  return index != NULL && index->generation == generation ? g_steal_pointer(&index) : NULL;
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
  guint generation = seq_project_get_generation(self);
  g_autoptr(SeqIndex) earlier = recall(self, LAST_INDEX, generation);
  g_autoptr(SeqLoader) loader = seq_project_new_loader(self, NULL);
  g_autofree char *conf_path = g_build_filename(seq_project_get_root(self), SEQ_CONF_NAME, NULL);
  SeqStamp conf_stamp = seq_stamp_read(conf_path);
  g_autoptr(GPtrArray) read = NULL;
  g_autoptr(SeqWalk) walk = NULL;
  SeqIndex *index;

  walk = seq_walk_new(seq_project_get_root(self), earlier != NULL ? earlier->walk : NULL, cancellable, error);
  if (walk == NULL)
    return NULL;
  read = read_on_all_cores(self, loader, earlier, walk->paths, cancellable);
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;
  if (earlier != NULL && seq_stamp_matches(&earlier->conf.stamp, &conf_stamp) &&
      is_as_before(earlier, walk, read))
    return g_steal_pointer(&earlier);

  index = seq_index_new(generation, walk, read, NULL);
  index->conf = (SeqInput){ g_steal_pointer(&conf_path), conf_stamp };
  g_object_set_data_full(G_OBJECT(self), LAST_INDEX, g_object_ref(index), g_object_unref);
  return index;
}

/* The project's root, context and parameters are its own, so other projects are read without them. */
static GPtrArray *
read_neighbours(SeqProject *self, SeqIndex *own, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqLoader) own_loader = seq_project_new_loader(self, NULL);
  SeqFields *sandboxes = seq_loader_get_launch(own_loader)->sandboxes;
  g_autoptr(SeqLoader) loader = seq_loader_new(&(SeqLaunch){ .sandboxes = sandboxes }, NULL);
  g_autoptr(SeqIndex) earlier = recall(self, LAST_NEIGHBOURS, own->generation);
  g_autoptr(GPtrArray) paths = seq_neighbours_list_files(own, sandboxes, cancellable);
  g_autoptr(GPtrArray) read = read_on_all_cores(self, loader, earlier, paths, cancellable);

  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;
  g_object_set_data_full(G_OBJECT(self), LAST_NEIGHBOURS,
                         seq_index_new(own->generation, own->walk, read, NULL), g_object_unref);
  return g_steal_pointer(&read);
}

/* A project that touches this one counts whole, since its jobs share code and state among themselves. */
static GPtrArray *
select_related(SeqIndex *own, GPtrArray *neighbours)
{
  g_autoptr(GHashTable) roots = g_hash_table_new(g_str_hash, g_str_equal);
  GPtrArray *related = g_ptr_array_new();

  for (guint i = 0; i < neighbours->len; i++) {
    SeqIndexedFile *file = neighbours->pdata[i];

    for (guint j = 0; j < file->sequences->len && !g_hash_table_contains(roots, file->root); j++) {
      if (seq_index_is_touched_by(own, file->sequences->pdata[j]))
        g_hash_table_add(roots, file->root);
    }
  }
  for (guint i = 0; i < neighbours->len; i++) {
    if (g_hash_table_contains(roots, ((SeqIndexedFile *)neighbours->pdata[i])->root))
      g_ptr_array_add(related, neighbours->pdata[i]);
  }
  return related;
}

/**
 * seq_project_scan_with_neighbours:
 * @self: a project
 * @cancellable: (nullable): stops the scan
 * @error: return location for an error
 *
 * As seq_project_scan(), but it also reads the projects around this one. The index lists the same files and
 * sequences; its links, sharers and uses include those in the other projects.
 *
 * Returns: (transfer full): the index
 */
SeqIndex *
seq_project_scan_with_neighbours(SeqProject *self, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqIndex) own = seq_project_scan(self, cancellable, error);
  g_autoptr(GPtrArray) neighbours = own != NULL ? read_neighbours(self, own, cancellable, error) : NULL;
  g_autoptr(GPtrArray) related = neighbours != NULL ? select_related(own, neighbours) : NULL;

  if (related == NULL)
    return NULL;
  return related->len > 0 ? seq_index_new(own->generation, own->walk, own->read, related) : g_object_ref(own);
}
