#include "seqfile/project/index/seq-neighbours-private.h"

#include <string.h>

#include "seqfile/base/seq-path.h"
#include "seqfile/format/seq-document.h"
#include "seqfile/format/seq-loader-private.h"

/* How far above a folder that is no project the one that it serves may be, as for Shop/conf/sales/. */
#define LOOSE_LEVELS 3

typedef struct {
  const SeqWalk *own;
  GCancellable *cancellable;
  GHashTable *seen; /* real paths */
  GPtrArray *paths;
} Search;

static gboolean
is_new(Search *self, const char *path)
{
  g_autofree char *real = seq_path_real(path);

  return seq_path_relative(self->own->real_root, real) == real &&
         g_hash_table_add(self->seen, g_steal_pointer(&real));
}

static void
add_tree(Search *self, const char *folder)
{
  g_autoptr(SeqWalk) walk = is_new(self, folder) ? seq_walk_new(folder, NULL, self->cancellable, NULL) : NULL;

  for (guint i = 0; walk != NULL && i < walk->paths->len; i++) {
    if (is_new(self, walk->paths->pdata[i]))
      g_ptr_array_add(self->paths, g_strdup(walk->paths->pdata[i]));
  }
}

/* The folder that holds the jobs of the project at `folder`, or NULL if there is no project. */
static char *
dup_job_folder(const char *folder)
{
  g_autofree char *graphs = g_build_filename(folder, "graph", NULL);

  if (seq_folder_is_project(folder))
    return g_strdup(folder);
  return g_file_test(graphs, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&graphs) : NULL;
}

gboolean
seq_folder_is_loose(const char *folder)
{
  g_autofree char *jobs = dup_job_folder(folder);

  return jobs == NULL;
}

static gboolean
add_project(Search *self, const char *folder)
{
  g_autofree char *jobs = dup_job_folder(folder);

  if (jobs != NULL)
    add_tree(self, jobs);
  return jobs != NULL;
}

static void
add_loose_jobs(Search *self, const char *folder)
{
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);

  for (const char *name; entries != NULL && (name = g_dir_read_name(entries)) != NULL;) {
    g_autofree char *path =
        seq_file_role_for_path(name) == SEQ_FILE_JOB ? g_build_filename(folder, name, NULL) : NULL;

    if (path != NULL && is_new(self, path))
      g_ptr_array_add(self->paths, g_steal_pointer(&path));
  }
}

static void
add_level(Search *self, const char *folder, gboolean with_loose_jobs)
{
  g_autoptr(GPtrArray) children = seq_walk_list_folders(folder);

  add_project(self, folder);
  if (with_loose_jobs)
    add_loose_jobs(self, folder);
  for (guint i = 0; i < children->len && !g_cancellable_is_cancelled(self->cancellable); i++) {
    if (!add_project(self, children->pdata[i]) && with_loose_jobs)
      add_loose_jobs(self, children->pdata[i]);
  }
}

GPtrArray *
seq_neighbours_list_files(const SeqWalk *own, const SeqFields *sandboxes, GCancellable *cancellable)
{
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  gboolean is_loose = seq_folder_is_loose(own->root);
  g_autofree char *folder = g_path_get_dirname(own->root);
  Search search = { own, cancellable, seen, g_ptr_array_new_with_free_func(g_free) };

  for (guint i = 0; i < seq_fields_get_count(sandboxes); i++)
    add_tree(&search, seq_fields_get(sandboxes, seq_fields_get_key(sandboxes, i)));
  for (guint level = 0; level < (is_loose ? LOOSE_LEVELS : 1) && strcmp(folder, "/") != 0; level++) {
    g_autofree char *below = g_steal_pointer(&folder);

    add_level(&search, below, is_loose && level == 0);
    folder = g_path_get_dirname(below);
  }
  seq_walk_sort(search.paths);
  return search.paths;
}
