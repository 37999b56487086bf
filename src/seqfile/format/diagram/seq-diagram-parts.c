/* Nodes, edges and notes, and the calls that add them to a diagram. */
#include "seqfile/format/diagram/seq-diagram-private.h"
#include "seqfile/format/seq-document-private.h"

static void
clear_node(gpointer data)
{
  SeqNode *node = data;

  g_free(node->id);
  g_free(node->name);
  g_free(node->type);
  g_free(node->phase);
  g_ptr_array_unref(node->sequences);
  g_clear_pointer(&node->port_levels, g_array_unref);
}

static void
clear_edge(gpointer data)
{
  SeqEdge *edge = data;

  g_free(edge->id);
  g_clear_pointer(&edge->bends, g_array_unref);
}

static void
clear_note(gpointer data)
{
  SeqNote *note = data;

  g_free(note->title);
  g_free(note->text);
}

void
seq_node_unref(gpointer node)
{
  g_atomic_rc_box_release_full(node, clear_node);
}

void
seq_edge_unref(gpointer edge)
{
  g_atomic_rc_box_release_full(edge, clear_edge);
}

void
seq_note_unref(gpointer note)
{
  g_atomic_rc_box_release_full(note, clear_note);
}

G_DEFINE_BOXED_TYPE(SeqNode, seq_node, g_atomic_rc_box_acquire, seq_node_unref)
G_DEFINE_BOXED_TYPE(SeqEdge, seq_edge, g_atomic_rc_box_acquire, seq_edge_unref)
G_DEFINE_BOXED_TYPE(SeqNote, seq_note, g_atomic_rc_box_acquire, seq_note_unref)

int
seq_diagram_parse_coordinate(const char *text, int fallback)
{
  char *end = NULL;
  gint64 value = text != NULL ? g_ascii_strtoll(text, &end, 10) : 0;

  return end == text ? fallback : (int)CLAMP(value, -SEQ_DIAGRAM_EXTENT, SEQ_DIAGRAM_EXTENT);
}

SeqNode *
seq_diagram_add_node(SeqDiagram *self, const char *id, const char *name, const char *type,
                     gconstpointer element, gsize offset)
{
  SeqNode *node = g_atomic_rc_box_new0(SeqNode);
  SeqNode *namesake;

  node->index = self->nodes->len;
  node->id = g_strdup(id != NULL ? id : "");
  node->name = g_strdup(name != NULL ? name : node->id);
  node->type = g_strdup(type != NULL ? type : "");
  node->flags = SEQ_NODE_UNPLACED;
  node->line = seq_source_line_at(self->document->source, offset);
  node->sequences = g_ptr_array_new_with_free_func(g_object_unref);
  node->element = element;
  g_ptr_array_add(self->nodes, node);

  namesake = g_hash_table_lookup(self->nodes_by_id, node->id);
  if (namesake != NULL)
    namesake->repeats = TRUE;
  else
    g_hash_table_insert(self->nodes_by_id, node->id, node);
  return node;
}

void
seq_node_place(SeqNode *self, const char *x, const char *y)
{
  int left = seq_diagram_parse_coordinate(x, G_MININT);
  int top = seq_diagram_parse_coordinate(y, G_MININT);

  if (left == G_MININT || top == G_MININT)
    return;
  self->x = left;
  self->y = top;
  self->flags &= ~SEQ_NODE_UNPLACED;
}

void
seq_node_add_sequence(SeqNode *self, SeqSequence *sequence)
{
  if (self->sequences->len == 0 || self->sequences->pdata[0] != sequence)
    g_ptr_array_add(self->sequences, g_object_ref(sequence));
}

SeqEdge *
seq_diagram_add_edge(SeqDiagram *self, const char *id, const char *from, guint from_port, const char *to,
                     guint to_port, gconstpointer element, gsize offset)
{
  SeqNode *source = from != NULL ? g_hash_table_lookup(self->nodes_by_id, from) : NULL;
  SeqNode *target = to != NULL ? g_hash_table_lookup(self->nodes_by_id, to) : NULL;
  SeqEdge *edge;

  if (source == NULL || target == NULL)
    return NULL;
  edge = g_atomic_rc_box_new(SeqEdge);
  *edge = (SeqEdge){
    .index = self->edges->len,
    .id = id != NULL ? g_strdup(id) : g_strdup_printf("%s -> %s", from, to),
    .from = source->index,
    .from_port = from_port,
    .to = target->index,
    .to_port = to_port,
    .line = seq_source_line_at(self->document->source, offset),
    .element = element,
  };
  source->outputs = MAX(source->outputs, from_port + 1);
  target->inputs = MAX(target->inputs, to_port + 1);
  g_ptr_array_add(self->edges, edge);
  return edge;
}

SeqNote *
seq_diagram_add_note(SeqDiagram *self, const char *text)
{
  SeqNote *note = g_atomic_rc_box_new0(SeqNote);

  note->text = g_strdup(text != NULL ? text : "");
  note->color = -1;
  g_ptr_array_add(self->notes, note);
  return note;
}
