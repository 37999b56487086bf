/* Reads the nodes, edges and notes of a Clover job, and moves nodes. */
#include "seqfile/format/clover-diagram/seq-clover-diagram-private.h"

#include <string.h>

#define PORTS_AT_MOST 100000

char *
seq_clover_diagram_dup_setting(SeqDiagram *diagram, const SeqElement *element, const char *name)
{
  g_autofree char *written = seq_clover_dup_setting(seq_clover_diagram_xml(diagram), element, name);
  char *resolved = NULL;

  if (written != NULL && strstr(written, "${") != NULL)
    resolved = seq_document_expand(diagram->document, written, NULL);
  return resolved != NULL ? resolved : g_steal_pointer(&written);
}

SeqCloverSwitch
seq_clover_read_switch(SeqDiagram *diagram, const SeqElement *node)
{
  g_autofree char *value = NULL;

  if (!seq_clover_node_is_off(diagram->document, node))
    return SEQ_CLOVER_ON;
  value = seq_clover_diagram_dup_setting(diagram, node, "enabled");
  return g_ascii_strcasecmp(value, "trash") == 0 ? SEQ_CLOVER_TRASH : SEQ_CLOVER_OFF;
}

int
seq_clover_read_coordinate(const SeqXml *xml, const SeqElement *element, const char *name, int fallback)
{
  g_autofree char *text = seq_clover_dup_setting(xml, element, name);

  return seq_diagram_parse_coordinate(text, fallback);
}

static void
read_port_levels(const SeqXml *xml, SeqNode *node)
{
  for (const SeqElement *port = seq_element_child(node->element, "Port"); port != NULL;
       port = seq_element_next(port, "Port")) {
    int level = seq_clover_read_coordinate(xml, port, "guiY", node->y);

    if (node->port_levels == NULL)
      node->port_levels = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_append_val(node->port_levels, level);
  }
}

static void
read_node(SeqDiagram *diagram, const SeqElement *element, const char *phase)
{
  const SeqXml *xml = seq_clover_diagram_xml(diagram);
  g_autofree char *id = seq_clover_diagram_dup_setting(diagram, element, "id");
  g_autofree char *name = seq_clover_dup_setting(xml, element, "guiName");
  g_autofree char *type = seq_clover_diagram_dup_setting(diagram, element, "type");
  g_autofree char *x = seq_clover_dup_setting(xml, element, "guiX");
  g_autofree char *y = seq_clover_dup_setting(xml, element, "guiY");
  SeqNode *node = seq_diagram_add_node(diagram, id, name, type, element, element->start);

  seq_node_place(node, x, y);
  node->phase = g_strdup(phase);
  if (!(node->flags & SEQ_NODE_UNPLACED))
    read_port_levels(xml, node);
  if (seq_clover_read_switch(diagram, element) != SEQ_CLOVER_ON)
    node->flags |= SEQ_NODE_DISABLED;
  if (seq_clover_has_transform(diagram, element))
    node->flags |= SEQ_NODE_ASSIGNABLE;
}

/* Cuts "NODE:port" down to the node. */
static guint
take_port(char *end)
{
  char *colon = end != NULL ? strrchr(end, ':') : NULL;
  guint64 port = 0;

  if (colon != NULL) {
    *colon = '\0';
    g_ascii_string_to_unsigned(colon + 1, 10, 0, PORTS_AT_MOST, &port, NULL);
  }
  return (guint)port;
}

/* "x:y|x:y" */
static GArray *
read_bends(const char *text)
{
  g_auto(GStrv) parts = g_strsplit_set(text, ":|", -1);
  GArray *bends = g_array_new(FALSE, FALSE, sizeof(int));

  for (char **part = parts; *part != NULL; part++) {
    int value = seq_diagram_parse_coordinate(*part, 0);

    g_array_append_val(bends, value);
  }
  g_array_set_size(bends, bends->len & ~1U);
  return bends;
}

static void
read_edge(SeqDiagram *diagram, const SeqElement *element, const char *phase)
{
  g_autofree char *id = seq_clover_diagram_dup_setting(diagram, element, "id");
  g_autofree char *from = seq_clover_diagram_dup_setting(diagram, element, "fromNode");
  g_autofree char *to = seq_clover_diagram_dup_setting(diagram, element, "toNode");
  g_autofree char *bends = seq_clover_diagram_dup_setting(diagram, element, "guiBendpoints");
  guint from_port = take_port(from);
  guint to_port = take_port(to);
  SeqEdge *edge = seq_diagram_add_edge(diagram, id, from, from_port, to, to_port, element, element->start);

  if (edge != NULL && bends != NULL)
    edge->bends = read_bends(bends);
}

static void
read_phases(SeqDiagram *diagram, const char *name,
            void (*read)(SeqDiagram *, const SeqElement *, const char *))
{
  const SeqElement *root = seq_xml_get_root(seq_clover_diagram_xml(diagram));

  for (const SeqElement *phase = seq_element_child(root, "Phase"); phase != NULL;
       phase = seq_element_next(phase, "Phase")) {
    g_autofree char *number = seq_clover_diagram_dup_setting(diagram, phase, "number");

    for (const SeqElement *child = seq_element_child(phase, name); child != NULL;
         child = seq_element_next(child, name))
      read(diagram, child, number);
  }
}

/* Rows pass through a disabled node, but none come from a disabled source or a trashed node, and none go to
 * a disabled target. */
static gboolean
is_dead(SeqDiagram *diagram, const SeqEdge *edge)
{
  const SeqNode *from = seq_diagram_node_at(diagram, edge->from);
  const SeqNode *to = seq_diagram_node_at(diagram, edge->to);

  if ((from->flags & SEQ_NODE_DISABLED) &&
      (from->inputs == 0 || seq_clover_read_switch(diagram, from->element) == SEQ_CLOVER_TRASH))
    return TRUE;
  return (to->flags & SEQ_NODE_DISABLED) && to->outputs == 0 &&
         seq_clover_read_switch(diagram, to->element) == SEQ_CLOVER_OFF;
}

static void
read_diagram(SeqDiagram *diagram)
{
  read_phases(diagram, "Node", read_node);
  read_phases(diagram, "Edge", read_edge);
  for (guint i = 0; i < diagram->edges->len; i++) {
    SeqEdge *edge = g_ptr_array_index(diagram->edges, i);

    edge->disabled = is_dead(diagram, edge);
  }
  for (guint i = 0; i < diagram->nodes->len; i++) {
    SeqNode *node = seq_diagram_node_at(diagram, i);

    if (seq_clover_is_numbering_step(diagram, node))
      node->flags |= SEQ_NODE_DETACHABLE;
  }
  seq_clover_read_notes(diagram);
}

static void
write_coordinate(const SeqXml *xml, const SeqElement *element, const char *name, int value, SeqEdits *edits)
{
  g_autofree char *text = g_strdup_printf("%d", value);

  if (seq_clover_read_coordinate(xml, element, name, G_MININT) != value)
    seq_clover_set_setting(xml, element, name, text, edits);
}

static gboolean
move_node(SeqDiagram *diagram, const SeqNode *node, int x, int y, SeqEdits *edits, GError **error)
{
  const SeqXml *xml = seq_clover_diagram_xml(diagram);
  const SeqElement *port = seq_element_child(node->element, "Port");

  write_coordinate(xml, node->element, "guiX", x, edits);
  write_coordinate(xml, node->element, "guiY", y, edits);
  for (guint i = 0; node->port_levels != NULL && i < node->port_levels->len; i++) {
    write_coordinate(xml, port, "guiY", g_array_index(node->port_levels, int, i) + y - node->y, edits);
    port = seq_element_next(port, "Port");
  }
  return TRUE;
}

const SeqDiagramOps seq_clover_diagram_ops = {
  .node_width = 128,
  .node_height = 67,
  .read = read_diagram,
  .list_code = seq_clover_list_code,
  .move = move_node,
  .attach = seq_clover_attach,
  .detach = seq_clover_detach,
  .assign = seq_clover_assign,
  .number_types = seq_clover_number_types,
  .dup_fields = seq_clover_dup_fields,
};
