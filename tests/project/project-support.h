/* Small projects for the tests of changes. */
#pragma once

#include <seqfile.h>
#include <string.h>

#include "support/test-support.h"

#define WORKSPACE "PROJECT=.\nSEQ_DIR=${PROJECT}/seq\n"
#define GRAPH(sequences)                                                                                     \
  "<?xml version=\"1.0\"?>\n<Graph name=\"g\">\n<Global>\n<Property fileURL=\"workspace.prm\"/>\n" sequences \
  "<Dictionary/>\n</Global>\n</Graph>\n"
#define ORDERS                                                                                               \
  "<Sequence cached=\"1\" fileURL=\"${SEQ_DIR}/orders.seq\" id=\"Sequence0\" name=\"orders\" start=\"1\" "   \
  "step=\"1\" type=\"SIMPLE_SEQUENCE\"/>\n"

static inline SeqProject *
make_project(const char *graph)
{
  test_write("workspace.prm", WORKSPACE);
  test_write("seq/.keep", "");
  return seq_project_new_for_path(test_write("graph/a.grf", graph));
}

static inline void
write_state(const char *name, gint64 value)
{
  gint64 stored = GINT64_TO_BE(value);

  test_write_bytes(name, &stored, sizeof stored);
}

static inline gint64
read_state(const char *name)
{
  gint64 stored;

  memcpy(&stored, test_read(name), sizeof stored);
  return GINT64_FROM_BE(stored);
}

/* Freed after the test. */
static inline SeqSequence *
find(SeqProject *project, const char *ref)
{
  g_autoptr(GError) error = NULL;
  SeqSequence *sequence = seq_project_find(project, ref, NULL, &error);

  g_assert_no_error(error);
  g_test_queue_unref(sequence);
  return sequence;
}

/* From "key=value" pairs with blanks between. Freed after the test. */
static inline SeqFields *
fields_of(const char *pairs)
{
  g_auto(GStrv) words = g_strsplit_set(pairs, " =", -1);
  SeqFields *fields = seq_fields_new();

  for (guint i = 0; words[i] != NULL; i += 2)
    seq_fields_set(fields, words[i], words[i + 1]);
  g_test_queue_destroy((GDestroyNotify)seq_fields_free, fields);
  return fields;
}

/* Applies a change that needs no confirmation. Freed after the test. */
static inline SeqChange *
apply(SeqChange *change)
{
  g_autoptr(GError) error = NULL;

  g_assert_nonnull(change);
  g_test_queue_unref(change);
  seq_change_apply(change, NULL, &error);
  g_assert_no_error(error);
  return change;
}

static inline void
add_files(GHashTable *files, const char *folder)
{
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name(dir)) != NULL;) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GFile) file = g_file_new_for_path(path);

    if (g_file_test(path, G_FILE_TEST_IS_DIR))
      add_files(files, path);
    else if (seq_file_role_for_path(path) != SEQ_FILE_OTHER || g_str_has_prefix(name, ".seqedit-"))
      g_hash_table_insert(files, g_steal_pointer(&path), g_file_load_bytes(file, NULL, NULL, NULL));
  }
}

/* The bytes of every definition file, and of anything that a change left behind. */
static inline GHashTable *
read_definitions(const char *root)
{
  GHashTable *files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);

  add_files(files, root);
  return files;
}

static inline void
assert_definitions_are(const char *root, GHashTable *expected)
{
  g_autoptr(GHashTable) found = read_definitions(root);
  GHashTableIter iter;
  gpointer path;
  gpointer bytes;

  g_assert_cmpuint(g_hash_table_size(found), ==, g_hash_table_size(expected));
  for (g_hash_table_iter_init(&iter, found); g_hash_table_iter_next(&iter, &path, &bytes);) {
    if (!g_hash_table_contains(expected, path) || !g_bytes_equal(bytes, g_hash_table_lookup(expected, path)))
      g_error("%s is not as it was", (const char *)path);
  }
}
