#include <seqfile.h>

#include "support/test-support.h"

static void
test_numbers(void)
{
  static const char *const wrong[] = { "", "1e3", "1.0", "0x10", "5L", "1 2", "9223372036854775808" };
  gint64 value = 0;

  g_assert_true(seq_number_parse(" +9007199254740993 ", &value, NULL));
  g_assert_cmpint(value, ==, 9007199254740993);
  g_assert_true(seq_number_parse("-9223372036854775808", &value, NULL));
  g_assert_cmpint(value, ==, G_MININT64);
  for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++)
    g_assert_false(seq_number_parse(wrong[i], &value, NULL));
}

/* Each closed form, beside counting one value at a time. */
static void
test_arithmetic(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(7);

  for (int round = 0; round < 5000; round++) {
    gint64 step = g_rand_int_range(random, 1, 6) * (g_rand_boolean(random) ? 1 : -1);
    g_autoptr(SeqDefinition) definition = seq_definition_new("s", g_rand_int_range(random, -9, 10), step);
    gint64 bound = g_rand_int_range(random, -30, 31);
    gint64 counted = definition->start;
    guint64 count = 0;
    gint64 value;

    for (; step > 0 ? counted <= bound : counted >= bound; counted += step)
      count++;
    g_assert_cmpuint(seq_definition_count_until(definition, definition->start, bound), ==, count);
    g_assert_true(seq_definition_first_past(definition, definition->start, bound, &value));
    g_assert_cmpint(value, ==, counted);

    definition->has_max = TRUE;
    definition->max = bound;
    counted = definition->start;
    for (guint64 skipped = 0; skipped < 40; skipped++) {
      g_assert_true(seq_definition_skip(definition, definition->start, skipped, &value));
      g_assert_cmpint(value, ==, counted);
      counted += step;
      if (seq_definition_cycles(definition) && seq_definition_is_ahead(definition, counted, bound))
        counted = definition->start;
    }
  }
}

static void
test_range_end(void)
{
  g_autoptr(SeqDefinition) definition = seq_definition_new("s", G_MININT64, 1);
  g_autofree char *last = seq_definition_describe_following(definition, G_MAXINT64 - 1, 3);
  gint64 value;

  g_assert_cmpuint(seq_definition_count_left(definition, G_MININT64), ==, G_MAXUINT64);
  g_assert_cmpuint(seq_definition_count_left(definition, G_MAXINT64), ==, 1);
  g_assert_false(seq_definition_skip(definition, G_MAXINT64, 1, &value));
  g_assert_false(seq_definition_first_past(definition, 0, G_MAXINT64, &value));
  g_assert_cmpstr(last, ==, "then 9223372036854775807, and there the 64-bit range ends");
}

static void
test_many_fields(void)
{
  g_autoptr(SeqFields) fields = seq_fields_new();

  for (int i = 0; i < 300; i++) {
    g_autofree char *key = g_strdup_printf("k%d", i % 100);
    g_autofree char *value = g_strdup_printf("%d", i);

    seq_fields_set(fields, key, i == 250 ? NULL : value);
  }
  g_assert_cmpuint(seq_fields_get_count(fields), ==, 99);
  g_assert_null(seq_fields_get(fields, "k50"));
  g_assert_cmpstr(seq_fields_get(fields, "k99"), ==, "299");
  g_assert_cmpstr(seq_fields_get_key(fields, 50), ==, "k51");
}

int
main(int argc, char **argv)
{
  test_init(&argc, &argv);
  g_test_add_func("/number/parse", test_numbers);
  g_test_add_func("/definition/arithmetic", test_arithmetic);
  g_test_add_func("/definition/range-end", test_range_end);
  g_test_add_func("/fields/many", test_many_fields);
  return g_test_run();
}
