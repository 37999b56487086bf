/* create, set and remove */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "cli/ctl-apply.h"

/* Each of these sets the field of the same name. */
#define FIELD_OPTIONS                                                                                        \
  { "name", 0, "NAME", N_("The name that code calls it by") },                                               \
      { "start", 0, "N", N_("The first value, and where a reset goes") },                                    \
      { "step", 0, "N", N_("The difference between values; may be negative") },                              \
      { "cached", 0, "N", N_("How many values a run reserves at a time") },                                  \
      { "file", 0, "URL", N_("The state file that keeps the position between runs") },                       \
      { "max", 0, "N", N_("A counter's last value, after which it starts again") },                          \
      { "kind", 0, "KIND", N_("file, counter, repository, table, native, group or server") },                \
      { "connection", 0, "NAME", N_("The database connection") },                                            \
      { "schema", 0, "NAME", N_("The database schema") },                                                    \
      { "object", 0, "NAME", N_("The database's sequence object") },                                         \
      { "table", 0, "NAME", N_("The table that holds the last value given") },                               \
      { "column", 0, "NAME", N_("That table's column") },                                                    \
      { "filter", 0, "SQL", N_("The condition that selects that table's one row") },                         \
      { "counter", 0, "NAME", N_("The counter that a Pentaho or Hop step shares") },                         \
      { "keys", 0, "A,B", N_("The fields whose change restarts a Pentaho or Hop step") },                    \
  {                                                                                                          \
    "server", 0, "NAME", N_("The server that a Pentaho or Hop step gets its ids from")                       \
  }

#define OTHER_FIELD_OPTIONS                                                                                  \
  { "step-name", 0, "NAME", N_("The name of a Pentaho or Hop step") },                                       \
  {                                                                                                          \
    "field", 0, "KEY=VALUE", N_("Any other setting")                                                         \
  }

static SeqFields *
read_fields(CtlCall *call, GError **error)
{
  static const CtlOption options[] = { FIELD_OPTIONS, { NULL } };
  g_autoptr(SeqFields) fields = seq_fields_new();

  ctl_call_copy_options(call, options, fields);
  seq_fields_set(fields, SEQ_FIELD_ID, ctl_call_get(call, "step-name"));
  for (const char *const *pair = ctl_call_get_all(call, "field"); pair != NULL && *pair != NULL; pair++) {
    g_auto(GStrv) parts = g_strsplit(*pair, "=", 2);

    if (g_strv_length(parts) != 2) {
      ctl_fail_usage(error, _("--%s needs NAME=VALUE"), "field");
      return NULL;
    }
    seq_fields_set(fields, parts[0], parts[1]);
  }
  if (ctl_call_has(call, "no-file") && ctl_call_has(call, "file")) {
    ctl_fail_usage(error, _("--%s and --%s exclude each other"), "file", "no-file");
    return NULL;
  }
  if (ctl_call_has(call, "no-file"))
    seq_fields_set(fields, SEQ_FIELD_FILE, "");
  return g_steal_pointer(&fields);
}

static SeqChange *
plan_create(CtlCall *call, GError **error)
{
  gboolean global = ctl_call_has(call, "global");
  const char *argument = call->argument_count > 0 ? call->arguments[0] : ctl_call_get(call, "name");
  g_autofree char *path = global ? seq_project_dup_global_path(argument) : ctl_call_dup_path(call, argument);
  g_autofree char *job =
      ctl_call_has(call, "link") ? ctl_call_dup_path(call, ctl_call_get(call, "link")) : NULL;
  g_autoptr(SeqFields) fields = read_fields(call, error);
  SeqProject *project = fields != NULL ? ctl_call_get_project(call, global ? NULL : path, error) : NULL;

  return project != NULL ? seq_project_plan_create(project, path, fields, job, NULL, error) : NULL;
}

static gboolean
run_create(CtlCall *call, GError **error)
{
  if (call->argument_count == 0 && !ctl_call_has(call, "global"))
    return ctl_fail_usage(error, _("“%s” needs %s"), "create", "FILE");
  if (!ctl_call_has(call, "name") && !ctl_call_has(call, "step-name"))
    return ctl_fail_usage(error, _("“%s” needs %s"), "create", "--name");
  if (call->argument_count == 0 && !ctl_call_has(call, "name"))
    return ctl_fail_usage(error, _("“%s” needs %s"), "--global", "--name");
  return ctl_apply(call, plan_create, NULL, error);
}

static SeqChange *
plan_set(CtlCall *call, GError **error)
{
  g_autoptr(SeqFields) fields = read_fields(call, error);
  g_autoptr(SeqSequence) sequence = NULL;
  SeqProject *project;

  if (fields != NULL && seq_fields_get_count(fields) == 0)
    ctl_fail_usage(error, _("“set” needs a setting to change, such as --start"));
  else if (fields != NULL)
    sequence = ctl_call_find(call, call->arguments[0], &project, error);
  return sequence != NULL ? seq_project_plan_set(project, sequence, fields, NULL, error) : NULL;
}

static gboolean
run_set(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_set, "move-forward", error);
}

static SeqChange *
plan_remove(CtlCall *call, GError **error)
{
  SeqProject *project;
  g_autoptr(GPtrArray) sequences = ctl_call_find_all(call, call->argument_count, &project, error);

  return sequences != NULL ? seq_project_plan_remove(project, sequences, NULL, error) : NULL;
}

static gboolean
run_remove(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_remove, NULL, error);
}

const CtlCommand ctl_edit_commands[] = {
  {
      "create",
      "FILE",
      0,
      1,
      CTL_CHANGES,
      N_("Add a sequence to a graph, or make a shared one"),
      "seqctl create graph/load.grf --name batch --file '${SEQ_DIR}/batch.seq'\n"
      "seqctl create seq/parcels.cfg --name parcels --start 1000 --file '${SEQ_DIR}/parcels.seq'\n"
      "seqctl create seq/tickets.sequence --name tickets --kind repository",
      (const CtlOption[]){
          FIELD_OPTIONS,
          OTHER_FIELD_OPTIONS,
          { "link", 0, "GRAPH", N_("Also link the new .cfg into this graph") },
          { "global", 0, NULL, N_("Make it one of your global sequences") },
          { NULL },
      },
      run_create,
  },
  {
      "set",
      "REF",
      1,
      1,
      CTL_CHANGES,
      N_("Change a sequence's settings"),
      "seqctl set graph/load.grf#orders --cached 1000\nseqctl set seq/orders.cfg --step 10 --dry-run",
      (const CtlOption[]){
          FIELD_OPTIONS,
          OTHER_FIELD_OPTIONS,
          { "no-file", 0, NULL, N_("Drop the state file, so that every run starts again") },
          { "move-forward", 0, NULL, N_("If the new state file is behind the old one, move it forward") },
          { NULL },
      },
      run_set,
  },
  {
      "remove",
      "REF...",
      1,
      CTL_MANY,
      CTL_CHANGES,
      N_("Take sequences out of their graphs; .cfg and state files stay"),
      "seqctl remove graph/load.grf#line_no --dry-run",
      NULL,
      run_remove,
  },
  { NULL },
};
