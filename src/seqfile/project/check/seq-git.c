#include "seqfile/project/check/seq-git-private.h"

#include <string.h>

#include "seqfile/base/seq-path.h"

/* Keeps a command line far below the system's limit. */
#define PATHS_PER_CALL 500

/* The top of the work tree that holds `folder`, or "". `tops` remembers the answers. */
static const char *
find_top(GHashTable *tops, const char *folder)
{
  char *top = g_hash_table_lookup(tops, folder);

  if (top == NULL) {
    g_autofree char *marker = g_build_filename(folder, ".git", NULL);
    g_autofree char *parent = g_path_get_dirname(folder);

    if (g_file_test(marker, G_FILE_TEST_EXISTS))
      top = g_strdup(folder);
    else
      top = g_strdup(strcmp(parent, folder) != 0 ? find_top(tops, parent) : "");
    g_hash_table_insert(tops, g_strdup(folder), top);
  }
  return top;
}

static void
ask_git(const char *top, char **paths, guint count, GHashTable *tracked, GCancellable *cancellable)
{
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_autoptr(GSubprocess) git = NULL;
  g_autoptr(GBytes) output = NULL;
  g_auto(GStrv) command = NULL;
  const char *names;
  gsize size;

  /* A repository's own settings could name a program to run as its file monitor. */
  g_strv_builder_add_many(builder, "git", "-C", top, "-c", "core.fsmonitor=", "--literal-pathspecs",
                          "ls-files", "-z", "--", NULL);
  for (guint i = 0; i < count; i++)
    g_strv_builder_add(builder, seq_path_relative(top, paths[i]));
  command = g_strv_builder_end(builder);
  git = g_subprocess_newv((const char *const *)command,
                          G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL);
  if (git == NULL || !g_subprocess_communicate(git, NULL, cancellable, &output, NULL, NULL))
    return;
  names = g_bytes_get_data(output, &size);
  for (gsize at = 0; at < size && memchr(names + at, '\0', size - at) != NULL; at += strlen(names + at) + 1)
    g_hash_table_add(tracked, g_build_filename(top, names + at, NULL));
}

GHashTable *
seq_git_select_tracked(GPtrArray *paths, GCancellable *cancellable)
{
  g_autoptr(GHashTable) tops = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr(GHashTable) trees =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
  GHashTable *tracked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GHashTableIter iter;
  GPtrArray *members;
  const char *top;

  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *folder = g_path_get_dirname(paths->pdata[i]);

    if (*(top = find_top(tops, folder)) == '\0')
      continue;
    if ((members = g_hash_table_lookup(trees, top)) == NULL)
      g_hash_table_insert(trees, (gpointer)top, members = g_ptr_array_new());
    g_ptr_array_add(members, paths->pdata[i]);
  }
  for (g_hash_table_iter_init(&iter, trees);
       g_hash_table_iter_next(&iter, (gpointer *)&top, (gpointer *)&members);) {
    for (guint i = 0; i < members->len; i += PATHS_PER_CALL)
      ask_git(top, (char **)members->pdata + i, MIN(members->len - i, PATHS_PER_CALL), tracked, cancellable);
  }
  return tracked;
}
