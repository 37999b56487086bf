#include "project/project-support.h"

static const struct Case {
  const char *path;
  gboolean edits;
  const char *pairs, *field, *error, *hint;
} cases[] = {
  { "/draft/no-name", FALSE, "name=", "name", "Enter a name" },
  { "/draft/name-taken", FALSE, "name=orders", "name", "graph/a.grf already has" },
  { "/draft/keyword", FALSE, "name=date", "name", NULL, "CTL2 cannot spell" },
  { "/draft/not-a-number", FALSE, "name=n start=1e3", "start", "is not a whole number" },
  { "/draft/too-large", FALSE, "name=n start=9223372036854775808", "start", "does not fit in 64 bits" },
  { "/draft/empty-start", TRUE, "start=", "start", "Enter a whole number" },
  { "/draft/step-zero", TRUE, "step=0", "step", "same number" },
  { "/draft/wide-persistent-step", TRUE, "step=2147483648", "step", "32 bits" },
  { "/draft/negative-cache", TRUE, "cached=-1", "cached", "from 0" },
  { "/draft/unknown-parameter", TRUE, "file=${NOPE}/a.seq", "file", "${NOPE} is not defined" },
  { "/draft/foreign-state-file", TRUE, "file=workspace.prm", "file", "workspace.prm" },
  { "/draft/resolves", FALSE, "name=n file=${SEQ_DIR}/n.seq", "file", NULL, "Resolves to seq/n.seq" },
  { "/draft/no-file", FALSE, "name=n", "file", NULL, "every run begins again" },
  { "/draft/new-folder", FALSE, "name=n file=x/n.seq", "file", NULL, "folder will be created" },
  { "/draft/existing-file", FALSE, "name=n file=seq/orders.seq", "file", NULL,
    "next value is 77. It is used by “orders” in graph/a.grf" },
  { "/draft/carried", TRUE, "file=seq/new.seq", "file", NULL, "goes on from the old one, at 77" },
  { "/draft/start-moves-nothing", TRUE, "start=5", "start", NULL, "does not move the stored position" },
};

static void
test_draft(gconstpointer data)
{
  const struct Case *row = data;
  g_autoptr(SeqProject) project = make_project(GRAPH(ORDERS));
  g_autoptr(SeqDocument) document = seq_project_load_document(project, test_path("graph/a.grf"), NULL);
  g_autoptr(SeqIndex) index = seq_project_scan(project, NULL, NULL);
  g_autoptr(SeqDraft) draft = NULL;
  const char *wanted = row->error != NULL ? row->error : row->hint;
  const char *said;

  write_state("seq/orders.seq", 77);
  draft = seq_draft_new(document, row->edits ? seq_document_get_sequences(document)->pdata[0] : NULL,
                        fields_of(row->pairs), index);
  said = row->error != NULL ? seq_draft_get_error(draft, row->field) : seq_draft_get_hint(draft, row->field);
  g_assert_cmpint(seq_draft_is_valid(draft), ==, row->error == NULL);
  if (said == NULL || strstr(said, wanted) == NULL)
    g_assert_cmpstr(said, ==, wanted);
}

static void
test_suggested_state_url(void)
{
  g_autoptr(SeqProject) project = make_project(GRAPH(""));
  g_autoptr(SeqDocument) usual = seq_project_load_document(project, test_path("graph/a.grf"), NULL);
  g_autoptr(SeqDocument) bare = seq_project_load_document(
      project, test_write("graph/b.grf", "<Graph name='b'><Global/></Graph>"), NULL);
  g_autofree char *with_parameter = seq_document_suggest_state_url(usual, "../a b#1");
  g_autofree char *without = seq_document_suggest_state_url(bare, "orders");

  g_assert_cmpstr(with_parameter, ==, "${SEQ_DIR}/a_b_1.seq");
  g_assert_cmpstr(without, ==, "seq/orders.seq");
}

/* An interned string is never freed, so files must not be able to add any. */
static void
test_unknown_key_is_not_interned(void)
{
  g_autoptr(SeqProject) project = make_project(GRAPH(""));
  g_autoptr(SeqDocument) document = seq_project_load_document(
      project,
      test_write("seq/a.sequence", "[sequence]\nversion=1\nname=a\nkind=counter\nmax=9\nmistyped=1\n"), NULL);

  g_assert_nonnull(
      strstr(seq_sequence_get_problem(seq_document_get_sequences(document)->pdata[0], 0, NULL), "mistyped"));
  g_assert_cmpuint(g_quark_try_string("mistyped"), ==, 0);
}

int
main(int argc, char **argv)
{
  test_init(&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    g_test_add_data_func(cases[i].path, &cases[i], test_draft);
  g_test_add_func("/draft/suggested-state-url", test_suggested_state_url);
  g_test_add_func("/draft/unknown-key-is-not-interned", test_unknown_key_is_not_interned);
  return g_test_run();
}
