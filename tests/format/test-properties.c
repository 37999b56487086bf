#include <string.h>

#include "seqfile/format/clover/seq-clover-text-private.h"
#include "seqfile/format/clover/seq-properties-private.h"
#include "support/test-support.h"

static const struct Case {
  const char *path, *text, *value;
} cases[] = {
  { "/properties/equals", "k=v\n", "v" },
  { "/properties/colon-and-blanks", "  k \t: v\n", "v" },
  { "/properties/blank-alone", "k v", "v" },
  { "/properties/second-separator-is-text", "k==v", "=v" },
  { "/properties/trailing-blank-stays", "k=v \r\n", "v " },
  { "/properties/continuation", "k=a\\\r\n   b\rj=c", "ab" },
  { "/properties/even-backslashes-end-the-line", "k=a\\\\\nb", "a\\" },
  { "/properties/comment-never-continues", "#c\\\nk=v", "v" },
  { "/properties/last-wins", "k=1\nk=2", "2" },
  { "/properties/latin-1", "k=\xe9", "é" },
  { "/properties/surrogates", "k=\\ud83d\\uDE00\\t\\q", "😀\tq" },
  { "/properties/escaped-key", "\\k=v", "v" },
  { "/properties/no-value", "k\n", "" },
};

static SeqProperties *
parse(const char *text)
{
  g_autoptr(GBytes) bytes = g_string_free_to_bytes(g_string_new(text));

  return seq_properties_parse(test_path("a.cfg"), "a.cfg", bytes, NULL);
}

static void
test_reading(gconstpointer data)
{
  const struct Case *row = data;
  g_autoptr(SeqProperties) properties = parse(row->text);

  g_assert_cmpstr(seq_properties_get(properties, "k"), ==, row->value);
}

static char *
random_text(GRand *random, const char *const *parts, int longest)
{
  GString *text = g_string_new(NULL);

  for (int left = g_rand_int_range(random, 0, longest); left > 0; left--)
    g_string_append(text, parts[g_rand_int_range(random, 0, (int)g_strv_length((GStrv)parts))]);
  return g_string_free(text, FALSE);
}

static const char *const TYPED[] = { "a", " ",  "\\", "u", "t", "0041", "=", ":",
                                     "#", "\n", "\t", "é", "😀", "'",    NULL };

/* Whatever the file looks like, the edited key reads back and the other keeps its value. */
static void
test_updates_read_back(void)
{
  static const char *const in_file[] = { "k",    "j",  "=", " ", ":",    "\\", "\n",
                                         "\r\n", "\r", "#", "v", "\xe9", NULL };
  g_autoptr(GRand) random = g_rand_new_with_seed(3);

  for (int round = 0; round < 5000; round++) {
    g_autofree char *text = random_text(random, in_file, 16);
    g_autofree char *value = random_text(random, TYPED, 6);
    g_autoptr(SeqProperties) before = parse(text);
    g_autoptr(SeqFields) changes = seq_fields_new();
    g_autoptr(SeqEdits) edits = seq_edits_new();
    g_autoptr(SeqProperties) after = NULL;

    seq_fields_set(changes, "k", value);
    seq_properties_update(before, changes, edits);
    g_assert_true(seq_edits_seal(edits, NULL));
    after = seq_properties_parse("a", "a",
                                 edits->files->len > 0 ? ((SeqFileEdit *)edits->files->pdata[0])->after->bytes
                                                       : before->source->bytes,
                                 NULL);
    g_assert_cmpstr(seq_properties_get(after, "k"), ==, *value != '\0' ? value : NULL);
    g_assert_cmpstr(seq_properties_get(after, "j"), ==, seq_properties_get(before, "j"));
  }
}

static void
test_escapes_read_back(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(4);

  for (int round = 0; round < 5000; round++) {
    g_autofree char *text = random_text(random, TYPED, 8);
    g_autofree char *escaped = seq_clover_escape(text);
    g_autofree char *back = seq_clover_unescape(escaped);

    g_assert_cmpstr(back, ==, text);
  }
}

int
main(int argc, char **argv)
{
  test_init(&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    g_test_add_data_func(cases[i].path, &cases[i], test_reading);
  g_test_add_func("/properties/updates-read-back", test_updates_read_back);
  g_test_add_func("/properties/escapes-read-back", test_escapes_read_back);
  return g_test_run();
}
