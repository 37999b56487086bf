/* Named counters within a run. */
#include <seqfile.h>

#include "seqfile/format/kettle/seq-kettle-counter-private.h"
#include "support/test-support.h"

#define COUNTER(tag, name, counter, start, max)                                                              \
  "<" tag "><name>" name "</name><type>Sequence</type><valuename>id</valuename><use_counter>Y</use_counter>" \
  "<counter_name>" counter "</counter_name><start_at>" start "</start_at><increment_by>1</increment_by>"     \
  "<max_value>" max "</max_value></" tag ">"

#define STEPS(tag)                                                                                           \
  COUNTER(tag, "a", "keys", "1", "3")                                                                        \
  COUNTER(tag, "b", "keys", "1", "3") COUNTER(tag, "c", "Keys", "1", "3") COUNTER(tag, "d", "keys", "7", "9")

static SeqDocument *
load(const char *name, const char *text)
{
  const char *path = test_write(name, text);
  g_autoptr(SeqProject) project = seq_project_new_for_path(path);

  return seq_project_load_document(project, path, NULL);
}

/* Lets the steps with those letters draw in one new run; "!" stands for a failure. */
static void
assert_run(SeqDocument *document, const char *turns, const char *expected)
{
  g_autoptr(SeqKettleRun) run = seq_kettle_run_new();
  g_autoptr(GString) drawn = g_string_new(NULL);

  for (; *turns != '\0'; turns++) {
    gint64 value;

    if (seq_kettle_run_next(run, g_ptr_array_index(seq_document_get_sequences(document), *turns - 'a'),
                            &value, NULL))
      g_string_append_printf(drawn, "%" G_GINT64_FORMAT, value);
    else
      g_string_append_c(drawn, '!');
  }
  g_assert_cmpstr(drawn->str, ==, expected);
}

static void
test_pentaho(void)
{
  g_autoptr(SeqDocument) document = load("a.ktr", "<transformation>" STEPS("step") "</transformation>");

  assert_run(document, "abcabc", "121312");
  assert_run(document, "bb", "12");
  assert_run(document, "ad", "1!");
}

static void
test_hop(void)
{
  g_autoptr(SeqDocument) document = load("a.hpl", "<pipeline>" STEPS("transform") "</pipeline>");

  assert_run(document, "adad", "1231");
  assert_run(document, "dada", "7897");
}

int
main(int argc, char **argv)
{
  test_init(&argc, &argv);
  g_test_add_func("/kettle/run/pentaho", test_pentaho);
  g_test_add_func("/kettle/run/hop", test_hop);
  return g_test_run();
}
