/* attach, detach, arrange and new */
#include "cli/design/ctl-design.h"

#include <glib/gi18n-lib.h>

#include "cli/ctl-apply.h"

static const char *const COUNTER_OPTIONS[] = { SEQ_FIELD_START, SEQ_FIELD_STEP, SEQ_FIELD_MAX, NULL };

/* Whether the argument is a transformation as a whole, which gets a new counter. */
static gboolean
wants_new_counter(CtlCall *call)
{
  g_autoptr(SeqDiagram) diagram = NULL;

  if (seq_file_role_for_path(call->arguments[0]) != SEQ_FILE_JOB || !ctl_call_has(call, "edge") ||
      ctl_call_has(call, "graph"))
    return FALSE;
  /* Why a job cannot be read is told by the planning, and matters more than the options. */
  diagram = ctl_read_diagram(call, call->arguments[0], NULL, NULL);
  return diagram == NULL || seq_diagram_inserts_counters(diagram);
}

static SeqChange *
plan_counter(CtlCall *call, GError **error)
{
  g_autofree char *path = ctl_call_dup_path(call, call->arguments[0]);
  SeqProject *project = ctl_call_get_project(call, path, error);
  g_autoptr(SeqFields) fields = seq_fields_new();

  if (project == NULL)
    return NULL;
  seq_fields_set(fields, SEQ_FIELD_NAME, ctl_call_get(call, "field"));
  for (const char *const *option = COUNTER_OPTIONS; *option != NULL; option++)
    seq_fields_set(fields, *option, ctl_call_get(call, *option));
  return seq_project_plan_insert_counter(project, path, ctl_call_get(call, "edge"), fields, NULL, error);
}

static SeqChange *
plan_attach(CtlCall *call, GError **error)
{
  SeqProject *project;
  g_autoptr(SeqSequence) sequence = ctl_call_find(call, call->arguments[0], &project, error);
  const char *field = ctl_call_get(call, "field");
  const char *type = ctl_call_get(call, "type");
  g_autofree char *path = NULL;
  gint64 port = 0;

  if (sequence == NULL || !ctl_call_get_number(call, "port", &port, error))
    return NULL;
  if (ctl_call_has(call, "graph")) {
    path = ctl_call_dup_path(call, ctl_call_get(call, "graph"));
    project = ctl_call_get_project(call, path, error);
  } else if (seq_sequence_is_shared(sequence)) {
    ctl_fail_usage(error, _("“%s” is shared, so name the graph with --graph"),
                   seq_sequence_get_title(sequence));
    return NULL;
  } else {
    path = g_strdup(seq_sequence_get_path(sequence));
  }
  if (project == NULL)
    return NULL;
  if (ctl_call_has(call, "edge"))
    return seq_project_plan_attach(project, path, sequence, ctl_call_get(call, "edge"), field, type, NULL,
                                   error);
  return seq_project_plan_assign(project, path, sequence, ctl_call_get(call, "node"), (guint)port, field,
                                 type, NULL, error);
}

static gboolean
run_attach(CtlCall *call, GError **error)
{
  const char *port = ctl_call_get(call, "port");

  if (ctl_call_has(call, "edge") == ctl_call_has(call, "node") || !ctl_call_has(call, "field"))
    return ctl_fail_usage(error, _("give --field, and either --edge or --node"));
  if (port != NULL &&
      (!ctl_call_has(call, "node") || !g_ascii_string_to_unsigned(port, 10, 0, G_MAXINT, NULL, NULL)))
    return ctl_fail_usage(error, _("--port takes the number of an output of --node"));
  if (wants_new_counter(call))
    return ctl_apply(call, plan_counter, NULL, error);
  for (const char *const *option = COUNTER_OPTIONS; *option != NULL; option++) {
    if (ctl_call_has(call, *option))
      return ctl_fail_usage(error, _("--%s is only for a new counter in a transformation"), *option);
  }
  return ctl_apply(call, plan_attach, NULL, error);
}

static SeqChange *
plan_detach(CtlCall *call, GError **error)
{
  g_autofree char *path = ctl_call_dup_path(call, call->arguments[0]);
  SeqProject *project = ctl_call_get_project(call, path, error);

  return project != NULL ? seq_project_plan_detach(project, path, call->arguments[1], NULL, error) : NULL;
}

static gboolean
run_detach(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_detach, NULL, error);
}

static gboolean
parse_pair(const char *text, gint64 pair[2], GError **error)
{
  g_auto(GStrv) parts = g_strsplit(text, ",", -1);

  for (int i = 0; i < 2; i++) {
    if (g_strv_length(parts) != 2 || !g_ascii_string_to_signed(g_strstrip(parts[i]), 10, -SEQ_DIAGRAM_EXTENT,
                                                               SEQ_DIAGRAM_EXTENT, &pair[i], NULL))
      return ctl_fail_usage(error, _("“%s” is not two whole numbers, such as 40,-20"), text);
  }
  return TRUE;
}

static SeqChange *
plan_arrange(CtlCall *call, GError **error)
{
  gboolean is_absolute = ctl_call_has(call, "to");
  g_autoptr(SeqDiagram) diagram = NULL;
  const SeqNode *first;
  SeqProject *project;
  gint64 pair[2] = { 0 };

  if (!parse_pair(ctl_call_get(call, is_absolute ? "to" : "by"), pair, error) ||
      (diagram = ctl_read_diagram(call, call->arguments[0], &project, error)) == NULL ||
      (first = seq_diagram_find_node(diagram, call->arguments[1], error)) == NULL)
    return NULL;
  return seq_project_plan_arrange(project, seq_document_get_path(seq_diagram_get_document(diagram)),
                                  call->arguments + 1, (int)pair[0] - (is_absolute ? first->x : 0),
                                  (int)pair[1] - (is_absolute ? first->y : 0), NULL, error);
}

static gboolean
run_arrange(CtlCall *call, GError **error)
{
  if (ctl_call_has(call, "to") == ctl_call_has(call, "by"))
    return ctl_fail_usage(error, _("give either --by or --to"));
  return ctl_apply(call, plan_arrange, NULL, error);
}

static SeqChange *
plan_project(CtlCall *call, GError **error)
{
  g_autoptr(SeqProject) project = seq_project_new(call->arguments[0]);

  return seq_project_plan_new_project(project, NULL, error);
}

static gboolean
run_project(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_project, NULL, error);
}

static SeqChange *
plan_graph(CtlCall *call, GError **error)
{
  g_autofree char *path = ctl_call_dup_path(call, call->arguments[0]);
  SeqProject *project = ctl_call_get_project(call, path, error);
  SeqGraphTemplate content = ctl_call_has(call, "generator") ? SEQ_GRAPH_GENERATOR : SEQ_GRAPH_EMPTY;

  return project != NULL ? seq_project_plan_new_graph(project, path, content, NULL, error) : NULL;
}

static gboolean
run_graph(CtlCall *call, GError **error)
{
  return ctl_apply(call, plan_graph, NULL, error);
}

static const CtlOption DRAW_OPTIONS[] = {
  { "output", 'o', "FILE", N_("The picture to write: .svg or .png") },
  { "dark", 0, NULL, N_("Draw on a dark background") },
  { "scale", 0, "FACTOR", N_("The size; the default is 1 for SVG and 2 for PNG") },
  { "dry-run", 0, NULL, N_("Read the graph, and write nothing") },
  { NULL },
};

static const CtlOption ATTACH_OPTIONS[] = {
  { "field", 0, "NAME", N_("The field to number") },
  { "edge", 0, "ID", N_("Insert a numbering step on this edge") },
  { "node", 0, "ID", N_("Assign the field in this node's CTL2 transform instead") },
  { "port", 0, "N", N_("That node's output port; the default is 0") },
  { "type", 0, "TYPE", N_("long, integer, decimal or string, where the graph does not tell") },
  { "graph", 0, "FILE", N_("The graph for a shared sequence, which is linked if need be") },
  { "start", 0, "N", N_("The first value of a new counter in a transformation") },
  { "step", 0, "N", N_("Its increment") },
  { "max", 0, "N", N_("Its maximum") },
  { NULL },
};

static const CtlOption ARRANGE_OPTIONS[] = {
  { "by", 0, "DX,DY", N_("Move them this far right and down") },
  { "to", 0, "X,Y", N_("Move the first one here, and the others along with it") },
  { NULL },
};

static const CtlOption GRAPH_OPTIONS[] = {
  { "generator", 0, NULL, N_("Fill it with a new sequence that numbers rows into a file") },
  { NULL },
};

const CtlCommand ctl_design_commands[] = {
  { "nodes", "GRAPH", 1, 1, CTL_REPORTS, N_("List a graph's nodes, with the sequences that they use"),
    "seqctl nodes graph/load.grf", NULL, ctl_run_nodes },
  { "edges", "GRAPH", 1, 1, CTL_REPORTS, N_("List a graph's edges, with the fields that can be numbered"),
    "seqctl edges graph/load.grf", NULL, ctl_run_edges },
  { "draw", "GRAPH", 1, 1, 0, N_("Draw a graph as SVG or PNG"), "seqctl draw graph/load.grf -o load.svg",
    DRAW_OPTIONS, ctl_run_draw },
  { "attach", "REF", 1, 1, CTL_CHANGES, N_("Number a field, on an edge or in a node"),
    "seqctl attach graph/load.grf#batches --edge Edge1 --field batch_id\n"
    "seqctl attach invoices --graph graph/returns.grf --edge Edge1 --field order_id",
    ATTACH_OPTIONS, run_attach },
  { "detach", "GRAPH NODE", 2, 2, CTL_CHANGES, N_("Remove a numbering step and join its edges"),
    "seqctl attach graph/load.grf#batches --edge Edge1 --field batch_id\n"
    "seqctl detach graph/load.grf NUMBER_BATCH_ID",
    NULL, run_detach },
  { "arrange", "GRAPH NODE...", 2, CTL_MANY, CTL_CHANGES, N_("Move nodes"),
    "seqctl arrange graph/load.grf NUMBER SAVE --by 80,0", ARRANGE_OPTIONS, run_arrange },
  { "new project", "DIR", 1, 1, CTL_CHANGES, N_("Create a Clover project: its folders and workspace.prm"),
    "seqctl new project Shop", NULL, run_project },
  { "new graph", "FILE", 1, 1, CTL_CHANGES, N_("Create a graph"),
    "seqctl new graph graph/tickets.grf --generator", GRAPH_OPTIONS, run_graph },
  { NULL },
};
