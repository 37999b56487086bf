#include <string.h>

#include "seqfile/base/seq-diff-private.h"
#include "seqfile/base/seq-error.h"
#include "support/test-support.h"

static SeqSource *
source_of(const char *bytes, gsize length, const char *encoding)
{
  g_autoptr(GBytes) content = g_string_free_to_bytes(g_string_new_len(bytes, (gssize)length));
  g_autoptr(GError) error = NULL;
  SeqSource *source = seq_source_new(test_path("file"), "file", content, encoding, &error);

  g_assert_no_error(error);
  return source;
}

static const SeqFileEdit *
seal_one(SeqEdits *edits)
{
  g_autoptr(GError) error = NULL;

  seq_edits_seal(edits, &error);
  g_assert_no_error(error);
  return edits->files->len > 0 ? edits->files->pdata[0] : NULL;
}

static void
test_order(void)
{
  g_autoptr(SeqSource) source = source_of("abcdef", 6, NULL);
  g_autoptr(SeqEdits) edits = seq_edits_new();

  seq_edits_splice(edits, source, 2, 4, "X");
  seq_edits_splice(edits, source, 2, 2, "1");
  seq_edits_splice(edits, source, 2, 4, "X");
  seq_edits_splice(edits, source, 2, 2, "2");
  seq_edits_splice(edits, source, 0, 1, "");
  g_assert_cmpstr(seal_one(edits)->after->text, ==, "b12Xef");
}

static void
test_collision(void)
{
  g_autoptr(SeqSource) source = source_of("abcdef", 6, NULL);
  g_autoptr(SeqEdits) edits = seq_edits_new();
  g_autoptr(GError) error = NULL;

  seq_edits_splice(edits, source, 1, 4, "X");
  seq_edits_splice(edits, source, 3, 5, "Y");
  g_assert_false(seq_edits_seal(edits, &error));
  g_assert_error(error, SEQ_ERROR, SEQ_ERROR_REFUSED);
}

static void
test_no_change(void)
{
  g_autoptr(SeqSource) source = source_of("abc", 3, NULL);
  g_autoptr(SeqEdits) edits = seq_edits_new();

  seq_edits_splice(edits, source, 1, 2, "b");
  g_assert_null(seal_one(edits));
  g_assert_null(seq_edits_lookup(edits, source->path));
}

static void
test_encoding_stays(void)
{
  static const char expected[] = "\xff\xfe\x0d\x01\x32\0";
  g_autoptr(SeqSource) source = source_of("\xff\xfe\x0d\x01\x31\0", 6, "UTF-16LE");
  g_autoptr(SeqEdits) edits = seq_edits_new();
  g_autoptr(GBytes) wanted = g_bytes_new_static(expected, sizeof expected - 1);

  seq_edits_splice(edits, source, source->length - 1, source->length, "2");
  g_assert_true(g_bytes_equal(seal_one(edits)->after->bytes, wanted));
}

static char *
random_text(GRand *random, int longest)
{
  GString *text = g_string_new(NULL);

  for (int left = g_rand_int_range(random, 0, longest + 1); left > 0; left--)
    g_string_append_c(text, "aab\n"[g_rand_int_range(random, 0, 4)]);
  return g_string_free(text, FALSE);
}

/* As patch would, but trusting no line number or count that does not agree with the text. */
static char *
apply_diff(const char *old, const char *diff)
{
  g_auto(GStrv) lines = g_strsplit(diff, "\n", -1);
  GString *out = g_string_new(NULL);
  guint64 old_line = 1;

  for (guint i = 2; lines[i] != NULL && *lines[i] != '\0'; i++) {
    gboolean unended = lines[i + 1] != NULL && *lines[i + 1] == '\\';
    g_autofree char *line = g_strconcat(lines[i] + 1, unended ? "" : "\n", NULL);

    if (*lines[i] == '@') {
      for (guint64 start = g_ascii_strtoull(lines[i] + 4, NULL, 10); old_line < start; old_line++) {
        g_string_append_len(out, old, strchr(old, '\n') + 1 - old);
        old = strchr(old, '\n') + 1;
      }
    } else if (*lines[i] == ' ' || *lines[i] == '-') {
      g_assert_true(g_str_has_prefix(old, line));
      old += strlen(line);
      old_line++;
    }
    if (*lines[i] == ' ' || *lines[i] == '+')
      g_string_append(out, line);
  }
  return g_string_free(g_string_append(out, old), FALSE);
}

static void
assert_diff_applies(const SeqFileEdit *edit)
{
  g_autoptr(GString) diff = g_string_new(NULL);
  g_autofree char *patched = NULL;

  seq_diff_append(diff, edit, "file");
  patched = apply_diff(edit->before->text, diff->str);
  g_assert_cmpstr(patched, ==, edit->after->text);
}

static void
test_random_splices(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(2027);

  for (int round = 0; round < 2000; round++) {
    g_autofree char *text = random_text(random, 120);
    g_autoptr(SeqSource) source = source_of(text, strlen(text), NULL);
    g_autoptr(SeqEdits) edits = seq_edits_new();
    g_autoptr(SeqEdits) inverse = NULL;

    for (gsize at = 0; (at += (gsize)g_rand_int_range(random, 0, 50)) <= source->length; at++) {
      g_autofree char *new = random_text(random, 5);
      gsize wanted_end = at + (gsize)g_rand_int_range(random, 0, 6);
      gsize end = MIN(wanted_end, source->length);

      seq_edits_splice(edits, source, at, end, new);
      at = end;
    }
    if (seal_one(edits) == NULL)
      continue;
    inverse = seq_edits_invert(edits);
    g_assert_cmpstr(seal_one(inverse)->after->text, ==, text);
    assert_diff_applies(edits->files->pdata[0]);
    assert_diff_applies(inverse->files->pdata[0]);
  }
}

static void
test_line_end_of_a_long_line(void)
{
  static const char *const ends[] = { "\n", "\r\n", "\r" };
  g_autofree char *line = g_strnfill(5000, 'x');

  for (gsize i = 0; i <= G_N_ELEMENTS(ends); i++) {
    const char *end = i < G_N_ELEMENTS(ends) ? ends[i] : "";
    g_autofree char *text = g_strconcat(line, end, line, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(SeqSource) source = seq_source_new("/a", "a", bytes, NULL, NULL);

    for (gsize offset = 0; offset <= source->length; offset += 500)
      g_assert_cmpstr(seq_source_newline_at(source, offset), ==, *end != '\0' ? end : "\n");
  }
}

int
main(int argc, char **argv)
{
  test_init(&argc, &argv);
  g_test_add_func("/edits/order", test_order);
  g_test_add_func("/edits/collision", test_collision);
  g_test_add_func("/edits/no-change", test_no_change);
  g_test_add_func("/edits/encoding-stays", test_encoding_stays);
  g_test_add_func("/edits/random-splices-invert-and-diff", test_random_splices);
  g_test_add_func("/source/line-end-of-a-long-line", test_line_end_of_a_long_line);
  return g_test_run();
}
