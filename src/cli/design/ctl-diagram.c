/* nodes and edges: the ids and fields that the other commands take. */
#include <glib/gi18n-lib.h>

#include "cli/ctl-output.h"
#include "cli/design/ctl-design.h"

SeqDiagram *
ctl_read_diagram(CtlCall *call, const char *file, SeqProject **out_project, GError **error)
{
  g_autofree char *path = ctl_call_dup_path(call, file);
  SeqProject *project = ctl_call_get_project(call, path, error);
  g_autoptr(SeqDocument) document = project != NULL ? seq_project_load_document(project, path, error) : NULL;

  if (out_project != NULL)
    *out_project = project;
  return document != NULL ? seq_document_read_diagram(document, error) : NULL;
}

static void
add_integer(JsonBuilder *json, const char *name, gint64 value)
{
  json_builder_add_int_value(json_builder_set_member_name(json, name), value);
}

static void
add_row(GPtrArray *rows, const char *const *cells)
{
  g_ptr_array_add(rows, g_strdupv((char **)cells));
}

static void
add_node_json(JsonBuilder *json, SeqDiagram *diagram, gconstpointer item)
{
  const SeqNode *node = item;

  ctl_json_add_text(json, "id", node->id);
  ctl_json_add_text(json, "name", node->name);
  ctl_json_add_text(json, "type", node->type);
  ctl_json_add_text(json, "phase", node->phase);
  add_integer(json, "line", node->line);
  add_integer(json, "x", node->x);
  add_integer(json, "y", node->y);
  ctl_json_add_flag(json, "placed", !(node->flags & SEQ_NODE_UNPLACED));
  ctl_json_add_flag(json, "enabled", !(node->flags & SEQ_NODE_DISABLED));
  ctl_json_add_flag(json, "detachable", (node->flags & SEQ_NODE_DETACHABLE) != 0);
  json_builder_begin_array(json_builder_set_member_name(json, "sequences"));
  for (guint i = 0; i < node->sequences->len; i++)
    json_builder_add_string_value(json, seq_sequence_get_title(node->sequences->pdata[i]));
  json_builder_end_array(json);
}

static void
add_node_row(GPtrArray *rows, SeqDiagram *diagram, gconstpointer item)
{
  const SeqNode *node = item;
  g_autofree char *place = g_strdup_printf("%d,%d", node->x, node->y);
  g_autofree char *name = node->flags & SEQ_NODE_DISABLED ? g_strdup_printf(_("%s (disabled)"), node->name)
                                                          : g_strdup(node->name);
  g_autoptr(GString) names = g_string_new(NULL);

  for (guint i = 0; i < node->sequences->len; i++)
    g_string_append_printf(names, "%s%s", i > 0 ? ", " : "",
                           seq_sequence_get_title(node->sequences->pdata[i]));
  add_row(rows, (const char *[]){ node->id, name, node->type, node->phase != NULL ? node->phase : "", place,
                                  names->str, NULL });
}

static const char *
get_node_id(SeqDiagram *diagram, guint index)
{
  return ((const SeqNode *)g_ptr_array_index(seq_diagram_get_nodes(diagram), index))->id;
}

static void
add_edge_json(JsonBuilder *json, SeqDiagram *diagram, gconstpointer item)
{
  const SeqEdge *edge = item;
  g_autoptr(SeqFields) fields = seq_diagram_dup_number_fields(diagram, edge);

  ctl_json_add_text(json, "id", edge->id);
  ctl_json_add_text(json, "from", get_node_id(diagram, edge->from));
  add_integer(json, "from_port", edge->from_port);
  ctl_json_add_text(json, "to", get_node_id(diagram, edge->to));
  add_integer(json, "to_port", edge->to_port);
  add_integer(json, "line", edge->line);
  ctl_json_add_flag(json, "enabled", !edge->disabled);
  if (fields == NULL) {
    ctl_json_add_text(json, "fields", NULL);
    return;
  }
  json_builder_begin_object(json_builder_set_member_name(json, "fields"));
  for (guint i = 0; i < seq_fields_get_count(fields); i++)
    ctl_json_add_text(json, seq_fields_get_key(fields, i),
                      seq_fields_get(fields, seq_fields_get_key(fields, i)));
  json_builder_end_object(json);
}

static void
add_edge_row(GPtrArray *rows, SeqDiagram *diagram, gconstpointer item)
{
  const SeqEdge *edge = item;
  g_autoptr(SeqFields) fields = seq_diagram_dup_number_fields(diagram, edge);
  g_autofree char *from = g_strdup_printf("%s:%u", get_node_id(diagram, edge->from), edge->from_port);
  g_autofree char *to = g_strdup_printf("%s:%u", get_node_id(diagram, edge->to), edge->to_port);
  g_autoptr(GString) names = g_string_new(fields != NULL ? "" : _("(not known)"));

  for (guint i = 0; fields != NULL && i < seq_fields_get_count(fields); i++)
    g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", seq_fields_get_key(fields, i));
  add_row(rows, (const char *[]){ edge->id, from, to, names->str, NULL });
}

typedef struct {
  GPtrArray *(*get_items)(SeqDiagram *diagram);
  void (*add_json)(JsonBuilder *json, SeqDiagram *diagram, gconstpointer item);
  void (*add_row)(GPtrArray *rows, SeqDiagram *diagram, gconstpointer item);
  const char *const *header;
  const char *alignment;
} Listing;

static gboolean
list(CtlCall *call, const Listing *listing, GError **error)
{
  g_autoptr(SeqDiagram) diagram = ctl_read_diagram(call, call->arguments[0], NULL, error);
  g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  g_autoptr(JsonBuilder) json = json_builder_new();
  GPtrArray *items;

  if (diagram == NULL)
    return FALSE;
  items = listing->get_items(diagram);
  if (!ctl_call_has(call, "json")) {
    add_row(rows, listing->header);
    for (guint i = 0; i < items->len; i++)
      listing->add_row(rows, diagram, items->pdata[i]);
    ctl_print_table(rows, listing->alignment);
    return TRUE;
  }
  json_builder_begin_array(
      json_builder_set_member_name(json_builder_begin_object(json), call->command->name));
  for (guint i = 0; i < items->len; i++) {
    listing->add_json(json_builder_begin_object(json), diagram, items->pdata[i]);
    json_builder_end_object(json);
  }
  ctl_print_json(json_builder_end_object(json_builder_end_array(json)));
  return TRUE;
}

gboolean
ctl_run_nodes(CtlCall *call, GError **error)
{
  const char *header[] = { _("ID"), _("NAME"), _("TYPE"), _("PHASE"), _("PLACE"), _("SEQUENCES"), NULL };

  return list(call, &(Listing){ seq_diagram_get_nodes, add_node_json, add_node_row, header, "lllrll" },
              error);
}

gboolean
ctl_run_edges(CtlCall *call, GError **error)
{
  const char *header[] = { _("ID"), _("FROM"), _("TO"), _("FIELDS TO NUMBER"), NULL };

  return list(call, &(Listing){ seq_diagram_get_edges, add_edge_json, add_edge_row, header, "llll" }, error);
}
