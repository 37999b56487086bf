/* The fields on an edge. An edge without metadata of its own gets it from its neighbours: in both directions
 * through components that leave records as they are, and with the flow only through a Reformat. */
#include "seqfile/format/clover-diagram/seq-clover-diagram-private.h"

#include <string.h>

static const char *const passing_types[] = {
  "CONCATENATE",   "DATA_SAMPLER",
  "DEDUP",         "EXT_FILTER",
  "EXT_SORT",      "FAST_SORT",
  "FILTER",        "LOAD_BALANCING_PARTITION",
  "LOOP",          "MERGE",
  "PARTITION",     "SEQUENCE_CHECKER",
  "SIMPLE_COPY",   "SIMPLE_GATHER",
  "SORT",          "SORT_WITHIN_GROUPS",
  "SPEED_LIMITER", NULL,
};

typedef struct {
  const SeqEdge *edge;
  gboolean downstream;
} Visit;

/* Breadth first, so that the nearest metadata wins. */
typedef struct {
  SeqDiagram *diagram;
  const SeqEdge *ignored;
  GHashTable *edges_by_id;
  GPtrArray **edges_by_node;
  guint8 *seen;  /* by edge */
  GArray *queue; /* Visit */
  guint done;
} Search;

char *
seq_clover_dup_metadata_ref(SeqDiagram *diagram, const SeqEdge *edge)
{
  g_autofree char *ref = seq_clover_diagram_dup_setting(diagram, edge->element, "metadataRef");
  const char *slash = ref != NULL ? strrchr(ref, '/') : NULL;

  return slash != NULL ? g_strdup(slash + 1) : g_steal_pointer(&ref);
}

static void
file_edge(Search *search, guint node, const SeqEdge *edge)
{
  if (search->edges_by_node[node] == NULL)
    search->edges_by_node[node] = g_ptr_array_new();
  g_ptr_array_add(search->edges_by_node[node], (gpointer)edge);
}

static void
search_init(Search *search, SeqDiagram *diagram, const SeqEdge *ignored)
{
  *search = (Search){
    .diagram = diagram,
    .ignored = ignored,
    .edges_by_id = g_hash_table_new(g_str_hash, g_str_equal),
    .edges_by_node = g_new0(GPtrArray *, diagram->nodes->len),
    .seen = g_new0(guint8, diagram->edges->len),
    .queue = g_array_new(FALSE, FALSE, sizeof(Visit)),
  };
  for (guint i = 0; i < diagram->edges->len; i++) {
    SeqEdge *edge = g_ptr_array_index(diagram->edges, i);

    g_hash_table_insert(search->edges_by_id, edge->id, edge);
    file_edge(search, edge->from, edge);
    file_edge(search, edge->to, edge);
  }
}

static void
search_clear(Search *search)
{
  for (guint i = 0; i < search->diagram->nodes->len; i++)
    g_clear_pointer(&search->edges_by_node[i], g_ptr_array_unref);
  g_free(search->edges_by_node);
  g_hash_table_unref(search->edges_by_id);
  g_free(search->seen);
  g_array_unref(search->queue);
}

static void
enqueue(Search *search, const SeqEdge *edge, gboolean downstream)
{
  Visit visit = { edge, downstream };

  if (edge != NULL && !search->seen[edge->index]) {
    search->seen[edge->index] = TRUE;
    g_array_append_val(search->queue, visit);
  }
}

/* Each node is crossed once. */
static void
cross(Search *search, guint node, gboolean downstream, gboolean inputs_only)
{
  g_autoptr(GPtrArray) edges = g_steal_pointer(&search->edges_by_node[node]);

  for (guint i = 0; edges != NULL && i < edges->len; i++) {
    const SeqEdge *edge = g_ptr_array_index(edges, i);

    if (!inputs_only || edge->to == node)
      enqueue(search, edge, downstream);
  }
}

static gboolean
passes(Search *search, guint node)
{
  return g_strv_contains(passing_types, seq_diagram_node_at(search->diagram, node)->type);
}

/* Goes on until the queue is empty or an edge has metadata. */
static void
spread(Search *search, SeqCloverMetadata *found)
{
  for (; search->done < search->queue->len; search->done++) {
    Visit visit = g_array_index(search->queue, Visit, search->done);
    g_autofree char *ref = NULL;

    if (visit.edge != search->ignored) {
      found->id = seq_clover_diagram_dup_setting(search->diagram, visit.edge->element, "metadata");
      found->downstream = visit.downstream;
      if (found->id != NULL)
        return;
      ref = seq_clover_dup_metadata_ref(search->diagram, visit.edge);
    }
    if (ref != NULL) {
      enqueue(search, g_hash_table_lookup(search->edges_by_id, ref), visit.downstream);
      continue;
    }
    if (passes(search, visit.edge->from))
      cross(search, visit.edge->from, visit.downstream, FALSE);
    if (passes(search, visit.edge->to))
      cross(search, visit.edge->to, visit.downstream || search->done == 0, FALSE);
  }
}

static const SeqElement *
find_definition(SeqDiagram *diagram, const char *wanted)
{
  const SeqElement *global = seq_element_child(seq_xml_get_root(seq_clover_diagram_xml(diagram)), "Global");

  for (guint i = 1; wanted != NULL && global != NULL && i <= global->descendants; i++) {
    g_autofree char *id = NULL;

    if (seq_element_is(global + i, "Metadata"))
      id = seq_clover_diagram_dup_setting(diagram, global + i, "id");
    if (g_strcmp0(id, wanted) == 0)
      return global + i;
  }
  return NULL;
}

/* Designer's record of the metadata that it last worked out for the edge. */
static char *
dup_remembered(SeqDiagram *diagram, const SeqEdge *edge)
{
  return seq_clover_diagram_dup_setting(diagram, edge->element, "persistedImplicitMetadata");
}

static void
cross_reformats(Search *search, SeqCloverMetadata *found)
{
  for (guint i = 0; i < search->queue->len && found->id == NULL; i++) {
    const SeqEdge *edge = g_array_index(search->queue, Visit, i).edge;

    found->id = dup_remembered(search->diagram, edge);
    if (found->id != NULL)
      break;
    if (g_str_equal(seq_diagram_node_at(search->diagram, edge->from)->type, "REFORMAT"))
      cross(search, edge->from, FALSE, TRUE);
    spread(search, found);
  }
  found->downstream = FALSE;
  found->tentative = TRUE;
}

SeqCloverMetadata
seq_clover_find_metadata(SeqDiagram *diagram, const SeqEdge *edge, const SeqEdge *ignored)
{
  g_autofree char *remembered = dup_remembered(diagram, edge);
  SeqCloverMetadata found = { NULL };
  Search search;

  search_init(&search, diagram, ignored);
  enqueue(&search, edge, FALSE);
  spread(&search, &found);
  if (found.id == NULL && remembered == NULL)
    cross_reformats(&search, &found);
  search_clear(&search);

  /* It came from a component, on a side that we cannot tell. */
  if (found.id == NULL && find_definition(diagram, remembered) != NULL)
    found = (SeqCloverMetadata){ .id = g_steal_pointer(&remembered), .downstream = TRUE };
  return found;
}

void
seq_clover_metadata_clear(SeqCloverMetadata *self)
{
  g_clear_pointer(&self->id, g_free);
}

SeqFields *
seq_clover_dup_fields(SeqDiagram *diagram, const SeqEdge *edge)
{
  g_auto(SeqCloverMetadata) metadata = seq_clover_find_metadata(diagram, edge, NULL);
  const SeqElement *definition = find_definition(diagram, metadata.id);

  return definition != NULL ? seq_clover_metadata_dup_fields(diagram->document, definition) : NULL;
}
