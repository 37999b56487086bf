#include <glib/gstdio.h>
#include <json-glib/json-glib.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "seqfile/store/seq-store-private.h"
#include "store/store-support.h"

static gint64 ignored;

static gint64
current(SeqGenerator *generator)
{
  gint64 value = 0;

  g_assert_true(seq_generator_current(generator, &value, NULL, NULL));
  return value;
}

static SeqPosition
peek(void)
{
  g_autoptr(SeqStore) store = open_store(1);
  SeqPosition position;

  g_assert_true(seq_store_peek(store, &position, NULL, NULL));
  return position;
}

static void
test_blocks(void)
{
  g_autoptr(SeqGenerator) generator = open_in(STATE, 10, -5, 3);

  g_assert_cmpint(current(generator), ==, 10);
  g_assert_false(g_file_test(test_path(STATE), G_FILE_TEST_EXISTS));
  for (gint64 i = 0; i < 7; i++) {
    g_assert_cmpint(next(generator), ==, 10 - 5 * i);
    g_assert_cmpint(current(generator), ==, 10 - 5 * i);
    g_assert_cmpint(get_state(), ==, 10 - 15 * (i / 3 + 1));
  }
  g_assert_true(seq_generator_close(generator, NULL, NULL));
  g_assert_cmpint(get_state(), ==, -25);
  assert_fails(seq_generator_next(generator, &ignored, NULL, &error), SEQ_ERROR_REFUSED, "closed");
}

static void
test_range(void)
{
  g_autoptr(SeqGenerator) generator = open_in(STATE, 1, 1, 10);
  g_autoptr(SeqGenerator) other = open_in(STATE, 1, 1, 1);
  g_autoptr(GArray) runs = NULL;

  g_assert_cmpint(next(generator), ==, 1);
  g_assert_cmpint(next(other), ==, 11);
  runs = seq_generator_draw(generator, 100, NULL, NULL);
  g_assert_cmpuint(runs->len, ==, 2);
  g_assert_cmpmem(runs->data, 2 * sizeof(SeqRun), ((SeqRun[]){ { 2, 1, 9 }, { 12, 1, 91 } }),
                  2 * sizeof(SeqRun));
  g_assert_cmpint(get_state(), ==, 103);
  g_assert_cmpint(current(generator), ==, 102);
}

static void
test_no_give_back_after_others(void)
{
  g_autoptr(SeqGenerator) first = open_in(STATE, 1, 1, 10);
  g_autoptr(SeqGenerator) second = NULL;

  g_assert_cmpint(symlink(STATE, test_path("alias.seq")), ==, 0);
  second = open_in("alias.seq", 500, 1, 10);
  g_assert_cmpint(next(first), ==, 1);
  g_assert_cmpint(next(second), ==, 11);
  g_clear_object(&first);
  g_assert_cmpint(get_state(), ==, 21);
  g_clear_object(&second);
  g_assert_cmpint(get_state(), ==, 12);
}

static void
test_unused_values_make_moves_busy(void)
{
  g_autoptr(SeqGenerator) holder = open_in(STATE, 1, 1, 3);
  g_autoptr(SeqStore) store = open_store(1);
  SeqPosition before;

  /* The first block creates the file, and the second finds it. */
  for (int block = 0; block < 2; block++) {
    next(holder);
    next(holder);
    g_assert_true(peek().in_use);
    assert_fails(seq_store_reset(store, 1, &before, NULL, &error), SEQ_ERROR_BUSY, STATE);
    assert_fails(seq_store_advance(store, 100, &before, NULL, &error), SEQ_ERROR_BUSY, STATE);
    assert_fails(seq_store_forget(store, &before, NULL, &error), SEQ_ERROR_BUSY, STATE);
    next(holder);
    g_assert_false(peek().in_use);
  }
  g_assert_true(seq_store_advance(store, 100, &before, NULL, NULL));
  g_assert_cmpint(before.next, ==, 7);
  g_assert_cmpint(next(holder), ==, 100);
}

/* The engine gives 1 2 3 4 1 2 3 here. */
static void
test_reset_drops_the_cache(void)
{
  g_autoptr(SeqGenerator) generator = open_in(STATE, 1, 1, 5);

  next(generator);
  next(generator);
  g_assert_true(seq_generator_reset(generator, NULL, NULL));
  g_assert_cmpint(current(generator), ==, 1);
  for (gint64 expected = 1; expected <= 12; expected++)
    g_assert_cmpint(next(generator), ==, expected);
}

static void
test_end_of_range(void)
{
  g_autoptr(SeqGenerator) generator = open_in(STATE, G_MAXINT64 - 3, 1, 1000);
  g_autoptr(SeqGenerator) falling = open_in("down.seq", G_MININT64 + 7, -7, 1);
  g_autoptr(SeqGenerator) stuck = open_in("stuck.seq", 1, 0, 1);

  assert_fails(seq_generator_draw(generator, G_MAXUINT64, NULL, &error), SEQ_ERROR_EXHAUSTED, "after 3 more");
  g_assert_false(g_file_test(test_path(STATE), G_FILE_TEST_EXISTS));
  for (gint64 left = 3; left > 0; left--)
    g_assert_cmpint(next(generator), ==, G_MAXINT64 - left);
  assert_fails(seq_generator_next(generator, &ignored, NULL, &error), SEQ_ERROR_EXHAUSTED, "“orders”");
  g_assert_cmpint(get_state(), ==, G_MAXINT64);

  g_assert_cmpint(next(falling), ==, G_MININT64 + 7);
  assert_fails(seq_generator_next(falling, &ignored, NULL, &error), SEQ_ERROR_EXHAUSTED, "“orders”");
  assert_fails(seq_generator_next(stuck, &ignored, NULL, &error), SEQ_ERROR_INVALID,
               "“orders” has a step of 0");
}

static void
test_replaced_file(void)
{
  g_autoptr(SeqGenerator) generator = open_in(STATE, 1, 1, 2);

  next(generator);
  next(generator);
  g_assert_cmpint(g_unlink(test_path(STATE)), ==, 0);
  set_state(700);
  g_assert_cmpint(next(generator), ==, 700);

  /* Unused values go back only to the file that they came from. */
  g_assert_cmpint(g_unlink(test_path(STATE)), ==, 0);
  set_state(702);
  g_clear_object(&generator);
  g_assert_cmpint(get_state(), ==, 702);
}

static void
test_damaged_file(void)
{
  g_autoptr(SeqGenerator) generator = open_in(STATE, 1, 1, 1);
  g_autoptr(SeqStore) store = open_store(1);
  SeqPosition position;

  next(generator);
  next(generator);
  for (int size = 3; size >= 0; size -= 3) {
    g_assert_cmpint(truncate(test_path(STATE), size), ==, 0);
    assert_fails(seq_generator_next(generator, &ignored, NULL, &error), SEQ_ERROR_CORRUPT_STATE, "truncated");
    assert_fails(seq_store_advance(store, 9, &position, NULL, &error), SEQ_ERROR_CORRUPT_STATE, "truncated");
    assert_fails(seq_store_peek(store, &position, NULL, &error), SEQ_ERROR_CORRUPT_STATE, STATE);
    g_assert_false(position.known);
    g_assert_true(seq_store_reset(store, 50, &position, NULL, NULL));
    g_assert_cmpint(next(generator), ==, 50);
  }
}

static void
test_foreign_file(void)
{
  g_autoptr(SeqGenerator) generator = open_in(STATE, 1, 1, 1);
  g_autoptr(SeqStore) store = open_store(1);
  SeqPosition position;

  test_write(STATE, "Dear diary");
  assert_fails(seq_store_peek(store, &position, NULL, &error), SEQ_ERROR_CORRUPT_STATE, "longer");
  g_assert_cmphex(position.next, ==, 0x4465617220646961);
  assert_fails(seq_generator_next(generator, &ignored, NULL, &error), SEQ_ERROR_CORRUPT_STATE, "longer");
  assert_fails(seq_store_reset(store, 1, &position, NULL, &error), SEQ_ERROR_CORRUPT_STATE, "longer");
  assert_fails(seq_store_forget(store, &position, NULL, &error), SEQ_ERROR_CORRUPT_STATE, "longer");
  g_assert_cmpstr(test_read(STATE), ==, "Dear diary");

  g_assert_cmpint(g_unlink(test_path(STATE)), ==, 0);
  g_assert_cmpint(mkfifo(test_path(STATE), 0600), ==, 0);
  assert_fails(seq_store_peek(store, &position, NULL, &error), SEQ_ERROR_CORRUPT_STATE, "regular");
  assert_fails(seq_store_reset(store, 1, &position, NULL, &error), SEQ_ERROR_CORRUPT_STATE, "regular");
}

static void
test_dangling_symlink(void)
{
  g_autoptr(SeqGenerator) generator = open_in("elsewhere/alias.seq", 4, 1, 5);

  g_assert_cmpint(symlink("../" STATE, test_path("elsewhere/alias.seq")), ==, 0);
  g_assert_cmpint(next(generator), ==, 4);
  g_assert_cmpint(get_state(), ==, 9);
  g_assert_true(peek().in_use);
}

static void
test_fork(void)
{
  g_autoptr(SeqGenerator) generator = open_in(STATE, 1, 1, 10);
  int status;
  pid_t child;

  next(generator);
  child = fork();
  if (child == 0) {
    gboolean drew = seq_generator_next(generator, &ignored, NULL, NULL);

    g_clear_object(&generator);
    _exit(drew);
  }
  g_assert_cmpint(waitpid(child, &status, 0), ==, child);
  g_assert_cmpint(status, ==, 0);
  g_assert_cmpint(get_state(), ==, 11);
  g_assert_true(peek().in_use);
  g_assert_cmpint(next(generator), ==, 2);
}

static SeqGenerator *
open_counter(gint64 start, gint64 step, gint64 max)
{
  g_autoptr(SeqDefinition) definition = seq_definition_new("line", start, step);

  definition->has_max = TRUE;
  definition->max = max;
  return seq_generator_new(definition, NULL);
}

/* Mixes single draws and ranges, against plain counting. */
static void
test_random_counters(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(3);

  for (int round = 0; round < 300; round++) {
    gint64 start = g_rand_int_range(random, -6, 7);
    gint64 step = g_rand_int_range(random, 1, 7) * (round % 2 ? 1 : -1);
    gint64 max = g_rand_int_range(random, -20, 21);
    g_autoptr(SeqGenerator) generator = open_counter(start, step, max);
    gint64 period = (max - start) * step > 0 ? (max - start) / step + 1 : G_MAXINT64;

    for (gint64 k = 0; k < 10000;) {
      g_autoptr(GArray) runs =
          seq_generator_draw(generator, (guint64)g_rand_int_range(random, 0, 3000), NULL, NULL);

      for (SeqRun *run = (SeqRun *)runs->data, *end = run + runs->len; run < end; run++) {
        for (gint64 i = 0; i < (gint64)run->count; i++)
          g_assert_cmpint(run->first + i * run->step, ==, start + step * (k++ % period));
      }
      for (int i = 0; i < 500; i++)
        g_assert_cmpint(next(generator), ==, start + step * (k++ % period));
    }
    g_assert_true(seq_generator_reset(generator, NULL, NULL));
    g_assert_cmpint(next(generator), ==, start);
  }
}

static void
check_vector(JsonArray *vectors, guint position, JsonNode *node, gpointer unused)
{
  JsonObject *vector = json_node_get_object(node);
  JsonArray *values = json_object_get_array_member(vector, "values");
  gint64 step = json_object_get_int_member(vector, "increment");
  gint64 sound =
      json_object_get_int_member_with_default(vector, "overflow_at", json_array_get_length(values));
  g_autoptr(SeqGenerator) generator = open_counter(json_object_get_int_member(vector, "start"), step,
                                                   json_object_get_int_member(vector, "max"));

  g_test_message("%s", json_object_get_string_member(vector, "name"));
  if (step == 0) {
    assert_fails(seq_generator_next(generator, &ignored, NULL, &error), SEQ_ERROR_INVALID, "“line”");
    return;
  }
  for (guint i = 0; i < sound; i++)
    g_assert_cmpint(next(generator), ==, json_array_get_int_element(values, i));
  if (sound < json_array_get_length(values) &&
      !seq_definition_cycles(seq_generator_get_definition(generator)))
    assert_fails(seq_generator_next(generator, &ignored, NULL, &error), SEQ_ERROR_EXHAUSTED, "“line”");
}

static void
test_counter_vectors(void)
{
  const char *path = test_shared_path("formats/counter-vectors.json");
  g_autoptr(JsonParser) parser = json_parser_new();

  if (path == NULL)
    return;
  g_assert_true(json_parser_load_from_file(parser, path, NULL));
  json_array_foreach_element(json_node_get_array(json_parser_get_root(parser)), check_vector, NULL);
}

static void
check_printed(SeqRun run, gsize size)
{
  g_autoptr(GString) expected = g_string_new(NULL);
  g_autoptr(GString) printed = g_string_new(NULL);
  g_autofree char *buffer = g_malloc(size);

  for (guint64 i = 0; i < run.count; i++)
    g_string_append_printf(expected, "%" G_GINT64_FORMAT "\n",
                           (gint64)((guint64)run.first + i * (guint64)run.step));
  while (run.count > 0)
    g_string_append_len(printed, buffer, (gssize)seq_run_print(&run, buffer, size));
  g_assert_cmpstr(printed->str, ==, expected->str);
}

static void
test_print(void)
{
  static const gint64 steps[] = { 1, -1, 7, -7, 1000, -9999, 10000, 123456789012 };
  guint64 power = 1;

  for (int digits = 0; digits <= 19; digits++, power *= 10) {
    /* The last round crosses from one end of the range to the other. */
    guint64 edge = digits < 19 ? power : G_MAXINT64;

    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++) {
      guint64 lead = 150 * (guint64)steps[i];

      check_printed((SeqRun){ (gint64)(edge - lead), steps[i], 300 }, 32 + 97 * i);
      check_printed((SeqRun){ (gint64)(-edge - lead), steps[i], 300 }, 4096);
    }
  }
  check_printed((SeqRun){ -25000, 1, 50000 }, 65536);
}

int
main(int argc, char **argv)
{
  test_init(&argc, &argv);
  g_test_add_func("/generator/blocks", test_blocks);
  g_test_add_func("/generator/range", test_range);
  g_test_add_func("/generator/no-give-back-after-others", test_no_give_back_after_others);
  g_test_add_func("/generator/unused-values-make-moves-busy", test_unused_values_make_moves_busy);
  g_test_add_func("/generator/reset-drops-the-cache", test_reset_drops_the_cache);
  g_test_add_func("/generator/end-of-range", test_end_of_range);
  g_test_add_func("/generator/fork", test_fork);
  g_test_add_func("/state-file/replaced", test_replaced_file);
  g_test_add_func("/state-file/damaged", test_damaged_file);
  g_test_add_func("/state-file/foreign", test_foreign_file);
  g_test_add_func("/state-file/dangling-symlink", test_dangling_symlink);
  g_test_add_func("/counter/random", test_random_counters);
  g_test_add_func("/counter/vectors", test_counter_vectors);
  g_test_add_func("/run/print", test_print);
  return g_test_run();
}
