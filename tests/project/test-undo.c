#include <stdio.h>

#include "project/project-support.h"

#define KEPT_GENERATORS 2

static SeqChange *
set(SeqProject *project, const char *ref, const char *pairs)
{
  return seq_project_plan_set(project, find(project, ref), fields_of(pairs), NULL, NULL);
}

static SeqChange *
undo(SeqChange *change)
{
  return apply(seq_change_invert(change, NULL, NULL));
}

static SeqChange *
externalize(SeqProject *project, SeqSequence *sequence, GError **error)
{
  g_autoptr(GPtrArray) one = g_ptr_array_new();
  g_auto(GStrv) paths = NULL;

  g_ptr_array_add(one, sequence);
  paths = seq_project_suggest_shared_paths(project, one, NULL);
  return seq_project_plan_externalize(project, one, (const char *const *)paths, NULL, error);
}

static void
test_changed_since_planning(void)
{
  g_autoptr(SeqProject) project = make_project(GRAPH(ORDERS));
  g_autoptr(SeqChange) change = externalize(project, find(project, "graph/a.grf"), NULL);
  g_autoptr(GHashTable) files = NULL;
  g_autoptr(GError) error = NULL;

  test_write("graph/a.grf", GRAPH(ORDERS "<!-- theirs -->\n"));
  files = read_definitions(seq_project_get_root(project));
  g_assert_false(seq_change_apply(change, NULL, &error));
  g_assert_error(error, SEQ_ERROR, SEQ_ERROR_CHANGED);
  assert_definitions_are(seq_project_get_root(project), files);
}

static void
test_changed_since_reading(void)
{
  g_autoptr(SeqProject) project = make_project(GRAPH(ORDERS));
  SeqSequence *seen = find(project, "graph/a.grf");
  g_autoptr(GError) error = NULL;

  /* Another program's edit elsewhere in the file is kept, and one of this sequence is not overwritten. */
  test_write("graph/a.grf", GRAPH("<!-- theirs -->\n" ORDERS));
  apply(seq_project_plan_set(project, seen, fields_of("start=5"), NULL, NULL));
  g_assert_nonnull(strstr(test_read("graph/a.grf"), "<!-- theirs -->"));
  g_assert_null(seq_project_plan_set(project, seen, fields_of("start=6"), NULL, &error));
  g_assert_error(error, SEQ_ERROR, SEQ_ERROR_CHANGED);
}

static void
assert_outdated(SeqChange *planned)
{
  g_autoptr(SeqChange) change = planned;
  g_autoptr(GError) error = NULL;

  seq_change_confirm(change, NULL);
  g_assert_false(seq_change_apply(change, NULL, &error));
  g_assert_error(error, SEQ_ERROR, SEQ_ERROR_CHANGED);
}

static void
test_no_plan_outlives_a_carry(void)
{
  g_autoptr(SeqProject) project = make_project(GRAPH(ORDERS));
  g_autoptr(GPtrArray) link = g_ptr_array_new();
  g_autoptr(GError) error = NULL;
  SeqChange *early[4];
  SeqChange *reset;

  write_state("seq/orders.seq", 100);
  apply(externalize(project, find(project, "graph/a.grf"), NULL));
  apply(seq_project_plan_save_snapshot(project, test_path("saved.json"), NULL, NULL, NULL));
  g_ptr_array_add(link, find(project, "graph/a.grf"));
  reset = seq_project_plan_reset(project, link, "50", NULL, NULL);
  seq_change_confirm(reset, NULL);
  apply(reset);
  early[0] = seq_project_plan_reset(project, link, NULL, NULL, NULL);
  early[1] = seq_project_plan_advance_to(project, link, "900", NULL, NULL);
  early[2] = seq_project_plan_restore_snapshot(project, test_path("saved.json"), NULL, NULL, NULL);
  early[3] = seq_project_plan_internalize(project, link, NULL, NULL);

  apply(set(project, "orders", "file=seq/new.seq"));
  for (gsize i = 0; i < G_N_ELEMENTS(early); i++)
    assert_outdated(early[i]);
  g_assert_null(seq_change_invert(reset, NULL, &error));
  g_assert_error(error, SEQ_ERROR, SEQ_ERROR_CHANGED);
  g_assert_cmpint(read_state("seq/orders.seq"), ==, 50);
}

static void
test_no_plan_misses_a_new_user(void)
{
  g_autoptr(SeqProject) project = make_project(GRAPH(ORDERS));
  const char *other = test_write("graph/b.grf", GRAPH(""));
  SeqChange *out = apply(externalize(project, find(project, "graph/a.grf"), NULL));
  SeqChange *deletion = seq_change_invert(out, NULL, NULL);
  SeqChange *carry = set(project, "orders", "file=seq/new.seq");

  apply(seq_project_plan_link(project, other, (const char *[]){ test_path("seq/orders.cfg"), NULL }, NULL,
                              NULL));
  assert_outdated(deletion);
  test_write("graph/b.grf", GRAPH(ORDERS));
  assert_outdated(carry);
}

static void
test_plan_reads_what_changed_since_the_search(void)
{
  g_autoptr(SeqProject) project = make_project(GRAPH(ORDERS));
  g_autoptr(GPtrArray) found = g_ptr_array_new();

  /* Only then are the files old enough for the search's reading to be used again. */
  g_usleep(30 * G_TIME_SPAN_MILLISECOND);
  g_ptr_array_add(found, find(project, "graph/a.grf"));
  test_write("workspace.prm", "SEQ_DIR=second\n");
  apply(seq_project_plan_advance_to(project, found, "7", NULL, NULL));
  g_assert_cmpint(read_state("second/orders.seq"), ==, 7);

  g_usleep(30 * G_TIME_SPAN_MILLISECOND);
  found->pdata[0] = find(project, "graph/a.grf");
  seq_project_set_parameter(project, "SEQ_DIR", "third");
  apply(seq_project_plan_advance_to(project, found, "8", NULL, NULL));
  g_assert_cmpint(read_state("third/orders.seq"), ==, 8);
}

/* Between two of its checks by path, a busy generator goes by the folders alone. */
static void
test_busy_generator_sees_an_edit(void)
{
  g_autoptr(SeqProject) project = make_project(GRAPH(ORDERS));
  g_autoptr(SeqGenerator) generator =
      seq_project_open_generator(project, find(project, "graph/a.grf"), NULL, NULL);
  g_autoptr(GError) error = NULL;
  gint64 value;

  test_write("elsewhere/a.grf", GRAPH(""));
  for (int i = 0; i < 2; i++) {
    g_usleep(30 * G_TIME_SPAN_MILLISECOND);
    g_assert_true(seq_generator_next(generator, &value, NULL, NULL));
  }
  g_assert_cmpint(rename(test_path("elsewhere/a.grf"), test_path("graph/a.grf")), ==, 0);
  g_assert_false(seq_generator_next(generator, &value, NULL, &error));
  g_assert_error(error, SEQ_ERROR, SEQ_ERROR_CHANGED);
}

static void
test_undo_never_overwrites(void)
{
  g_autoptr(SeqProject) project = make_project(GRAPH(ORDERS));
  SeqChange *change = apply(set(project, "graph/a.grf", "start=5"));
  g_autoptr(GError) error = NULL;

  test_write("graph/a.grf", GRAPH(""));
  g_assert_null(seq_change_invert(change, NULL, &error));
  g_assert_error(error, SEQ_ERROR, SEQ_ERROR_CHANGED);
}

static void
test_undo_breaks_no_link(void)
{
  g_autoptr(SeqProject) project = make_project(GRAPH(ORDERS));
  SeqChange *change = apply(externalize(project, find(project, "graph/a.grf"), NULL));
  g_autoptr(GError) error = NULL;

  apply(seq_project_plan_link(project, test_write("graph/b.grf", GRAPH("")),
                              (const char *[]){ test_path("seq/orders.cfg"), NULL }, NULL, NULL));
  g_assert_null(seq_change_invert(change, NULL, &error));
  g_assert_true(g_str_has_prefix(error->message, "graph/b.grf:"));
}

static void
test_undo_takes_no_parameter_in_use(void)
{
  g_autoptr(SeqProject) project = make_project(GRAPH(ORDERS));
  g_autoptr(GPtrArray) orders = g_ptr_array_new();
  g_autoptr(GError) error = NULL;
  SeqChange *change;

  g_ptr_array_add(orders, find(project, "graph/a.grf"));
  change = apply(seq_project_plan_separate(project, orders, "STATE_DIR", NULL, NULL));
  test_write("graph/b.grf", GRAPH("<Sequence fileURL='${STATE_DIR}/b.seq' id='B' name='b' start='1' step='1' "
                                  "type='SIMPLE_SEQUENCE'/>"));
  g_assert_null(seq_change_invert(change, NULL, &error));
  g_assert_error(error, SEQ_ERROR, SEQ_ERROR_UNRESOLVED);

  test_write("graph/b.grf", GRAPH(""));
  undo(change);
  g_assert_cmpstr(test_read("workspace.prm"), ==, WORKSPACE);
}

static void
test_undo_offers_to_catch_up(void)
{
  g_autoptr(SeqProject) project = make_project(GRAPH(ORDERS));
  g_autoptr(SeqChange) back = NULL;
  g_autoptr(GError) error = NULL;
  SeqChange *change;

  write_state("seq/orders.seq", 100);
  change = apply(set(project, "graph/a.grf", "file=seq/new.seq"));
  g_assert_cmpint(read_state("seq/new.seq"), ==, 100);
  write_state("seq/new.seq", 150);

  back = seq_change_invert(change, NULL, NULL);
  g_assert_false(seq_change_apply(back, NULL, &error));
  g_assert_error(error, SEQ_ERROR, SEQ_ERROR_UNCONFIRMED);
  apply(g_object_ref(seq_change_get_alternative(back, NULL)));
  g_assert_cmpstr(test_read("graph/a.grf"), ==, GRAPH(ORDERS));
  g_assert_cmpint(read_state("seq/orders.seq"), ==, 150);
  g_assert_cmpint(read_state("seq/new.seq"), ==, 150);
}

static void
test_redo(void)
{
  g_autoptr(SeqProject) project = make_project(GRAPH(ORDERS));
  SeqChange *change = apply(externalize(project, find(project, "graph/a.grf"), NULL));
  g_autoptr(GHashTable) files = read_definitions(seq_project_get_root(project));

  change = undo(change);
  g_assert_false(g_file_test(test_path("seq/orders.cfg"), G_FILE_TEST_EXISTS));
  undo(change);
  assert_definitions_are(seq_project_get_root(project), files);
}

static SeqChange *
plan_at_random(SeqProject *project, GRand *random, SeqSequence *sequence, guint serial)
{
  g_autofree char *job = g_strdup_printf("graph/%c.grf", g_rand_boolean(random) ? 'a' : 'b');
  g_autofree char *name =
      g_strdup_printf("name=n%u file=seq/own%u.seq start=%u000000", serial, serial, serial + 1);
  g_autofree char *file = g_strdup_printf("file=${SEQ_DIR}/f%d.seq", g_rand_int_range(random, 0, 6));
  g_autofree char *numbers = g_strdup_printf("step=%d cached=%u", g_rand_int_range(random, -1, 5), serial);
  g_autofree char *bound = seq_number_format(g_rand_int_range(random, 0, 500));
  g_autofree char *copy = g_strdup_printf("seq/copy%u.cfg", serial);
  const char *shared[] = { seq_sequence_get_path(sequence), NULL };
  g_autoptr(GPtrArray) one = g_ptr_array_new();

  g_ptr_array_add(one, sequence);
  switch (g_rand_int_range(random, 0, 11)) {
  case 0:
    return seq_project_plan_create(project, test_path(job), fields_of(name), NULL, NULL, NULL);
  case 1:
    return seq_project_plan_set(project, sequence, fields_of(file), NULL, NULL);
  case 2:
    return seq_project_plan_set(project, sequence, fields_of(g_rand_boolean(random) ? numbers : "file="),
                                NULL, NULL);
  case 3:
    return seq_project_plan_internalize(project, one, NULL, NULL);
  case 4:
    return seq_project_plan_link(project, test_path(job), shared, NULL, NULL);
  case 5:
    return strcmp(seq_sequence_get_title(sequence), "orders") != 0
               ? seq_project_plan_remove(project, one, NULL, NULL)
               : NULL;
  case 6:
    return seq_project_plan_advance_past(project, one, bound, NULL, NULL);
  case 7:
    return seq_project_plan_reset(project, one, bound, NULL, NULL);
  case 8:
    return seq_project_plan_export(project, one, (const char *[]){ test_path(copy), NULL }, NULL, NULL);
  default:
    return externalize(project, sequence, NULL);
  }
}

/* Takes the safer way where one is offered, and otherwise declines whatever needs confirming. Only a `late`
 * change, planned before others were applied, may be refused. */
static SeqChange *
apply_unless_warned(SeqChange *planned, gboolean late)
{
  g_autoptr(SeqChange) owned = planned;
  g_autoptr(GError) error = NULL;
  SeqChange *change = planned != NULL ? seq_change_get_alternative(planned, NULL) : NULL;

  if (change == NULL)
    change = planned;
  if (change == NULL || seq_change_needs_confirmation(change))
    return NULL;
  if (!seq_change_apply(change, NULL, &error)) {
    g_assert_error(error, SEQ_ERROR, SEQ_ERROR_CHANGED);
    g_assert_true(late);
    return NULL;
  }
  g_test_queue_unref(g_object_ref(change));
  return change;
}

/* Every sequence called "orders" descends from the first one, so together they may give no number twice.
 * A generator stays open through whatever follows, until it refuses to go on. */
static void
draw_from_all(SeqProject *project, GPtrArray *sequences, GPtrArray *generators, GHashTable *given)
{
  guint old = generators->len;

  for (guint i = 0; i < sequences->len; i++) {
    g_assert_null(seq_sequence_get_problem(sequences->pdata[i], 0, NULL));
    if (strcmp(seq_sequence_get_title(sequences->pdata[i]), "orders") == 0)
      g_ptr_array_add(generators, seq_project_open_generator(project, sequences->pdata[i], NULL, NULL));
  }
  for (guint i = generators->len; i-- > 0;) {
    g_autoptr(GError) error = NULL;
    gint64 value;

    seq_generator_set_cached(generators->pdata[i], 1);
    if (seq_generator_next(generators->pdata[i], &value, NULL, &error)) {
      g_assert_true(g_hash_table_add(given, GSIZE_TO_POINTER((gsize)value)));
    } else {
      g_assert_error(error, SEQ_ERROR, SEQ_ERROR_CHANGED);
      g_assert_cmpuint(i, <, old);
    }
    if (error != NULL || i >= KEPT_GENERATORS)
      g_ptr_array_remove_index(generators, i);
  }
}

static void
undo_all(GPtrArray *done)
{
  for (guint i = done->len; i-- > 0;) {
    SeqChange *inverse = seq_change_invert(done->pdata[i], NULL, NULL);

    g_assert_nonnull(inverse);
    seq_change_confirm(inverse, NULL);
    apply(inverse);
  }
}

static void
test_random_operations(gconstpointer seed)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(GPOINTER_TO_UINT(seed));
  g_autoptr(SeqProject) project = make_project(GRAPH(ORDERS));
  g_autoptr(GHashTable) given = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) generators = g_ptr_array_new_with_free_func(g_object_unref);
  g_autoptr(GPtrArray) done = g_ptr_array_new();
  g_autoptr(GHashTable) files = NULL;
  g_autoptr(SeqChange) postponed = NULL;

  test_write("graph/b.grf",
             "<Graph name='b'>\r\n  <Global>\r\n    <Property fileURL='workspace.prm'/></Global></Graph>");
  files = read_definitions(seq_project_get_root(project));
  for (guint serial = 0; serial < 70; serial++) {
    g_autoptr(SeqIndex) index = seq_project_scan(project, NULL, NULL);
    GPtrArray *all = seq_index_get_sequences(index);
    SeqSequence *sequence = all->pdata[g_rand_int_range(random, 0, (int)all->len)];
    int choice = g_rand_int_range(random, 0, 6);
    SeqChange *change = NULL;

    draw_from_all(project, all, generators, given);
    if (choice == 0 && done->len > 0) {
      if (apply_unless_warned(seq_change_invert(done->pdata[done->len - 1], NULL, NULL), FALSE) != NULL)
        g_ptr_array_remove_index(done, done->len - 1);
    } else if (choice == 1) {
      change = apply_unless_warned(postponed, TRUE);
      postponed = plan_at_random(project, random, sequence, serial);
    } else {
      change = apply_unless_warned(plan_at_random(project, random, sequence, serial), FALSE);
    }
    if (change != NULL && seq_change_can_invert(change))
      g_ptr_array_add(done, change);
  }
  g_assert_cmpuint(done->len, >, 0);
  undo_all(done);
  assert_definitions_are(seq_project_get_root(project), files);
}

static void
copy_folder(const char *from, const char *to)
{
  g_autoptr(GDir) dir = g_dir_open(from, 0, NULL);

  for (const char *name; (name = g_dir_read_name(dir)) != NULL;) {
    g_autofree char *source = g_build_filename(from, name, NULL);
    g_autofree char *target = g_build_filename(to, name, NULL);
    g_autofree char *content = NULL;
    gsize length;

    if (g_file_test(source, G_FILE_TEST_IS_DIR))
      copy_folder(source, target);
    else if (g_file_get_contents(source, &content, &length, NULL))
      test_write_bytes(target, content, length);
  }
}

static SeqChange *
move_definition(SeqProject *project, const char *ref)
{
  g_autoptr(GPtrArray) one = g_ptr_array_new();
  SeqSequence *sequence = find(project, ref);
  SeqChange *change;

  g_ptr_array_add(one, sequence);
  change = seq_sequence_is_linked(sequence) ? seq_project_plan_internalize(project, one, NULL, NULL)
                                            : externalize(project, sequence, NULL);
  if (change == NULL)
    g_assert_nonnull(seq_sequence_get_problem(sequence, 0, NULL));
  return change != NULL ? apply(change) : NULL;
}

/* Moves each real definition out and in, or in and out, and undoes both. */
static void
test_undo_of_real_files(gconstpointer folder)
{
  const char *shared = test_shared_path(folder);
  g_autoptr(SeqProject) project = NULL;
  g_autoptr(SeqIndex) index = NULL;
  guint moved = 0;

  if (shared == NULL)
    return;
  copy_folder(shared, "copy");
  project = seq_project_new_for_path(test_path("copy"));
  index = seq_project_scan(project, NULL, NULL);
  for (guint i = 0; i < seq_index_get_sequences(index)->len; i++) {
    SeqSequence *sequence = seq_index_get_sequences(index)->pdata[i];
    g_autoptr(GHashTable) files = read_definitions(seq_sequence_get_root(sequence));
    g_autofree char *ref =
        g_strdup_printf("%s#@%u", seq_sequence_get_path(sequence), seq_sequence_get_ordinal(sequence) + 1);
    SeqChange *there = seq_sequence_is_shared(sequence) ? NULL : move_definition(project, ref);
    SeqChange *back = there != NULL ? move_definition(project, ref) : NULL;

    if (back != NULL)
      undo(back);
    if (there != NULL)
      undo(there);
    moved += back != NULL;
    assert_definitions_are(seq_sequence_get_root(sequence), files);
  }
  g_assert_cmpuint(moved, >=, 16);
}

int
main(int argc, char **argv)
{
  test_init(&argc, &argv);
  g_test_add_func("/change/changed-since-planning", test_changed_since_planning);
  g_test_add_func("/change/changed-since-reading", test_changed_since_reading);
  g_test_add_func("/change/no-plan-outlives-a-carry", test_no_plan_outlives_a_carry);
  g_test_add_func("/change/no-plan-misses-a-new-user", test_no_plan_misses_a_new_user);
  g_test_add_func("/change/changed-since-the-search", test_plan_reads_what_changed_since_the_search);
  g_test_add_func("/change/busy-generator", test_busy_generator_sees_an_edit);
  g_test_add_func("/undo/never-overwrites", test_undo_never_overwrites);
  g_test_add_func("/undo/breaks-no-link", test_undo_breaks_no_link);
  g_test_add_func("/undo/takes-no-parameter-in-use", test_undo_takes_no_parameter_in_use);
  g_test_add_func("/undo/offers-to-catch-up", test_undo_offers_to_catch_up);
  g_test_add_func("/undo/redo", test_redo);
  g_test_add_data_func("/undo/engine-cases", "clover-cases", test_undo_of_real_files);
  g_test_add_data_func("/undo/corpus", "corpus/clover", test_undo_of_real_files);
  for (guint seed = 1; seed <= 12; seed++) {
    g_autofree char *path = g_strdup_printf("/undo/random-operations/%u", seed);

    g_test_add_data_func(path, GUINT_TO_POINTER(seed), test_random_operations);
  }
  return g_test_run();
}
