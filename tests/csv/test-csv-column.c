#include <string.h>

#include "seqfile/base/seq-error.h"
#include "seqfile/csv/seq-csv-column-private.h"
#include "support/test-support.h"

static const struct RangeCase {
  const char *path, *text;
  SeqCsvKeyRange range;
} ranges[] = {
  { "/csv/keys/plain", "a,key\nx,7\ny,-3\nz,5", { TRUE, -3, 7 } },
  { "/csv/keys/as-saved",
    "\xef\xbb\xbfOrders\r\n\r\na;KEY\r\nx;\" 7 \"\r\ny;\r\nz\r\nw;+12,00\r\n",
    { TRUE, 7, 12 } },
  { "/csv/keys/whole-range",
    "key\n9223372036854775807\n-9223372036854775808\n",
    { TRUE, G_MININT64, G_MAXINT64 } },
  { "/csv/keys/none", "a,key\nx,\n", { FALSE, 0, 0 } },
};

static void
test_range(gconstpointer data)
{
  const struct RangeCase *row = data;
  g_autoptr(GError) error = NULL;
  SeqCsvKeyRange range;

  seq_csv_find_key_range(test_write("keys.csv", row->text), "key", NULL, &range, NULL, &error);
  g_assert_no_error(error);
  g_assert_cmpint(range.found, ==, row->range.found);
  g_assert_cmpint(range.lowest, ==, row->range.lowest);
  g_assert_cmpint(range.highest, ==, row->range.highest);
}

static void
test_refuses_other_text(void)
{
  static const char *const cells[] = { "abc", "1.5", "1.000", "1E+15", "-", "9223372036854775808" };

  for (guint i = 0; i < G_N_ELEMENTS(cells); i++) {
    g_autofree char *text = g_strconcat("key;a\n1;x\n", cells[i], ";y\n", NULL);
    g_autoptr(GError) error = NULL;
    SeqCsvKeyRange range;

    seq_csv_find_key_range(test_write("keys.csv", text), "key", NULL, &range, NULL, &error);
    g_assert_error(error, SEQ_ERROR, SEQ_ERROR_INVALID);
    g_assert_nonnull(strstr(error->message, "keys.csv:3: "));
  }
}

int
main(int argc, char **argv)
{
  test_init(&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS(ranges); i++)
    g_test_add_data_func(ranges[i].path, &ranges[i], test_range);
  g_test_add_func("/csv/keys/other-text", test_refuses_other_text);
  return g_test_run();
}
