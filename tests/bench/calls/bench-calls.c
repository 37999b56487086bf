/* Does through the library what a seqctl command does, and prints the milliseconds that it took.
 * It takes the command's words without the names of its options, after "undo" or "diff" to time those.
 * calls.py is the same in Python. */
#include <seqfile.h>

static SeqProject *project;
static GError *failure;

static gpointer
must(gpointer result)
{
  g_assert_no_error(failure);
  return result;
}

static SeqSequence *
find(const char *ref)
{
  return must(seq_project_find(project, ref, NULL, &failure));
}

static GPtrArray *
find_all(char **refs)
{
  return must(seq_project_find_all(project, (const char *const *)refs, NULL, &failure));
}

static SeqIndex *
scan(void)
{
  return must(seq_project_scan(project, NULL, &failure));
}

static SeqFields *
one_field(const char *key, const char *value)
{
  SeqFields *fields = seq_fields_new();

  seq_fields_set(fields, key, value);
  return fields;
}

/* The process ends after one call, so the calls free nothing. Those that only read return NULL. */

static SeqChange *
call_list(char **words)
{
  GPtrArray *sequences =
      g_str_equal(words[0], ".")
          ? seq_index_get_sequences(scan())
          : seq_document_get_sequences(must(seq_project_load_document(project, words[0], &failure)));

  for (guint i = 0; i < sequences->len; i++)
    seq_status_read(sequences->pdata[i], 0, FALSE, NULL);
  return NULL;
}

static SeqChange *
call_check(char **words)
{
  seq_project_check(project, NULL, 0, FALSE, NULL, &failure);
  return NULL;
}

static SeqChange *
call_uses(char **words)
{
  seq_project_list_uses(project, find(words[0]), NULL, &failure);
  return NULL;
}

static SeqChange *
call_risks(char **words)
{
  SeqSequence *sequence = find(words[0]);

  seq_index_describe_risks(scan(), sequence, &seq_status_read(sequence, 0, FALSE, NULL)->position);
  return NULL;
}

static SeqChange *
call_leftovers(char **words)
{
  seq_index_find_stray_states(scan());
  return NULL;
}

static SeqChange *
call_history(char **words)
{
  seq_sequence_read_history(find(words[0]), &failure);
  return NULL;
}

static SeqChange *
call_next(char **words)
{
  SeqGenerator *generator = must(seq_project_open_generator(project, find(words[0]), NULL, &failure));
  guint64 left = g_ascii_strtoull(words[1], NULL, 10);
  gint64 value;

  seq_generator_set_cached(generator, 10000);
  while (left-- > 0 && failure == NULL)
    seq_generator_next(generator, &value, NULL, &failure);
  seq_generator_close(must(generator), NULL, &failure);
  return NULL;
}

static SeqChange *
call_edges(char **words)
{
  seq_document_read_diagram(must(seq_project_load_document(project, words[0], &failure)), &failure);
  return NULL;
}

static SeqChange *
call_number(char **words)
{
  SeqNumbering *numbering =
      must(seq_numbering_new(one_field(SEQ_NUMBERING_GROUP_BY, words[2]), NULL, &failure));
  SeqNumberingReport report;

  seq_numbering_run(numbering, words[0], words[1], NULL, &report, NULL, &failure);
  return NULL;
}

static SeqChange *
call_create(char **words)
{
  return seq_project_plan_create(project, words[0], one_field(SEQ_FIELD_NAME, words[1]), NULL, NULL,
                                 &failure);
}

static SeqChange *
call_set(char **words)
{
  return seq_project_plan_set(project, find(words[0]), one_field(SEQ_FIELD_START, words[1]), NULL, &failure);
}

static SeqChange *
call_remove(char **words)
{
  return seq_project_plan_remove(project, find_all(words), NULL, &failure);
}

static SeqChange *
call_externalize(char **words)
{
  GPtrArray *sequences = find_all(words);
  GStrv paths = seq_project_suggest_shared_paths(project, sequences, NULL);

  return seq_project_plan_externalize(project, sequences, (const char *const *)paths, NULL, &failure);
}

static SeqChange *
call_export(char **words)
{
  GPtrArray *sequences = find_all(words);
  GStrv paths = seq_project_suggest_shared_paths(project, sequences, NULL);

  return seq_project_plan_export(project, sequences, (const char *const *)paths, NULL, &failure);
}

static SeqChange *
call_internalize(char **words)
{
  return seq_project_plan_internalize(project, find_all(words), NULL, &failure);
}

static SeqChange *
call_link(char **words)
{
  return seq_project_plan_link(project, words[0], (const char *const *)words + 1, NULL, &failure);
}

static SeqChange *
call_rename(char **words)
{
  return seq_project_plan_rename(project, find(words[0]), words[1], NULL, &failure);
}

static SeqChange *
call_share(char **words)
{
  return seq_project_plan_merge(project, find_all(words + 1), words[0], NULL, NULL, &failure);
}

static SeqChange *
call_separate(char **words)
{
  return seq_project_plan_separate(project, seq_index_get_sequences(scan()), words[0], NULL, &failure);
}

static SeqChange *
call_move(char **words)
{
  return seq_project_plan_relocate(project, words[0], words[1], NULL, &failure);
}

static SeqChange *
call_reset(char **words)
{
  return seq_project_plan_reset(project, find_all(words), NULL, NULL, &failure);
}

static SeqChange *
call_advance(char **words)
{
  return seq_project_plan_advance_past(project, find_all(words + 1), words[0], NULL, &failure);
}

static SeqChange *
call_snapshot(char **words)
{
  GPtrArray *sequences = seq_index_get_sequences(scan());

  if (g_str_equal(words[0], "save"))
    return seq_project_plan_save_snapshot(project, words[1], sequences, NULL, &failure);
  if (g_str_equal(words[0], "restore"))
    return seq_project_plan_restore_snapshot(project, words[1], sequences, NULL, &failure);
  seq_project_compare_snapshot(project, words[1], sequences, NULL, &failure);
  return NULL;
}

static SeqChange *
call_attach(char **words)
{
  SeqSequence *sequence = find(words[0]);

  return seq_project_plan_attach(project, seq_sequence_get_path(sequence), sequence, words[1], words[2], NULL,
                                 NULL, &failure);
}

static SeqChange *
call_arrange(char **words)
{
  return seq_project_plan_arrange(project, words[1], (const char *const *)words + 2, 10, 10, NULL, &failure);
}

static SeqChange *
call_catch_up(char **words)
{
  return seq_project_plan_catch_up(project, seq_index_get_sequences(scan()), NULL, &failure);
}

static SeqChange *
call_convert(char **words)
{
  return seq_project_plan_convert(project, find(words[0]), one_field(SEQ_FIELD_KIND, words[1]), NULL, NULL,
                                  &failure);
}

static SeqChange *
call_values(char **words)
{
  seq_project_read_values(project, seq_index_list_kept(scan()), NULL, FALSE, NULL);
  return NULL;
}

static const struct {
  const char *command;
  SeqChange *(*call)(char **words);
} calls[] = {
  { "advance", call_advance },     { "arrange", call_arrange },
  { "attach", call_attach },       { "catch-up", call_catch_up },
  { "check", call_check },         { "convert", call_convert },
  { "create", call_create },       { "edges", call_edges },
  { "export", call_export },       { "externalize", call_externalize },
  { "history", call_history },     { "internalize", call_internalize },
  { "leftovers", call_leftovers }, { "link", call_link },
  { "list", call_list },           { "move", call_move },
  { "next", call_next },           { "number", call_number },
  { "remove", call_remove },       { "rename", call_rename },
  { "reset", call_reset },         { "risks", call_risks },
  { "separate", call_separate },   { "set", call_set },
  { "share", call_share },         { "snapshot", call_snapshot },
  { "uses", call_uses },           { "values", call_values },
};

static SeqChange *
apply(SeqChange *change)
{
  if (must(change) != NULL) {
    seq_change_confirm(change, NULL);
    seq_change_apply(change, NULL, &failure);
  }
  return must(change);
}

static SeqChange *
plan(char **words)
{
  for (gsize i = 0; i < G_N_ELEMENTS(calls); i++) {
    if (g_str_equal(words[0], calls[i].command))
      return must(calls[i].call(words + 1));
  }
  g_error("No call for %s", words[0]);
}

int
main(int argc, char **argv)
{
  SeqChange *done;
  gint64 start;

  project = seq_project_new(".");
  done = g_str_equal(argv[1], "undo") ? apply(plan(argv + 2)) : NULL;
  start = g_get_monotonic_time();
  if (done != NULL)
    apply(seq_change_invert(done, NULL, &failure));
  else if (g_str_equal(argv[1], "diff"))
    seq_change_dup_diff(plan(argv + 2));
  else
    apply(plan(argv + 1));
  g_print("%.3f\n", (double)(g_get_monotonic_time() - start) / 1000);
  return 0;
}
