#include "seqfile/format/clover/seq-parameter-edit-private.h"

#include "seqfile/base/seq-limits-private.h"
#include "seqfile/format/clover/seq-properties-private.h"
#include "seqfile/format/xml/seq-xml-edit-private.h"

gboolean
seq_parameter_name_is_valid(const char *name)
{
  return g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*\\z", name, G_REGEX_RAW, 0);
}

static void
add_element(const SeqXml *xml, const char *name, const char *value, SeqEdits *edits)
{
  const SeqElement *root = seq_xml_get_root(xml);
  const SeqElement *first = seq_element_child(root, NULL);
  char quote = seq_xml_quote_of(xml, first != NULL ? first : root);
  g_autofree char *escaped = seq_xml_escape(xml, value, quote);
  g_autofree char *markup = g_strdup_printf("<GraphParameter name=%c%s%c value=%c%s%c/>", quote, name, quote,
                                            quote, escaped, quote);

  seq_xml_append_child(xml, root, markup, edits);
}

gboolean
seq_parameter_file_add(SeqLoader *loader, const char *path, const char *label, const char *name,
                       const char *value, SeqEdits *edits, GError **error)
{
  g_autoptr(GBytes) bytes = seq_loader_read(loader, path, label, SEQ_LIMIT_SMALL_FILE_BYTES, NULL, error);
  g_autoptr(SeqXml) xml = bytes != NULL ? seq_xml_parse(path, label, bytes, NULL) : NULL;
  g_autoptr(SeqFields) added = seq_fields_new();
  g_autoptr(SeqProperties) properties = NULL;

  if (xml != NULL && seq_element_is(seq_xml_get_root(xml), "GraphParameters")) {
    add_element(xml, name, value, edits);
    return TRUE;
  }
  if (bytes == NULL || (properties = seq_properties_parse(path, label, bytes, error)) == NULL)
    return FALSE;
  seq_fields_set(added, name, value);
  seq_properties_update(properties, added, edits);
  return TRUE;
}
