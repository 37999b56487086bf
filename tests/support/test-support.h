/* Files for C tests. All lie in the test's own folder, which is deleted afterwards. */
#pragma once

#include <glib.h>

/* g_test_init() with a private home and data folder. */
void test_init(int *argc, char ***argv);

/* The absolute path of `name` in the test's folder, whose parent folders are made. Freed by GLib. */
const char *test_path(const char *name);

/* Returns the path. */
const char *test_write(const char *name, const char *text);
const char *test_write_bytes(const char *name, const void *data, gsize length);

/* The file's text. Freed by GLib. */
const char *test_read(const char *name);

/* The path of `name` in ../shared; or NULL, with the test marked as skipped, where that is absent. */
const char *test_shared_path(const char *name);
