/* How a format builds a diagram: all nodes first, then the edges. The builder owns what it returns, and the
 * format fills in the rest, with strings from g_malloc(). `element` is the format's own handle, which its
 * edit operations get back; `offset` is where the thing starts in the source. */
#pragma once

#include "seqfile/base/seq-error.h"
#include "seqfile/format/diagram/seq-diagram.h"
#include "seqfile/format/seq-document-private.h"

struct _SeqDiagram {
  GObject parent_instance;

  SeqDocument *document;
  GPtrArray *nodes;
  GPtrArray *edges;
  GPtrArray *notes;
  GHashTable *nodes_by_id; /* the first node with each id */
};

/* As seq_document_read_diagram(), without looking for uses in code. */
SeqDiagram *seq_diagram_new(SeqDocument *document, GError **error);

/* It starts unplaced. A NULL `name` takes the id. */
SeqNode *seq_diagram_add_node(SeqDiagram *self, const char *id, const char *name, const char *type,
                              gconstpointer element, gsize offset);

/* Takes the coordinates as the file has them; the node stays unplaced unless both are numbers. */
void seq_node_place(SeqNode *self, const char *x, const char *y);

/* Notes that the node is the sequence. Uses in code are added without the format's help. */
void seq_node_add_sequence(SeqNode *self, SeqSequence *sequence);

/* NULL if either node is missing. A NULL `id` becomes "FROM -> TO". Formats without ports give port 0. */
SeqEdge *seq_diagram_add_edge(SeqDiagram *self, const char *id, const char *from, guint from_port,
                              const char *to, guint to_port, gconstpointer element, gsize offset);

SeqNote *seq_diagram_add_note(SeqDiagram *self, const char *text);

void seq_node_unref(gpointer node);
void seq_edge_unref(gpointer edge);
void seq_note_unref(gpointer note);

/* A coordinate or size as files write it; `fallback` if `text` is NULL or no number. */
int seq_diagram_parse_coordinate(const char *text, int fallback);

static inline SeqNode *
seq_diagram_node_at(SeqDiagram *self, guint index)
{
  return g_ptr_array_index(self->nodes, index);
}

#define seq_diagram_fail(self, ...) seq_document_fail((self)->document, __VA_ARGS__)
