#include "seqfile/format/seq-conf-private.h"
#include "support/test-support.h"

static const struct Case {
  const char *path, *before, *value, *after;
} cases[] = {
  { "/conf/new-file", NULL, "1", "[seqedit]\nversion=1\n\n[context a]\nk=1\n" },
  { "/conf/value-in-place", "# c\r\n[context a]\r\nk = 0\r\nkk=2\r\n", "1",
    "# c\r\n[context a]\r\nk = 1\r\nkk=2\r\n" },
  { "/conf/key-joins-its-group", "[context a]\nj=1\n\n[context ab]\nk=2", "x\\ny",
    "[context a]\nj=1\nk=x\\ny\n\n[context ab]\nk=2" },
  { "/conf/any-letter-case", "; c\r[ Context  a ] # d\r K = 0\r", "1", "; c\r[ Context  a ] # d\r K = 1\r" },
  { "/conf/no-last-line-end", "[context b]\nk=2", "1", "[context b]\nk=2\n\n[context a]\nk=1\n" },
  { "/conf/remove-key", "\xef\xbb\xbf[context a]\nk=1\nj=2\n", "", "\xef\xbb\xbf[context a]\nj=2\n" },
  { "/conf/remove-group", "[x]\n\n[context a]\nk=1\n\n[y]\n", NULL, "[x]\n\n[y]\n" },
};

static void
test_update(gconstpointer data)
{
  const struct Case *row = data;
  g_autofree char *root = g_path_get_dirname(test_path(SEQ_CONF_NAME));
  g_autoptr(SeqLoader) loader = seq_loader_new(&(SeqLaunch){ 0 }, NULL);
  g_autoptr(SeqFields) changes = seq_fields_new();
  g_autoptr(SeqEdits) edits = seq_edits_new();

  if (row->before != NULL)
    test_write(SEQ_CONF_NAME, row->before);
  seq_fields_set(changes, "k", row->value);
  g_assert_true(seq_conf_update(seq_conf_load(loader, root, NULL), "context", "a",
                                row->value ? changes : NULL, edits, NULL));
  g_assert_true(seq_edits_seal(edits, NULL));
  g_assert_cmpstr(((SeqFileEdit *)edits->files->pdata[0])->after->text, ==, row->after);
}

static void
test_newer_version(void)
{
  g_autofree char *root = g_path_get_dirname(test_write(SEQ_CONF_NAME, "[seqedit]\nversion=2\n"));
  g_autoptr(SeqLoader) loader = seq_loader_new(&(SeqLaunch){ 0 }, NULL);
  g_autoptr(GError) error = NULL;

  g_assert_null(seq_conf_load(loader, root, &error));
  g_assert_true(g_str_has_suffix(error->message, "needs a newer Sequence Editor"));
}

int
main(int argc, char **argv)
{
  test_init(&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    g_test_add_data_func(cases[i].path, &cases[i], test_update);
  g_test_add_func("/conf/newer-version", test_newer_version);
  return g_test_run();
}
