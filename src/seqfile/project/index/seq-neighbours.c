#include "seqfile/project/index/seq-neighbours-private.h"

#include <string.h>

#include "seqfile/base/seq-limits-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/format/seq-document.h"
#include "seqfile/format/seq-loader-private.h"

/* How far above a folder that is no project the one that it serves may be, as for Shop/conf/sales/. */
#define LOOSE_LEVELS 3
/* Searching for more than these is no faster than parsing. */
#define MOST_CLUES 16

typedef struct {
  const SeqWalk *own;
  GCancellable *cancellable;
  GHashTable *clues; /* whatever reaches our files must spell out one of these; "" is in every file */
  GHashTable *seen;  /* real paths */
  GPtrArray *paths;
} Search;

/* The longest plain part of the name, which reads the same in any encoding and with any escapes. The table tells
 * whether that is the whole name. */
static void
add_clue(GHashTable *clues, const char *path)
{
  g_autofree char *name = g_path_get_basename(path);
  g_auto(GStrv) parts =
      g_strsplit(g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.", '/'), "/", -1);
  const char *longest = "";

  for (GStrv part = parts; *part != NULL; part++)
    longest = strlen(*part) > strlen(longest) ? *part : longest;
  if (g_hash_table_size(clues) >= MOST_CLUES && !g_hash_table_contains(clues, longest))
    longest = "";
  if (!g_hash_table_contains(clues, longest) || !g_str_equal(longest, name))
    g_hash_table_insert(clues, g_strdup(longest), GINT_TO_POINTER(g_str_equal(longest, name)));
}

static gboolean
is_outside(const char *root, const char *path)
{
  return path != NULL && seq_path_relative(root, path) == path;
}

static GHashTable *
collect_clues(SeqIndex *own, const SeqFields *sandboxes)
{
  GHashTable *clues = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  add_clue(clues, own->walk->root);
  add_clue(clues, own->walk->real_root);
  for (guint i = 0; i < seq_fields_get_count(sandboxes); i++)
    add_clue(clues, seq_fields_get_key(sandboxes, i));
  for (guint i = 0; i < own->sequences->len; i++) {
    SeqSequence *sequence = own->sequences->pdata[i];
    const char *shared = sequence->shared ? sequence->path : sequence->config_path;
    const char *real = shared != NULL ? g_hash_table_lookup(own->real_paths, shared) : NULL;
    const char *state =
        seq_sequence_get_state_path(sequence) != NULL ? seq_sequence_get_store_key(sequence) : NULL;

    if (is_outside(own->walk->real_root, real))
      add_clue(clues, real);
    if (is_outside(own->walk->real_root, state))
      add_clue(clues, state);
  }
  return clues;
}

static gboolean
holds_word(const char *text, const char *word)
{
  for (const char *at = text; (at = strstr(at, word)) != NULL; at++) {
    if ((at == text || !g_ascii_isalnum(at[-1])) && !g_ascii_isalnum(at[strlen(word)]))
      return TRUE;
  }
  return FALSE;
}

static gboolean
holds_clue(Search *self, const char *path)
{
  g_autoptr(GBytes) bytes = seq_file_read(path, path, SEQ_LIMIT_DOCUMENT_BYTES, NULL, NULL);
  const char *text = bytes != NULL && g_bytes_get_size(bytes) > 0 ? g_bytes_get_data(bytes, NULL) : "";
  GHashTableIter iter;
  gpointer clue, is_whole;

  for (g_hash_table_iter_init(&iter, self->clues); g_hash_table_iter_next(&iter, &clue, &is_whole);) {
    if (is_whole ? holds_word(text, clue) : strstr(text, clue) != NULL)
      return TRUE;
  }
  /* A NUL means UTF-16, which cannot be searched so. */
  return bytes != NULL && strlen(text) < g_bytes_get_size(bytes);
}

static gboolean
is_new(Search *self, const char *path)
{
  g_autofree char *real = seq_path_real(path);

  return is_outside(self->own->real_root, real) && g_hash_table_add(self->seen, g_steal_pointer(&real));
}

/* A symlink can lead to our files under any name. */
static gboolean
may_reach_us(Search *self, const SeqWalk *walk)
{
  gboolean found = walk->has_symlinks;

  for (guint i = 0; !found && i < walk->paths->len && !g_cancellable_is_cancelled(self->cancellable); i++)
    found = holds_clue(self, walk->paths->pdata[i]);
  return found;
}

static void
add_tree(Search *self, const char *folder)
{
  g_autoptr(SeqWalk) walk = is_new(self, folder) ? seq_walk_new(folder, NULL, self->cancellable, NULL) : NULL;

  if (walk == NULL || !may_reach_us(self, walk))
    return;
  for (guint i = 0; i < walk->paths->len; i++) {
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
seq_neighbours_list_files(SeqIndex *own, const SeqFields *sandboxes, GCancellable *cancellable)
{
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  gboolean is_loose = seq_folder_is_loose(own->walk->root);
  g_autofree char *folder = g_path_get_dirname(own->walk->root);
  g_autoptr(GHashTable) clues = collect_clues(own, sandboxes);
  Search search = { own->walk, cancellable, clues, seen, g_ptr_array_new_with_free_func(g_free) };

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
