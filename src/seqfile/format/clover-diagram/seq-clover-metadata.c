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

/* Made once for a diagram, when it is first needed. */
typedef struct {
  GHashTable *edges;       /* by id */
  GHashTable *touching;    /* a node's index to the GPtrArray of its edges */
  GHashTable *definitions; /* id to <Metadata> */
} Lookup;

/* Breadth first, so that the nearest metadata wins. */
typedef struct {
  SeqDiagram *diagram;
  const Lookup *lookup;
  const SeqEdge *ignored;
  GHashTable *seen; /* edges, and the arrays of the nodes that were crossed */
  GArray *queue;    /* Visit */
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
file_edge(Lookup *lookup, guint node, SeqEdge *edge)
{
  GPtrArray *edges = g_hash_table_lookup(lookup->touching, GUINT_TO_POINTER(node));

  if (edges == NULL) {
    edges = g_ptr_array_new();
    g_hash_table_insert(lookup->touching, GUINT_TO_POINTER(node), edges);
  }
  g_ptr_array_add(edges, edge);
}

static Lookup *
lookup_new(SeqDiagram *diagram)
{
  const SeqElement *global = seq_element_child(seq_xml_get_root(seq_clover_diagram_xml(diagram)), "Global");
  Lookup *lookup = g_new(Lookup, 1);

  lookup->edges = g_hash_table_new(g_str_hash, g_str_equal);
  lookup->touching = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  lookup->definitions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < diagram->edges->len; i++) {
    SeqEdge *edge = g_ptr_array_index(diagram->edges, i);

    g_hash_table_insert(lookup->edges, edge->id, edge);
    file_edge(lookup, edge->from, edge);
    file_edge(lookup, edge->to, edge);
  }
  for (guint i = 1; global != NULL && i <= global->descendants; i++) {
    char *id = seq_element_is(global + i, "Metadata")
                   ? seq_clover_diagram_dup_setting(diagram, global + i, "id")
                   : NULL;

    if (id != NULL)
      g_hash_table_insert(lookup->definitions, id, (gpointer)(global + i));
  }
  return lookup;
}

static void
lookup_free(gpointer data)
{
  Lookup *lookup = data;

  g_hash_table_unref(lookup->edges);
  g_hash_table_unref(lookup->touching);
  g_hash_table_unref(lookup->definitions);
  g_free(lookup);
}

static const Lookup *
get_lookup(SeqDiagram *diagram)
{
  static GMutex mutex;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
  Lookup *lookup = g_object_get_data(G_OBJECT(diagram), "seq-clover-lookup");

  if (lookup == NULL) {
    lookup = lookup_new(diagram);
    g_object_set_data_full(G_OBJECT(diagram), "seq-clover-lookup", lookup, lookup_free);
  }
  return lookup;
}

static void
enqueue(Search *search, const SeqEdge *edge, gboolean downstream)
{
  Visit visit = { edge, downstream };

  if (edge != NULL && g_hash_table_add(search->seen, (gpointer)edge))
    g_array_append_val(search->queue, visit);
}

static void
cross(Search *search, guint node, gboolean downstream, gboolean inputs_only)
{
  GPtrArray *edges = g_hash_table_lookup(search->lookup->touching, GUINT_TO_POINTER(node));

  if (!g_hash_table_add(search->seen, edges))
    return;
  for (guint i = 0; i < edges->len; i++) {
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
      enqueue(search, g_hash_table_lookup(search->lookup->edges, ref), visit.downstream);
      continue;
    }
    if (passes(search, visit.edge->from))
      cross(search, visit.edge->from, visit.downstream, FALSE);
    if (passes(search, visit.edge->to))
      cross(search, visit.edge->to, visit.downstream || search->done == 0, FALSE);
  }
}

static const SeqElement *
find_definition(SeqDiagram *diagram, const char *id)
{
  return id != NULL ? g_hash_table_lookup(get_lookup(diagram)->definitions, id) : NULL;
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
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(Visit));
  Search search = { diagram, get_lookup(diagram), ignored, seen, queue };

  enqueue(&search, edge, FALSE);
  spread(&search, &found);
  if (found.id == NULL && remembered == NULL)
    cross_reformats(&search, &found);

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
