#include "seqfile/project/index/seq-walk-private.h"

#include <dirent.h>
#include <errno.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-file-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/format/seq-document.h"

#define STATE_FOLDER "/seq"
#define STATE_EXTENSION ".seq"

typedef struct {
  SeqStamp stamp;
  GPtrArray *files; /* paths, as are the others */
  GPtrArray *states;
  GPtrArray *folders;
  GPtrArray *others; /* symlinks, and entries whose type the file system does not tell */
} Listing;

typedef struct {
  SeqWalk *walk;
  const SeqWalk *earlier;
  GCancellable *cancellable;
  GHashTable *seen; /* the real paths of folders, and of files reached through a link */
  GPtrArray *postponed;
} Walker;

static void
clear_listing(gpointer data)
{
  Listing *listing = data;

  g_ptr_array_unref(listing->files);
  g_ptr_array_unref(listing->states);
  g_ptr_array_unref(listing->folders);
  g_ptr_array_unref(listing->others);
}

static void
release_listing(gpointer listing)
{
  g_atomic_rc_box_release_full(listing, clear_listing);
}

static GPtrArray *
list_for_entry(Listing *listing, const struct dirent *entry, gboolean holds_states)
{
  if (entry->d_name[0] == '.')
    return NULL;
  if (entry->d_type == DT_DIR)
    return listing->folders;
  if (entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN)
    return listing->others;
  if (seq_file_role_for_path(entry->d_name) != SEQ_FILE_OTHER)
    return listing->files;
  return holds_states || seq_path_has_extension(entry->d_name, STATE_EXTENSION) ? listing->states : NULL;
}

/* Looks at names alone, so that data files cost no system call each. */
static Listing *
read_listing(const char *folder, SeqStamp stamp)
{
  gboolean holds_states = g_str_has_suffix(folder, STATE_FOLDER);
  DIR *entries = opendir(folder);
  Listing *listing;

  if (entries == NULL)
    return NULL;
  listing = g_atomic_rc_box_new(Listing);
  *listing = (Listing){ stamp, g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free),
                        g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free) };
  for (const struct dirent *entry; (entry = readdir(entries)) != NULL;) {
    GPtrArray *list = list_for_entry(listing, entry, holds_states);

    if (list != NULL)
      g_ptr_array_add(list, g_build_filename(folder, entry->d_name, NULL));
  }
  closedir(entries);
  return listing;
}

/* FALSE, with errno set, if this folder itself cannot be read. */
static gboolean
search_folder(Walker *self, const char *folder, const char *real)
{
  Listing *listing = self->earlier != NULL ? g_hash_table_lookup(self->earlier->folders, folder) : NULL;
  SeqStamp stamp = seq_stamp_read(folder);

  if (g_cancellable_is_cancelled(self->cancellable) || !g_hash_table_add(self->seen, g_strdup(real)))
    return TRUE;
  if (listing != NULL && seq_stamp_matches(&listing->stamp, &stamp))
    g_atomic_rc_box_acquire(listing);
  else if ((listing = read_listing(folder, stamp)) == NULL)
    return FALSE;

  g_hash_table_insert(self->walk->folders, g_strdup(folder), listing);
  g_ptr_array_extend(self->walk->paths, listing->files, NULL, NULL);
  g_ptr_array_extend(self->walk->states, listing->states, NULL, NULL);
  g_ptr_array_extend(self->postponed, listing->others, NULL, NULL);
  for (guint i = 0; i < listing->folders->len; i++) {
    const char *child = listing->folders->pdata[i];
    g_autofree char *real_child = g_build_filename(real, strrchr(child, G_DIR_SEPARATOR), NULL);

    /* It may hold jobs, so nobody must take it for empty. */
    if (!search_folder(self, child, real_child) && errno == EACCES && !g_str_has_suffix(child, "/lost+found"))
      g_ptr_array_add(self->walk->paths, (char *)child);
  }
  return TRUE;
}

static gboolean
is_listed_already(Walker *self, const char *path, const char *real)
{
  g_autofree char *real_folder = g_path_get_dirname(real);

  if (g_file_test(path, G_FILE_TEST_IS_SYMLINK) && g_hash_table_contains(self->seen, real_folder) &&
      seq_file_role_for_path(real) != SEQ_FILE_OTHER && strrchr(real, G_DIR_SEPARATOR)[1] != '.')
    return TRUE;
  return !g_hash_table_add(self->seen, g_strdup(real));
}

/* Links come last, so that a file that has a plain path goes by that one. */
static void
follow_links(Walker *self)
{
  g_autoptr(GPtrArray) files = g_ptr_array_new();

  for (guint i = 0; i < self->postponed->len; i++) {
    char *path = self->postponed->pdata[i];

    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
      g_autofree char *real = seq_path_real(path);
      gboolean leads_up =
          real[1] == '\0' || seq_path_relative(real, self->walk->real_root) != self->walk->real_root;

      if (!leads_up)
        search_folder(self, path, real);
    } else if (seq_file_role_for_path(path) != SEQ_FILE_OTHER) {
      g_ptr_array_add(files, path);
    }
  }
  for (guint i = 0; i < files->len; i++) {
    g_autofree char *real = seq_path_real(files->pdata[i]);

    if (!is_listed_already(self, files->pdata[i], real))
      g_ptr_array_add(self->walk->paths, files->pdata[i]);
  }
}

static int
compare_paths(gconstpointer a, gconstpointer b)
{
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void
seq_walk_sort(GPtrArray *paths)
{
  g_ptr_array_sort(paths, compare_paths);
}

GPtrArray *
seq_walk_list_folders(const char *folder)
{
  GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
  Listing *listing = read_listing(folder, (SeqStamp){ 0 });

  if (listing == NULL)
    return folders;
  g_ptr_array_extend(folders, listing->folders, (GCopyFunc)(GCallback)g_strdup, NULL);
  for (guint i = 0; i < listing->others->len; i++) {
    if (g_file_test(listing->others->pdata[i], G_FILE_TEST_IS_DIR))
      g_ptr_array_add(folders, g_strdup(listing->others->pdata[i]));
  }
  release_listing(listing);
  return folders;
}

SeqWalk *
seq_walk_new(const char *root, const SeqWalk *earlier, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqWalk) self = g_atomic_rc_box_new0(SeqWalk);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GPtrArray) postponed = g_ptr_array_new();
  Walker walker = { self, earlier, cancellable, seen, postponed };

  self->root = g_strdup(root);
  self->real_root = seq_path_real(root);
  self->paths = g_ptr_array_new();
  self->states = g_ptr_array_new();
  self->folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_listing);
  if (!search_folder(&walker, root, self->real_root)) {
    seq_fail_errno(error, errno, _("The folder %s cannot be read"), root);
    return NULL;
  }
  follow_links(&walker);
  self->has_symlinks = postponed->len > 0;
  seq_walk_sort(self->paths);
  seq_walk_sort(self->states);
  return g_cancellable_set_error_if_cancelled(cancellable, error) ? NULL : g_steal_pointer(&self);
}

static void
clear_walk(gpointer data)
{
  SeqWalk *self = data;

  g_ptr_array_unref(self->paths);
  g_ptr_array_unref(self->states);
  g_hash_table_unref(self->folders);
  g_free(self->root);
  g_free(self->real_root);
}

SeqWalk *
seq_walk_ref(SeqWalk *self)
{
  return g_atomic_rc_box_acquire(self);
}

void
seq_walk_unref(SeqWalk *self)
{
  g_atomic_rc_box_release_full(self, clear_walk);
}

gboolean
seq_walk_may_be_state(const char *path)
{
  g_autofree char *folder = g_path_get_dirname(path);

  return g_str_has_suffix(folder, STATE_FOLDER) || seq_path_has_extension(path, STATE_EXTENSION);
}
