#include "seqfile/format/code/seq-clover-node-private.h"

#include <string.h>

#include "seqfile/base/seq-limits-private.h"
#include "seqfile/format/clover/seq-clover-element-private.h"

gboolean
seq_clover_node_is_off(SeqDocument *document, const SeqElement *node)
{
  static const char *const off[] = { "disabled", "false", "never", "passThrough", "trash" };
  const SeqXml *xml = seq_clover_graph_get_xml(SEQ_CLOVER_GRAPH(document));
  g_autofree char *written = seq_clover_dup_setting(xml, node, "enabled");
  g_autofree char *enabled = written != NULL ? seq_document_expand(document, written, NULL) : NULL;

  for (guint i = 0; enabled != NULL && i < G_N_ELEMENTS(off); i++) {
    if (g_ascii_strcasecmp(enabled, off[i]) == 0)
      return TRUE;
  }
  return FALSE;
}

static SeqFields *
read_record(const SeqXml *xml, const SeqElement *record)
{
  SeqFields *fields = seq_fields_new();

  for (const SeqElement *field = seq_element_child(record, "Field"); field != NULL;
       field = seq_element_next(field, "Field")) {
    g_autofree char *name = seq_xml_dup_attribute(xml, field, "name");
    g_autofree char *type = seq_xml_dup_attribute(xml, field, "type");
    g_autofree char *container = seq_xml_dup_attribute(xml, field, "containerType");
    gboolean is_single = container == NULL || *container == '\0' || strcmp(container, "single") == 0;

    if (name != NULL && type != NULL)
      seq_fields_set(fields, name, is_single ? type : container);
  }
  return fields;
}

static gpointer
parse_record(const char *path, const char *label, GBytes *bytes, GError **error)
{
  g_autoptr(SeqXml) xml = seq_xml_parse(path, label, bytes, error);

  return xml != NULL ? read_record(xml, seq_xml_get_root(xml)) : NULL;
}

SeqFields *
seq_clover_metadata_dup_fields(SeqDocument *document, const SeqElement *metadata)
{
  static const SeqParser parser = { SEQ_LIMIT_SMALL_FILE_BYTES, parse_record,
                                    (GDestroyNotify)seq_fields_free };
  const SeqXml *xml = seq_clover_graph_get_xml(SEQ_CLOVER_GRAPH(document));
  const SeqElement *record = seq_element_child(metadata, "Record");
  g_autofree char *url = seq_xml_dup_attribute(xml, metadata, "fileURL");
  g_autofree char *path = url != NULL ? seq_document_resolve_url(document, url, NULL) : NULL;
  const SeqFields *linked = path != NULL ? seq_document_parse_input(document, &parser, path, NULL) : NULL;

  if (linked != NULL)
    return seq_fields_copy(linked);
  return record != NULL ? read_record(xml, record) : NULL;
}
