#include "test-support.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *home;
static pid_t owner;

static int
remove_entry(const char *path, const struct stat *info, int type, struct FTW *place)
{
  return remove(path);
}

static void
remove_home(void)
{
  if (getpid() == owner)
    nftw(home, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

/* GLib's own isolation leaks on purpose, which LeakSanitizer would report for every test. */
void
test_init(int *argc, char ***argv)
{
  static const char *const variables[] = { "HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME" };

  home = g_dir_make_tmp("seqedit-test-XXXXXX", NULL);
  owner = getpid();
  g_assert_no_errno(atexit(remove_home));
  for (gsize i = 0; i < G_N_ELEMENTS(variables); i++)
    g_setenv(variables[i], home, TRUE);
  g_test_init(argc, argv, NULL);
}

static const char *
freed_after_test(char *text)
{
  g_test_queue_free(text);
  return text;
}

const char *
test_path(const char *name)
{
  char *path = g_build_filename(home, g_test_get_path(), "project", name, NULL);
  g_autofree char *folder = g_path_get_dirname(path);

  g_assert_no_errno(g_mkdir_with_parents(folder, 0755));
  return freed_after_test(path);
}

const char *
test_write_bytes(const char *name, const void *data, gsize length)
{
  const char *path = test_path(name);
  FILE *file = fopen(path, "w");

  g_assert_nonnull(file);
  g_assert_cmpuint(fwrite(data, 1, length, file), ==, length);
  g_assert_no_errno(fclose(file));
  return path;
}

const char *
test_write(const char *name, const char *text)
{
  return test_write_bytes(name, text, strlen(text));
}

const char *
test_read(const char *name)
{
  g_autoptr(GError) error = NULL;
  char *text = NULL;

  g_file_get_contents(test_path(name), &text, NULL, &error);
  g_assert_no_error(error);
  return freed_after_test(text);
}

const char *
test_shared_path(const char *name)
{
  const char *source = g_getenv("SEQ_SOURCE_DIR");
  g_autofree char *shared = g_canonicalize_filename("../shared", source);

  if (!g_file_test(shared, G_FILE_TEST_IS_DIR)) {
    g_test_skip("../shared is absent");
    return NULL;
  }
  return freed_after_test(g_build_filename(shared, name, NULL));
}
