#include <glib/gstdio.h>

#include "seqfile/project/index/seq-index-private.h"
#include "seqfile/project/index/seq-watcher.h"
#include "support/test-support.h"

#define GRAPH(sequence, node) "<Graph name='g'><Global>" sequence "</Global><Phase>" node "</Phase></Graph>"
#define LINK "<Sequence id='S' seqConfig='seq/orders.cfg' type='SIMPLE_SEQUENCE'/>"
#define INTERNAL                                                                                             \
  "<Sequence id='S' name='own' start='1' step='1' cached='1' fileURL='seq/orders.seq' "                      \
  "type='SIMPLE_SEQUENCE'/>"
#define CONFIG(name) "name=" name "\nstart=1\nstep=1\ncached=1\nfileURL=seq/orders.seq\n"
#define NODE "<Node id='N' transformURL='trans/n.ctl'/>"

/* The file may be read again by the next scan while its stamp is this young. */
static void
write_settled(const char *name, const char *text)
{
  const char *path = test_write(name, text);

  while (!seq_stamp_read(path).settled)
    g_usleep(5000);
}

static SeqProject *
make_project(void)
{
  g_autofree char *root = g_path_get_dirname(test_write("shop/workspace.prm", ""));

  test_write("shop/seq/orders.cfg", CONFIG("orders"));
  test_write("shop/conn/db.cfg", "dbURL=jdbc\n");
  test_write("shop/graph/a.grf", GRAPH(LINK, NODE));
  test_write("shop/graph/broken.grf", "<Graph");
  write_settled("shop/graph/b.grf", GRAPH(INTERNAL, ""));
  return seq_project_new_for_path(root);
}

static SeqIndexedFile *
file_of(SeqIndex *index, const char *name)
{
  return seq_index_lookup_file(index, test_path(name));
}

static SeqSequence *
sequence_of(SeqIndex *index, const char *name)
{
  return file_of(index, name)->sequences->pdata[0];
}

static void
test_reads_only_what_changed(void)
{
  g_autoptr(SeqProject) project = make_project();
  g_autoptr(SeqIndex) first = seq_project_scan(project, NULL, NULL);
  g_autoptr(SeqIndex) same = seq_project_scan(project, NULL, NULL);
  g_autoptr(SeqIndex) edited = NULL;
  g_autoptr(SeqIndex) launched = NULL;

  g_assert_true(first == same);
  g_assert_cmpuint(seq_index_get_files(first)->len, ==, 5);
  g_assert_null(file_of(first, "shop/conn/db.cfg"));

  write_settled("shop/seq/orders.cfg", CONFIG("ORDERS"));
  edited = seq_project_scan(project, NULL, NULL);
  g_assert_cmpstr(seq_sequence_get_name(sequence_of(edited, "shop/graph/a.grf")), ==, "ORDERS");
  g_assert_true(file_of(edited, "shop/graph/b.grf") == file_of(first, "shop/graph/b.grf"));
  g_assert_true(file_of(edited, "shop/graph/broken.grf") == file_of(first, "shop/graph/broken.grf"));

  seq_project_set_parameter(project, "STAGE", "test");
  launched = seq_project_scan(project, NULL, NULL);
  g_assert_true(file_of(launched, "shop/graph/b.grf") != file_of(first, "shop/graph/b.grf"));
}

static void
test_sharers(void)
{
  static const struct {
    const char *file;
    guint sharers;
  } cases[] = { { "shop/graph/a.grf", 1 }, { "shop/graph/b.grf", 1 }, { "shop/seq/orders.cfg", 2 } };
  g_autoptr(SeqProject) project = make_project();
  g_autoptr(SeqIndex) index = seq_project_scan(project, NULL, NULL);

  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(SeqDocument) document = seq_project_load_document(project, test_path(cases[i].file), NULL);
    g_autoptr(GPtrArray) sharers = seq_index_list_sharers(index, document->sequences->pdata[0]);

    g_assert_cmpuint(sharers->len, ==, cases[i].sharers);
    g_assert_cmpuint(seq_index_count_sharers(index, document->sequences->pdata[0]), ==, cases[i].sharers);
  }
}

static void
test_cancel(void)
{
  g_autoptr(SeqProject) project = make_project();
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;

  g_cancellable_cancel(cancellable);
  g_assert_null(seq_project_scan(project, cancellable, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static gboolean
time_out_cb(gpointer user_data)
{
  g_error("The watcher never noticed: %s", (char *)user_data);
  return G_SOURCE_REMOVE;
}

#define await(condition)                                                                                     \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    guint timeout = g_timeout_add_seconds(60, time_out_cb, (gpointer) #condition);                           \
    while (!(condition))                                                                                     \
      g_main_context_iteration(NULL, TRUE);                                                                  \
    g_source_remove(timeout);                                                                                \
  }                                                                                                          \
  G_STMT_END

static void
count_cb(guint *count)
{
  ++*count;
}

static guint
count_uses(SeqWatcher *watcher)
{
  SeqIndex *index = seq_watcher_get_index(watcher);

  return seq_index_count_uses(index, sequence_of(index, "shop/graph/a.grf"), NULL);
}

static void
end_watcher(SeqWatcher *watcher, SeqProject *project)
{
  g_object_add_weak_pointer(G_OBJECT(project), (gpointer *)&project);
  g_object_unref(project);
  seq_watcher_refresh(watcher);
  g_object_unref(watcher);
  while (g_atomic_pointer_get(&project) != NULL)
    g_main_context_iteration(NULL, FALSE);
}

static void
test_watcher(void)
{
  SeqProject *project = make_project();
  SeqWatcher *watcher = seq_watcher_new(project);
  const char *added = "shop/graph/new/deep/c.grf";
  guint indexes = 0;
  guint positions = 0;

  g_signal_connect_swapped(watcher, "index-changed", G_CALLBACK(count_cb), &indexes);
  g_signal_connect_swapped(watcher, "positions-changed", G_CALLBACK(count_cb), &positions);
  await(indexes == 1);

  test_write("shop/trans/n.ctl", "sequence(orders).next();");
  await(count_uses(watcher) == 1);
  test_write("shop/trans/n.ctl", "sequence(orders).next(); sequence(orders).reset();");
  await(count_uses(watcher) == 2);

  test_write(added, GRAPH(LINK, ""));
  await(file_of(seq_watcher_get_index(watcher), added) != NULL);
  g_assert_no_errno(g_unlink(test_path(added)));
  await(file_of(seq_watcher_get_index(watcher), added) == NULL);

  positions = 0;
  test_write("shop/seq/orders.seq", "12345678");
  await(positions > 0);
  end_watcher(watcher, project);
}

int
main(int argc, char **argv)
{
  test_init(&argc, &argv);
  g_test_add_func("/index/reads-only-what-changed", test_reads_only_what_changed);
  g_test_add_func("/index/sharers", test_sharers);
  g_test_add_func("/index/cancel", test_cancel);
  g_test_add_func("/index/watcher", test_watcher);
  return g_test_run();
}
