/* A numbering step is a Reformat that copies its input and assigns one field.
 *
 * Attaching keeps the edge, with all its settings, on one side of the step, and writes a new one right after
 * it for the other side. Detaching keeps whichever edge comes first in the file, so it restores every byte. */
#include "seqfile/format/clover-diagram/seq-clover-diagram-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define STEP_CODE "//#CTL2\nfunction integer transform() {\n\t$out.0.* = $in.0.*;\n\t%s\n\treturn ALL;\n}\n"
#define STEP_CODE_AT_MOST 2000

/* One end of an edge. */
typedef struct {
  const char *node;
  const char *label;
  const char *step_label;
} End;

static const End source_end = { "fromNode", "outPort", "Port 0 (out)" };
static const End target_end = { "toNode", "inPort", "Port 0 (in)" };

static gpointer
compile_step_pattern(gpointer unused)
{
  return g_regex_new(
      "^ \\s* //\\#CTL2 \\s+ function \\s+ integer \\s+ transform \\s* \\( \\s* \\) \\s* \\{ \\s*"
      "\\$out\\.0\\.\\* \\s* = \\s* \\$in\\.0\\.\\* \\s* ; \\s*"
      "\\$out\\.0\\.\\w+ \\s* = \\s* (long2integer \\s* \\( \\s*)?"
      "sequence \\s* \\( [\\w\\s,${}]+ \\) \\s* \\. \\s* next \\s* \\( \\s* \\) (?(1) \\s* \\)) \\s* ;"
      "\\s* return \\s+ (?:ALL|OK|0) \\s* ; \\s* \\} \\s* $",
      G_REGEX_EXTENDED | G_REGEX_RAW, 0, NULL);
}

gboolean
seq_clover_is_numbering_step(SeqDiagram *diagram, const SeqNode *node)
{
  static GOnce pattern = G_ONCE_INIT;
  const SeqElement *element = node->element;
  g_autofree char *code = NULL;

  if (node->inputs != 1 || node->outputs != 1 || !g_str_equal(node->type, "REFORMAT") ||
      element->end - element->start > STEP_CODE_AT_MOST)
    return FALSE;
  code = seq_clover_dup_setting(seq_clover_diagram_xml(diagram), element, "transform");
  return code != NULL && strstr(code, "sequence") != NULL &&
         g_regex_match(g_once(&pattern, compile_step_pattern, NULL), code, 0, NULL);
}

/* The engine wants ids to differ among all elements of a graph, whatever their kind. */
static GHashTable *
collect_ids(SeqDiagram *diagram)
{
  const SeqElement *root = seq_xml_get_root(seq_clover_diagram_xml(diagram));
  GHashTable *ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 1; i <= root->descendants; i++) {
    char *id = seq_clover_diagram_dup_setting(diagram, root + i, "id");

    if (id != NULL)
      g_hash_table_add(ids, id);
  }
  return ids;
}

static char *
make_id(GHashTable *taken, const char *stem, gboolean always_numbered)
{
  char *id = g_strconcat(stem, always_numbered ? "0" : "", NULL);

  for (guint number = 1; g_hash_table_contains(taken, id); number++) {
    g_free(id);
    id = g_strdup_printf("%s%u", stem, number);
  }
  return id;
}

typedef struct {
  SeqDiagram *diagram;
  const SeqXml *xml;
  const SeqEdge *edge;
  SeqEdits *edits;
  char *node_id;
  char *edge_id;
  char *enabled;
  char *metadata;   /* for the new edge, or NULL */
  const End *moved; /* the end of the edge that goes to the step */
} Insertion;

static void
insertion_clear(Insertion *self)
{
  g_free(self->node_id);
  g_free(self->edge_id);
  g_free(self->enabled);
  g_free(self->metadata);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Insertion, insertion_clear)

/* The step runs in the phase of the node that the new edge joins it to, so that an edge between phases stays
 * the one that it was. */
static void
write_node(const Insertion *self, const char *field, const char *assignment, int x, int y)
{
  const SeqNode *neighbour =
      seq_diagram_node_at(self->diagram, self->moved == &target_end ? self->edge->to : self->edge->from);
  g_autofree char *name = g_strconcat("Number ", field, NULL);
  g_autofree char *left = g_strdup_printf("%d", x);
  g_autofree char *top = g_strdup_printf("%d", y);
  g_autofree char *code = g_strdup_printf(STEP_CODE, assignment);
  g_autofree char *cdata = seq_xml_make_cdata(self->xml, code);
  const char *pairs[] = { "enabled", self->enabled, "guiName",     name,   "guiX",     left, "guiY",
                          top,       "id",          self->node_id, "type", "REFORMAT", NULL };
  g_autoptr(GString) markup = seq_xml_open_tag(self->xml, "Node", neighbour->element, pairs);
  const SeqElement *last = neighbour->element;
  char quote = seq_xml_quote_of(self->xml, last);

  g_string_append_printf(markup, ">\n<attr name=%ctransform%c>%s</attr>\n</Node>", quote, quote, cdata);
  while (seq_element_next(last, "Node") != NULL)
    last = seq_element_next(last, "Node");
  seq_xml_insert_after(self->xml, last, markup->str, self->edits);
}

static void
write_edges(const Insertion *self)
{
  const SeqElement *old = self->edge->element;
  gboolean is_after = self->moved == &target_end;
  g_autofree char *step = g_strconcat(self->node_id, ":0", NULL);
  g_autofree char *far = seq_clover_dup_setting(self->xml, old, self->moved->node);
  g_autofree char *label = seq_clover_dup_setting(self->xml, old, self->moved->label);
  g_autofree char *router = seq_clover_dup_setting(self->xml, old, "guiRouter");
  g_autofree char *ref =
      self->metadata == NULL ? seq_clover_dup_setting(self->xml, old, "metadataRef") : NULL;
  const char *near_label = label == NULL ? NULL : (is_after ? source_end : target_end).step_label;
  // clang-format off
  const char *pairs[] = {
    "fromNode", is_after ? step : far,
    "guiBendpoints", router != NULL ? "" : NULL,
    "guiRouter", router != NULL ? "Manhattan" : NULL,
    "id", self->edge_id,
    "inPort", is_after ? label : near_label,
    "metadata", self->metadata,
    "metadataRef", ref,
    "outPort", is_after ? near_label : label,
    "toNode", is_after ? far : step,
    NULL,
  };
  // clang-format on
  g_autoptr(GString) markup = seq_xml_open_tag(self->xml, "Edge", old, pairs);

  g_string_append(markup, "/>");
  seq_xml_insert_after(self->xml, old, markup->str, self->edits);
  seq_clover_set_setting(self->xml, old, self->moved->node, step, self->edits);
  if (label != NULL && !g_str_equal(label, self->moved->step_label))
    seq_clover_set_setting(self->xml, old, self->moved->label, self->moved->step_label, self->edits);
}

/* A Reformat hands metadata on with the flow only, and yields to any other source. So the side that the
 * metadata does not come from gets the new edge, which names it. */
static void
choose_side(Insertion *self)
{
  g_auto(SeqCloverMetadata) found = { NULL };
  g_autofree char *ref = seq_clover_dup_metadata_ref(self->diagram, self->edge);

  self->moved = &target_end;
  self->metadata = seq_clover_dup_setting(self->xml, self->edge->element, "metadata");
  if (self->metadata != NULL || ref != NULL)
    return;
  found = seq_clover_find_metadata(self->diagram, self->edge, NULL);
  if (found.id == NULL || found.tentative)
    return;
  self->metadata = g_steal_pointer(&found.id);
  if (found.downstream)
    self->moved = &source_end;
}

/* The condition, if any, under which a node runs. */
static char *
dup_condition(const SeqXml *xml, const SeqNode *node)
{
  g_autofree char *value = seq_clover_dup_setting(xml, node->element, "enabled");

  if (value == NULL || (strstr(value, "${") == NULL && !g_str_has_prefix(value, "enableWhen")))
    return NULL;
  return g_steal_pointer(&value);
}

/* A Reformat that loses its input or output stops the job, so it must go whenever its source or target does. */
static gboolean
choose_switch(Insertion *self, GError **error)
{
  const SeqNode *from = seq_diagram_node_at(self->diagram, self->edge->from);
  const SeqNode *to = seq_diagram_node_at(self->diagram, self->edge->to);
  g_autofree char *source = from->inputs == 0 ? dup_condition(self->xml, from) : NULL;
  g_autofree char *target = to->outputs == 0 ? dup_condition(self->xml, to) : NULL;

  if (self->edge->disabled || ((from->flags & SEQ_NODE_DISABLED) && self->edge->from_port > 0) ||
      (seq_clover_read_switch(self->diagram, to->element) == SEQ_CLOVER_OFF && self->edge->to_port > 0))
    return seq_diagram_fail(self->diagram, self->edge->line, error, SEQ_ERROR_REFUSED,
                            _("No rows pass along “%s”, because a node at its end is disabled. Enable that "
                              "node first."),
                            self->edge->id);
  if (source != NULL && target != NULL && !g_str_equal(source, target))
    return seq_diagram_fail(self->diagram, self->edge->line, error, SEQ_ERROR_REFUSED,
                            _("The nodes at the ends of “%s” run under different conditions, and a step "
                              "between them cannot follow both. Choose another edge."),
                            self->edge->id);
  self->enabled = g_strdup(source != NULL ? source : target != NULL ? target : "enabled");
  return TRUE;
}

gboolean
seq_clover_attach(SeqDiagram *diagram, const SeqEdge *edge, const SeqFieldNumbering *numbering, int x, int y,
                  SeqEdits *edits, GError **error)
{
  g_auto(Insertion) insertion = { diagram, seq_clover_diagram_xml(diagram), edge, edits };
  g_autofree char *assignment = seq_clover_dup_assignment(numbering, 0, error);
  g_autofree char *upper = g_ascii_strup(numbering->field, -1);
  g_autofree char *stem = g_strconcat("NUMBER_", upper, NULL);
  g_autoptr(GHashTable) taken = NULL;

  if (assignment == NULL || !choose_switch(&insertion, error))
    return FALSE;
  taken = collect_ids(diagram);
  insertion.node_id = make_id(taken, stem, FALSE);
  insertion.edge_id = make_id(taken, "Edge", TRUE);
  choose_side(&insertion);
  write_node(&insertion, numbering->field, assignment, x, y);
  write_edges(&insertion);
  return TRUE;
}

/* The step's two edges, in file order. */
static gboolean
find_edges(SeqDiagram *diagram, const SeqNode *node, const SeqEdge *edges[2], GError **error)
{
  guint count = 0;

  for (guint i = 0; i < diagram->edges->len; i++) {
    const SeqEdge *edge = g_ptr_array_index(diagram->edges, i);

    if ((edge->from == node->index || edge->to == node->index) && count++ < 2)
      edges[count - 1] = edge;
  }
  if (count == 2 && edges[0]->from != edges[0]->to && edges[1]->from != edges[1]->to)
    return TRUE;
  seq_diagram_fail(diagram, node->line, error, SEQ_ERROR_REFUSED,
                   _("“%s” does not have just one edge in and one out, so its edges cannot be joined."),
                   node->name);
  return FALSE;
}

static gboolean
check_unreferenced(SeqDiagram *diagram, const SeqEdge *dropped, GError **error)
{
  for (guint i = 0; i < diagram->edges->len; i++) {
    const SeqEdge *edge = g_ptr_array_index(diagram->edges, i);
    g_autofree char *ref = seq_clover_dup_metadata_ref(diagram, edge);

    if (g_strcmp0(ref, dropped->id) == 0)
      return seq_diagram_fail(diagram, edge->line, error, SEQ_ERROR_REFUSED,
                              _("“%s” takes its metadata from “%s”, which would be removed. Give it metadata "
                                "of its own first."),
                              edge->id, dropped->id);
  }
  return TRUE;
}

/* The joined edge must carry what both did. */
static gboolean
join_metadata(SeqDiagram *diagram, const SeqNode *node, const SeqEdge *kept, const SeqEdge *dropped,
              SeqEdits *edits, GError **error)
{
  const SeqXml *xml = seq_clover_diagram_xml(diagram);
  g_auto(SeqCloverMetadata) staying = seq_clover_find_metadata(diagram, kept, dropped);
  g_auto(SeqCloverMetadata) going = seq_clover_find_metadata(diagram, dropped, NULL);
  g_autofree char *written = seq_clover_dup_setting(xml, dropped->element, "metadata");
  gboolean is_firm = staying.id != NULL && !staying.tentative;

  if (is_firm && going.id != NULL && !going.tentative && !g_str_equal(staying.id, going.id))
    return seq_diagram_fail(diagram, node->line, error, SEQ_ERROR_REFUSED,
                            _("“%s” also turns the metadata “%s” into “%s”, so its edges cannot be joined. "
                              "Remove the assignment from its code instead."),
                            node->name, kept->to == node->index ? staying.id : going.id,
                            kept->to == node->index ? going.id : staying.id);
  if (!is_firm && written != NULL)
    seq_clover_set_setting(xml, kept->element, "metadata", written, edits);
  return TRUE;
}

static void
copy_setting(const SeqXml *xml, const SeqElement *from, const SeqElement *to, const char *name,
             SeqEdits *edits)
{
  g_autofree char *wanted = seq_clover_dup_setting(xml, from, name);
  g_autofree char *present = seq_clover_dup_setting(xml, to, name);

  if (wanted != NULL && present != NULL && !g_str_equal(wanted, present))
    seq_clover_set_setting(xml, to, name, wanted, edits);
}

gboolean
seq_clover_detach(SeqDiagram *diagram, const SeqNode *node, SeqEdits *edits, GError **error)
{
  const SeqXml *xml = seq_clover_diagram_xml(diagram);
  const SeqEdge *edges[2] = { NULL };
  const End *moved;

  if (!find_edges(diagram, node, edges, error) || !check_unreferenced(diagram, edges[1], error) ||
      !join_metadata(diagram, node, edges[0], edges[1], edits, error))
    return FALSE;
  moved = edges[0]->to == node->index ? &target_end : &source_end;
  copy_setting(xml, edges[1]->element, edges[0]->element, moved->node, edits);
  copy_setting(xml, edges[1]->element, edges[0]->element, moved->label, edits);
  seq_xml_remove(xml, edges[1]->element, edits);
  seq_xml_remove(xml, node->element, edits);
  return TRUE;
}
