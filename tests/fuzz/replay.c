/* Runs a fuzz target on each file of a folder, as one test a file. */
#include "fuzz/fuzz-support.h"

static void
replay(gconstpointer path)
{
  g_autofree char *data = NULL;
  gsize size;

  g_assert_true(g_file_get_contents(path, &data, &size, NULL));
  LLVMFuzzerTestOneInput((const uint8_t *)data, size);
}

int
main(int argc, char **argv)
{
  g_autoptr(GDir) seeds = NULL;

  g_test_init(&argc, &argv, NULL);
  seeds = g_dir_open(argv[1], 0, NULL);
  for (const char *name; (name = g_dir_read_name(seeds)) != NULL;) {
    g_autofree char *test = g_strconcat("/seed/", name, NULL);

    g_test_add_data_func_full(test, g_build_filename(argv[1], name, NULL), replay, g_free);
  }
  return g_test_run();
}
