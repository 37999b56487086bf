/* Putting a sequence to work: on an edge, or in a node's code. */
#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/format/diagram/seq-diagram-layout-private.h"
#include "seqfile/format/uses/seq-use-ops-private.h"
#include "seqfile/project/design/seq-design-private.h"
#include "seqfile/project/edit/seq-edit-private.h"

#include <glib/gi18n-lib.h>

/**
 * seq_diagram_inserts_counters:
 * @self: a diagram
 *
 * Returns: whether a numbering step is a sequence itself and adds a new field, as in Pentaho and Hop, instead
 *   of filling a field from a sequence of the job
 */
gboolean
seq_diagram_inserts_counters(SeqDiagram *self)
{
  return seq_diagram_get_ops(self)->insert != NULL;
}

/**
 * seq_diagram_get_number_types:
 * @self: a diagram
 *
 * Returns: (transfer none) (nullable) (array zero-terminated=1): the types of field that a sequence can fill,
 *   the usual one first; %NULL where steps add their own fields
 */
const char *const *
seq_diagram_get_number_types(SeqDiagram *self)
{
  return seq_diagram_get_ops(self)->number_types;
}

static SeqFields *
keep_numberable(const SeqFields *all, const char *const *types)
{
  SeqFields *fields = seq_fields_new();

  for (guint i = 0; i < seq_fields_get_count(all); i++) {
    const char *name = seq_fields_get_key(all, i);

    if (g_strv_contains(types, seq_fields_get(all, name)))
      seq_fields_set(fields, name, seq_fields_get(all, name));
  }
  return fields;
}

/**
 * seq_diagram_dup_number_fields:
 * @self: a diagram
 * @edge: one of its edges
 *
 * Blocks, since the fields may be described in another file.
 *
 * Returns: (transfer full) (nullable): the name and type of each field on the edge that a sequence can fill;
 *   %NULL if the fields cannot be known
 */
SeqFields *
seq_diagram_dup_number_fields(SeqDiagram *self, const SeqEdge *edge)
{
  const SeqDiagramOps *ops = seq_diagram_get_ops(self);
  g_autoptr(SeqFields) all = ops->dup_fields != NULL ? ops->dup_fields(self, edge) : NULL;

  return all != NULL ? keep_numberable(all, ops->number_types) : NULL;
}

static gboolean
check_offered(SeqDesign *design, gboolean offered, GError **error)
{
  return offered ||
         seq_fail(error, SEQ_ERROR_REFUSED,
                  _("%s: this cannot be done in a file of its kind. Number a field on an edge instead."),
                  design->diagram->document->label);
}

static gboolean
fail_missing_field(SeqDesign *design, const SeqEdge *edge, const SeqFields *all, const char *field,
                   GError **error)
{
  g_autoptr(SeqFields) fields = keep_numberable(all, design->ops->number_types);
  g_autoptr(GString) names = g_string_new(NULL);

  for (guint i = 0; i < seq_fields_get_count(fields); i++)
    g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", seq_fields_get_key(fields, i));
  if (names->len == 0)
    return seq_diagram_fail(design->diagram, edge->line, error, SEQ_ERROR_INVALID,
                            _("“%s” has no field that can hold a number. Add one to its metadata first."),
                            edge->id);
  return seq_diagram_fail(design->diagram, edge->line, error, SEQ_ERROR_INVALID,
                          _("“%s” has no field “%s” that can hold a number. Choose one of: %s."), edge->id,
                          field, names->str);
}

/* Takes the type from the edge's metadata where that is known, and from the user where it is not. */
static gboolean
settle_type(SeqDesign *design, const SeqEdge *edge, SeqFieldNumbering *numbering, GError **error)
{
  const char *const *types = design->ops->number_types;
  g_autoptr(SeqFields) all = design->ops->dup_fields(design->diagram, edge);
  g_autofree char *choices = g_strjoinv(", ", (char **)types);
  const char *type = all != NULL ? seq_fields_get(all, numbering->field) : numbering->type;

  if (all != NULL && (type == NULL || !g_strv_contains(types, type)))
    return fail_missing_field(design, edge, all, numbering->field, error);
  if (type == NULL)
    return seq_diagram_fail(
        design->diagram, edge->line, error, SEQ_ERROR_AMBIGUOUS,
        _("The fields of “%s” cannot be known from the graph. Give the type of “%s”: %s."), edge->id,
        numbering->field, choices);
  if (!g_strv_contains(types, type))
    return seq_fail(error, SEQ_ERROR_INVALID,
                    _("A sequence cannot fill a field of type “%s”. Choose one of: %s."), type, choices);
  if (numbering->type != NULL && !g_str_equal(numbering->type, type))
    return seq_diagram_fail(design->diagram, edge->line, error, SEQ_ERROR_INVALID,
                            _("The field “%s” is of type %s, not %s. Leave the type out."), numbering->field,
                            type, numbering->type);
  if (all == NULL)
    seq_plan_note(design->plan,
                  _("The fields of “%s” are not known, so check that it has metadata with “%s”."), edge->id,
                  numbering->field);
  numbering->type = g_intern_string(type);
  return TRUE;
}

static SeqSequence *
find_link(SeqDocument *job, const char *path)
{
  g_autofree char *wanted = seq_path_real(path);

  for (guint i = job->sequences->len; i > 0; i--) {
    SeqSequence *sequence = g_ptr_array_index(job->sequences, i - 1);
    g_autofree char *linked = sequence->config_path != NULL ? seq_path_real(sequence->config_path) : NULL;

    if (g_strcmp0(linked, wanted) == 0)
      return sequence;
  }
  return NULL;
}

static SeqSequence *
add_link(SeqDesign *design, const char *path, GError **error)
{
  SeqDocument *shared = seq_plan_load(design->plan, path, error);

  if (shared == NULL ||
      !seq_plan_add_links(design->plan, design->diagram->document, shared->sequences, error))
    return NULL;
  return g_ptr_array_index(shared->sequences, 0);
}

/* The sequence as the job will know it. A shared one is linked if it is not yet. */
static SeqSequence *
bring_into_job(SeqDesign *design, SeqSequence *given, GError **error)
{
  SeqDocument *job = design->diagram->document;
  SeqDocument *home = NULL;
  SeqSequence *sequence = seq_plan_refresh(design->plan, given, &home, error);
  const char *shared_path;
  SeqSequence *link;

  if (sequence == NULL || home == job)
    return sequence;
  shared_path = sequence->shared ? sequence->path : sequence->config_path;
  if (shared_path == NULL) {
    seq_sequence_fail(sequence, error, SEQ_ERROR_REFUSED,
                      _("“%s” is internal to this file, so %s cannot draw from it. Externalize it first."),
                      seq_sequence_get_title(sequence), job->label);
    return NULL;
  }
  link = find_link(job, shared_path);
  return link != NULL ? link : add_link(design, shared_path, error);
}

/* The ids of the nodes whose records can reach the edge. */
static GHashTable *
list_upstream(SeqDiagram *diagram, const SeqEdge *edge)
{
  GPtrArray *nodes = seq_diagram_get_nodes(diagram);
  GHashTable *ids = g_hash_table_new(g_str_hash, g_str_equal);
  g_autofree GSList **inputs = g_new0(GSList *, nodes->len);
  GSList *pending = g_slist_prepend(NULL, (gpointer)edge);

  for (guint i = 0; i < diagram->edges->len; i++) {
    SeqEdge *each = diagram->edges->pdata[i];

    inputs[each->to] = g_slist_prepend(inputs[each->to], each);
  }
  while (pending != NULL) {
    guint from = ((const SeqEdge *)pending->data)->from;

    g_hash_table_add(ids, (gpointer)((const SeqNode *)nodes->pdata[from])->id);
    pending = g_slist_concat(g_steal_pointer(&inputs[from]), g_slist_delete_link(pending, pending));
  }
  for (guint i = 0; i < nodes->len; i++)
    g_slist_free(inputs[i]);
  return ids;
}

static void
warn_of_overwriting(SeqDesign *design, const SeqEdge *edge, const char *field)
{
  g_autoptr(GHashTable) upstream = list_upstream(design->diagram, edge);
  g_autoptr(GPtrArray) uses = seq_document_list_uses(design->diagram->document);
  g_autofree char *escaped = g_regex_escape_string(field, -1);
  g_autofree char *pattern = g_strdup_printf("[.$]%s\\s*:?=[^=]", escaped);
  g_autoptr(GRegex) assignment = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);

  for (guint i = 0; assignment != NULL && i < uses->len; i++) {
    SeqUse *use = uses->pdata[i];

    if (use->sequence != NULL && use->state == SEQ_USE_LIVE && use->node != NULL &&
        g_hash_table_contains(upstream, use->node) && g_regex_match(assignment, use->text, 0, NULL))
      seq_plan_warn(design->plan, _("“%s” numbers “%s” from “%s” already, and those numbers are replaced."),
                    use->node, field, seq_sequence_get_title(use->sequence));
  }
}

static gboolean
prepare(SeqDesign *design, const SeqEdge *edge, SeqFieldNumbering *numbering, GError **error)
{
  g_autoptr(GError) problem = NULL;

  if (!settle_type(design, edge, numbering, error) ||
      (numbering->sequence = bring_into_job(design, numbering->sequence, error)) == NULL)
    return FALSE;
  /* A parameter that is unknown here may well be given at launch. */
  if (seq_sequence_get_definition(numbering->sequence, &problem) == NULL &&
      !g_error_matches(problem, SEQ_ERROR, SEQ_ERROR_UNRESOLVED)) {
    g_propagate_error(error, g_steal_pointer(&problem));
    return FALSE;
  }
  if (!numbering->sequence->persistent)
    seq_plan_note(design->plan, _("“%s” has no state file, so each run gives the same numbers again."),
                  seq_sequence_get_title(numbering->sequence));
  warn_of_overwriting(design, edge, numbering->field);
  return TRUE;
}

static SeqChange *
finish(SeqDesign *design, const char *field, GError **error)
{
  g_autofree char *title = g_strdup_printf(_("Number “%s”"), field);

  return seq_plan_finish(design->plan, SEQ_GUARD_EDIT, title, error);
}

static SeqChange *
insert_counter(SeqDesign *design, const SeqEdge *edge, const SeqFields *given, GError **error)
{
  SeqDocument *job = design->diagram->document;
  g_autoptr(SeqFields) fields = seq_fields_copy(given);
  g_autoptr(SeqSequence) draft = NULL;
  const SeqProblem *refusal;
  int x;
  int y;

  seq_fields_set(fields, SEQ_FIELD_KIND, SEQ_KIND_COUNTER);
  draft = seq_draft_sequence(job, NULL, fields, NULL);
  refusal = seq_draft_find_refusal(draft, NULL);
  if (refusal != NULL) {
    seq_fail(error, SEQ_ERROR_INVALID, "%s: %s", job->label, refusal->message);
    return NULL;
  }
  seq_diagram_find_room(design->diagram, edge, &x, &y);
  if (!design->ops->insert(design->diagram, edge, draft->fields, x, y, design->plan->edits, error))
    return NULL;
  return finish(design, seq_sequence_get_title(draft), error);
}

/* A counter step cannot draw from another sequence, only count as that does. */
static SeqChange *
insert_copy(SeqDesign *design, const SeqEdge *edge, SeqSequence *model, const char *field, GError **error)
{
  static const char *const copied[] = { SEQ_FIELD_START, SEQ_FIELD_STEP, SEQ_FIELD_MAX };
  gboolean is_local = g_str_equal(model->path, design->diagram->document->path);
  g_autoptr(SeqFields) fields = seq_fields_new();

  if (!g_str_equal(seq_sequence_get_kind(model), SEQ_KIND_COUNTER)) {
    seq_sequence_fail(model, error, SEQ_ERROR_REFUSED,
                      _("“%s” is not a plain counter, and a counter step with its settings would repeat its "
                        "numbers. Insert a new counter instead."),
                      seq_sequence_get_title(model));
    return NULL;
  }
  seq_fields_set(fields, SEQ_FIELD_NAME, field);
  for (gsize i = 0; i < G_N_ELEMENTS(copied); i++)
    seq_fields_set(fields, copied[i], seq_fields_get(is_local ? model->fields : model->resolved, copied[i]));
  return insert_counter(design, edge, fields, error);
}

/**
 * seq_project_plan_attach:
 * @self: a project
 * @job_path: a graph or transformation
 * @sequence: one of the job's, or a shared one, which is linked in the same change
 * @edge: an edge's id
 * @field: the field to number
 * @type: (nullable): its type, which is needed only where the edge's fields cannot be known
 * @cancellable: (nullable): stops the planning
 * @error: why it cannot be done safely
 *
 * Plans to insert a numbering step on the edge. Where steps are counters themselves, it gets the start, step
 * and maximum of @sequence.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_attach(SeqProject *self, const char *job_path, SeqSequence *sequence, const char *edge,
                        const char *field, const char *type, GCancellable *cancellable, GError **error)
{
  g_auto(SeqDesign) design = { NULL };
  SeqFieldNumbering numbering = { sequence, field, type };
  const SeqEdge *found;
  int x;
  int y;

  if (!seq_design_open(&design, self, job_path, cancellable, error) ||
      (found = seq_diagram_find_edge(design.diagram, edge, error)) == NULL)
    return NULL;
  if (design.ops->insert != NULL)
    return insert_copy(&design, found, sequence, field, error);
  seq_diagram_find_room(design.diagram, found, &x, &y);
  if (!check_offered(&design, design.ops->attach != NULL, error) ||
      !prepare(&design, found, &numbering, error) ||
      !design.ops->attach(design.diagram, found, &numbering, x, y, design.plan->edits, error))
    return NULL;
  return finish(&design, field, error);
}

/**
 * seq_project_plan_insert_counter:
 * @self: a project
 * @job_path: a transformation
 * @edge: a hop's id
 * @fields: the counter's settings; %SEQ_FIELD_NAME names the field that it adds
 * @cancellable: (nullable): stops the planning
 * @error: why it cannot be done
 *
 * Plans to insert a new counter step on the hop.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_insert_counter(SeqProject *self, const char *job_path, const char *edge,
                                const SeqFields *fields, GCancellable *cancellable, GError **error)
{
  g_auto(SeqDesign) design = { NULL };
  const SeqEdge *found;

  if (!seq_design_open(&design, self, job_path, cancellable, error) ||
      !check_offered(&design, design.ops->insert != NULL, error) ||
      (found = seq_diagram_find_edge(design.diagram, edge, error)) == NULL)
    return NULL;
  return insert_counter(&design, found, fields, error);
}

static const SeqEdge *
find_output(SeqDiagram *diagram, const char *id, guint port, GError **error)
{
  const SeqNode *node = seq_diagram_find_node(diagram, id, error);

  if (node == NULL)
    return NULL;
  for (guint i = 0; i < diagram->edges->len; i++) {
    const SeqEdge *edge = g_ptr_array_index(diagram->edges, i);

    if (edge->from == node->index && edge->from_port == port)
      return edge;
  }
  seq_diagram_fail(
      diagram, node->line, error, SEQ_ERROR_NOT_FOUND,
      _("No edge leaves “%s” at port %u, so it has no output fields there. Choose another port or "
        "node."),
      node->name, port);
  return NULL;
}

/**
 * seq_project_plan_assign:
 * @self: a project
 * @job_path: a graph
 * @sequence: as for seq_project_plan_attach()
 * @node: the id of a node with a CTL2 transform
 * @port: its output port, from 0
 * @field: the field to number
 * @type: (nullable): as for seq_project_plan_attach()
 * @cancellable: (nullable): stops the planning
 * @error: why it cannot be done safely, with the code to paste by hand
 *
 * Plans to assign the field in the node's own code, just before each record is sent to the port.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_assign(SeqProject *self, const char *job_path, SeqSequence *sequence, const char *node,
                        guint port, const char *field, const char *type, GCancellable *cancellable,
                        GError **error)
{
  g_auto(SeqDesign) design = { NULL };
  SeqFieldNumbering numbering = { sequence, field, type };
  const SeqEdge *edge;

  if (!seq_design_open(&design, self, job_path, cancellable, error) ||
      !check_offered(&design, design.ops->assign != NULL, error) ||
      (edge = find_output(design.diagram, node, port, error)) == NULL ||
      !prepare(&design, edge, &numbering, error) ||
      !design.ops->assign(design.diagram, edge, &numbering, design.plan->edits, error))
    return NULL;
  return finish(&design, field, error);
}
