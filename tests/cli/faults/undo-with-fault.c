/* undo-with-fault CHANGE, in the example project: makes the change, and then undoes it with UNDO_FAULT_AT as the
 * FAULT_AT of fail-nth-call.c. Without that variable it stops after the change. */
#include <seqfile.h>

static SeqChange *
plan(SeqProject *project, const char *change)
{
  const char *refs[] = { "graph/load.grf#line_no", "graph/customers.grf", NULL };
  g_autoptr(GPtrArray) sequences = seq_project_find_all(project, refs, NULL, NULL);
  g_auto(GStrv) paths = seq_project_suggest_shared_paths(project, sequences, NULL);
  g_autoptr(SeqFields) fields = seq_fields_new();

  if (g_str_equal(change, "externalize"))
    return seq_project_plan_externalize(project, sequences, (const char *const *)paths, NULL, NULL);
  if (g_str_equal(change, "reset"))
    return seq_project_plan_reset(project, sequences, NULL, NULL, NULL);
  seq_fields_set(fields, SEQ_FIELD_FILE, "seq/other.seq");
  return seq_project_plan_set(project, sequences->pdata[1], fields, NULL, NULL);
}

static gboolean
apply(SeqChange *change)
{
  SeqChange *safer = seq_change_get_alternative(change, NULL);

  seq_change_confirm(change, NULL);
  return seq_change_apply(safer != NULL ? safer : change, NULL, NULL);
}

int
main(int argc, char **argv)
{
  g_autoptr(SeqProject) project = seq_project_new_for_path(".");
  g_autoptr(SeqChange) change = argc == 2 ? plan(project, argv[1]) : NULL;
  g_autoptr(SeqChange) undo = NULL;
  g_autoptr(SeqSequence) customers = NULL;
  g_autoptr(SeqGenerator) generator = NULL;
  gint64 value;

  if (change == NULL || !apply(change))
    return 2;
  /* The undo then has a position to bring along. */
  customers = seq_project_find(project, "graph/customers.grf", NULL, NULL);
  generator = seq_project_open_generator(project, customers, NULL, NULL);
  if (!seq_generator_next(generator, &value, NULL, NULL) || !seq_generator_close(generator, NULL, NULL))
    return 2;
  if (g_getenv("UNDO_FAULT_AT") == NULL)
    return 0;
  g_setenv("FAULT_AT", g_getenv("UNDO_FAULT_AT"), TRUE);
  undo = seq_change_invert(change, NULL, NULL);
  return undo != NULL && apply(undo) ? 0 : 1;
}
