/* The JDBC connections of a Clover graph, written in it or in a linked .cfg. */
#include "seqfile/project/database/seq-jdbc-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/format/clover/seq-clover-element-private.h"
#include "seqfile/format/clover/seq-clover-graph-private.h"
#include "seqfile/format/clover/seq-properties-private.h"
#include "seqfile/store/database/seq-connection-form-private.h"

typedef struct {
  SeqDocument *graph;
  const SeqXml *xml;
  const SeqElement *element;
  const SeqProperties *config; /* nullable */
} Source;

/* Resolved; "" if it is absent. */
static char *
dup_setting(const Source *source, const char *key, GError **error)
{
  g_autofree char *text = seq_clover_dup_setting(source->xml, source->element, key);

  if (text == NULL && source->config != NULL)
    text = g_strdup(seq_properties_get(source->config, key));
  return text != NULL ? seq_document_expand(source->graph, text, error) : g_strdup("");
}

static gboolean
read_config(Source *source, GError **error)
{
  g_autofree char *url = seq_clover_dup_setting(source->xml, source->element, "dbConfig");
  g_autofree char *path = url != NULL ? seq_document_resolve_url(source->graph, url, error) : NULL;

  if (path != NULL)
    source->config = seq_document_parse_input(source->graph, &seq_properties_parser, path, error);
  return url == NULL || source->config != NULL;
}

static char *
dup_name(const Source *source)
{
  g_autofree char *name = dup_setting(source, "name", NULL);
  g_autofree char *id = dup_setting(source, "id", NULL);
  const char *chosen = name != NULL && *name != '\0' ? name : id != NULL && *id != '\0' ? id : "connection";
  g_auto(GStrv) words = g_regex_split_simple("[^\\p{L}\\p{N}_-]+", chosen, 0, 0);

  return g_strjoinv("_", words);
}

static SeqConnection *
read_connection(Source *source, GError **error)
{
  g_autofree char *url = read_config(source, error) ? dup_setting(source, "dbURL", error) : NULL;
  g_autofree char *user = url != NULL ? dup_setting(source, "user", error) : NULL;
  g_autofree char *odbc = user != NULL ? seq_connection_form_jdbc_to_odbc(url, user, error) : NULL;
  g_autofree char *name = dup_name(source);

  return odbc != NULL ? seq_connection_new(name, source->graph->root, odbc, 0, error) : NULL;
}

static void
add_connection(Source *source, GPtrArray *connections, GHashTable *names, GStrvBuilder *skipped)
{
  g_autofree char *type = seq_clover_dup_setting(source->xml, source->element, "type");
  g_autoptr(SeqConnection) connection = NULL;
  g_autoptr(GError) cause = NULL;
  g_autofree char *name = NULL;
  g_autofree char *reason = NULL;

  if (type == NULL || g_ascii_strcasecmp(type, "JDBC") != 0)
    return;
  connection = read_connection(source, &cause);
  if (connection != NULL && g_hash_table_add(names, g_strdup(seq_connection_get_name(connection)))) {
    g_ptr_array_add(connections, g_steal_pointer(&connection));
    return;
  }
  name = dup_name(source);
  reason = g_strdup_printf(_("%s:%u: “%s” is left out. %s"), source->graph->label,
                           seq_source_line_at(source->graph->source, source->element->start), name,
                           cause != NULL ? cause->message : _("An earlier connection has that name."));
  g_strv_builder_add(skipped, reason);
}

GPtrArray *
seq_project_read_jdbc_connections(SeqProject *self, const char *path, GStrv *out_skipped, GError **error)
{
  g_autoptr(SeqDocument) graph = seq_project_load_document(self, path, error);
  g_autoptr(GStrvBuilder) skipped = g_strv_builder_new();
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *connections;
  const SeqXml *xml;

  if (graph == NULL)
    return NULL;
  if (!SEQ_IS_CLOVER_GRAPH(graph)) {
    seq_fail(error, SEQ_ERROR_REFUSED, _("%s is not a Clover graph"), graph->label);
    return NULL;
  }
  connections = g_ptr_array_new_with_free_func(g_object_unref);
  xml = seq_clover_graph_get_xml(SEQ_CLOVER_GRAPH(graph));
  for (const SeqElement *element =
           seq_element_child(seq_element_child(seq_xml_get_root(xml), "Global"), "Connection");
       element != NULL; element = seq_element_next(element, "Connection"))
    add_connection(&(Source){ graph, xml, element }, connections, names, skipped);
  *out_skipped = g_strv_builder_end(skipped);
  return connections;
}
