#include "seqfile/base/seq-error-private.h"
#include "seqfile/format/diagram/seq-diagram-layout-private.h"
#include "seqfile/format/diagram/seq-diagram-ops-private.h"
#include "seqfile/format/seq-expansion-private.h"
#include "seqfile/format/uses/seq-use-ops-private.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE(SeqDiagram, seq_diagram, G_TYPE_OBJECT)

static void
seq_diagram_finalize(GObject *object)
{
  SeqDiagram *self = SEQ_DIAGRAM(object);

  g_hash_table_unref(self->nodes_by_id);
  g_ptr_array_unref(self->nodes);
  g_ptr_array_unref(self->edges);
  g_ptr_array_unref(self->notes);
  g_object_unref(self->document);
  G_OBJECT_CLASS(seq_diagram_parent_class)->finalize(object);
}

static void
seq_diagram_class_init(SeqDiagramClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = seq_diagram_finalize;
}

static void
seq_diagram_init(SeqDiagram *self)
{
  self->nodes = g_ptr_array_new_with_free_func(seq_node_unref);
  self->edges = g_ptr_array_new_with_free_func(seq_edge_unref);
  self->notes = g_ptr_array_new_with_free_func(seq_note_unref);
  self->nodes_by_id = g_hash_table_new(g_str_hash, g_str_equal);
}

const SeqDiagramOps *
seq_diagram_get_ops(SeqDiagram *self)
{
  return SEQ_DOCUMENT_GET_CLASS(self->document)->diagram;
}

SeqDiagram *
seq_diagram_new(SeqDocument *document, GError **error)
{
  SeqDiagram *diagram;

  if (SEQ_DOCUMENT_GET_CLASS(document)->diagram == NULL) {
    seq_fail(error, SEQ_ERROR_WRONG_FORMAT, _("%s has no nodes. Choose a graph or a transformation."),
             document->label);
    return NULL;
  }
  diagram = g_object_new(SEQ_TYPE_DIAGRAM, NULL);
  diagram->document = g_object_ref(document);
  seq_document_renew_budget(document);
  seq_diagram_get_ops(diagram)->read(diagram);
  seq_diagram_place_rest(diagram);
  return diagram;
}

static void
add_uses(SeqDiagram *self)
{
  g_autoptr(GPtrArray) uses = seq_document_list_uses(self->document);
  g_autoptr(GHashTable) last_users = g_hash_table_new(NULL, NULL); /* a node's uses follow each other */

  for (guint i = 0; i < uses->len; i++) {
    SeqUse *use = g_ptr_array_index(uses, i);
    SeqNode *node = use->node != NULL ? g_hash_table_lookup(self->nodes_by_id, use->node) : NULL;

    if (node == NULL || use->sequence == NULL || !seq_use_is_code(use) ||
        g_hash_table_lookup(last_users, use->sequence) == node)
      continue;
    g_hash_table_insert(last_users, use->sequence, node);
    seq_node_add_sequence(node, use->sequence);
  }
}

/**
 * seq_document_read_diagram:
 * @self: a document
 * @error: set if it is no graph or transformation
 *
 * Blocks, since it reads the files of code that nodes name.
 *
 * Returns: (transfer full): its diagram
 */
SeqDiagram *
seq_document_read_diagram(SeqDocument *self, GError **error)
{
  SeqDiagram *diagram = seq_diagram_new(self, error);

  if (diagram != NULL && self->sequences->len > 0)
    add_uses(diagram);
  return diagram;
}

/**
 * seq_diagram_get_document:
 * @self: a diagram
 *
 * Returns: (transfer none): the document that it was read from
 */
SeqDocument *
seq_diagram_get_document(SeqDiagram *self)
{
  return self->document;
}

/**
 * seq_diagram_get_nodes:
 * @self: a diagram
 *
 * Returns: (transfer none) (element-type SeqNode): its nodes, in file order
 */
GPtrArray *
seq_diagram_get_nodes(SeqDiagram *self)
{
  return self->nodes;
}

/**
 * seq_diagram_get_edges:
 * @self: a diagram
 *
 * Returns: (transfer none) (element-type SeqEdge): the edges that have both their nodes, in file order
 */
GPtrArray *
seq_diagram_get_edges(SeqDiagram *self)
{
  return self->edges;
}

/**
 * seq_diagram_get_notes:
 * @self: a diagram
 *
 * Returns: (transfer none) (element-type SeqNote): its notes, in file order
 */
GPtrArray *
seq_diagram_get_notes(SeqDiagram *self)
{
  return self->notes;
}

/**
 * seq_diagram_get_footprint:
 * @self: a diagram
 * @out_width: (out): in the file's units
 * @out_height: (out): likewise
 *
 * Gives what a node covers in the tool that the file belongs to.
 */
void
seq_diagram_get_footprint(SeqDiagram *self, int *out_width, int *out_height)
{
  *out_width = seq_diagram_get_ops(self)->node_width;
  *out_height = seq_diagram_get_ops(self)->node_height;
}

/**
 * seq_diagram_find_node:
 * @self: a diagram
 * @id: a node's id
 * @error: set if no node, or more than one, has it
 *
 * Returns: (transfer none): the node
 */
const SeqNode *
seq_diagram_find_node(SeqDiagram *self, const char *id, GError **error)
{
  const SeqNode *node = g_hash_table_lookup(self->nodes_by_id, id);

  if (node == NULL) {
    seq_fail(error, SEQ_ERROR_NOT_FOUND, _("%s has no node “%s”. “seqctl nodes” lists them."),
             self->document->label, id);
    return NULL;
  }
  if (node->repeats) {
    seq_diagram_fail(self, node->line, error, SEQ_ERROR_AMBIGUOUS,
                     _("Several nodes have the id “%s”. Give each its own."), id);
    return NULL;
  }
  return node;
}

/**
 * seq_diagram_find_edge:
 * @self: a diagram
 * @id: an edge's id
 * @error: set if no edge, or more than one, has it
 *
 * Returns: (transfer none): the edge
 */
const SeqEdge *
seq_diagram_find_edge(SeqDiagram *self, const char *id, GError **error)
{
  const SeqEdge *found = NULL;

  for (guint i = 0; i < self->edges->len; i++) {
    const SeqEdge *edge = g_ptr_array_index(self->edges, i);

    if (!g_str_equal(edge->id, id))
      continue;
    if (found != NULL) {
      seq_diagram_fail(self, edge->line, error, SEQ_ERROR_AMBIGUOUS,
                       _("Several edges have the id “%s”. Give each its own."), id);
      return NULL;
    }
    found = edge;
  }
  if (found == NULL)
    seq_fail(error, SEQ_ERROR_NOT_FOUND, _("%s has no edge “%s”. “seqctl edges” lists them."),
             self->document->label, id);
  return found;
}
