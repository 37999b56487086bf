#include "seqfile/format/clover/seq-clover-element-private.h"

static gboolean
stands_for(const SeqXml *xml, const SeqElement *attr, const char *name)
{
  g_autofree char *found = seq_xml_dup_attribute(xml, attr, "name");

  return g_strcmp0(found, name) == 0;
}

const SeqElement *
seq_clover_find_attr(const SeqXml *xml, const SeqElement *element, const char *name)
{
  for (const SeqElement *attr = seq_element_child(element, "attr"); attr != NULL;
       attr = seq_element_next(attr, "attr")) {
    if (stands_for(xml, attr, name))
      return attr;
  }
  return NULL;
}

char *
seq_clover_dup_setting(const SeqXml *xml, const SeqElement *element, const char *name)
{
  const SeqElement *attr = seq_clover_find_attr(xml, element, name);
  char *value = attr != NULL ? seq_xml_dup_text(xml, attr) : seq_xml_dup_attribute(xml, element, name);

  if (value != NULL && *value == '\0')
    g_clear_pointer(&value, g_free);
  return value;
}

void
seq_clover_set_setting(const SeqXml *xml, const SeqElement *element, const char *name, const char *value,
                       SeqEdits *edits)
{
  const SeqElement *first = seq_clover_find_attr(xml, element, name);

  for (const SeqElement *attr = first; attr != NULL; attr = seq_element_next(attr, "attr")) {
    if (!stands_for(xml, attr, name))
      continue;
    if (value != NULL)
      seq_xml_set_text(xml, attr, value, edits);
    else
      seq_xml_remove(xml, attr, edits);
  }
  if (first == NULL || value == NULL)
    seq_xml_set_attribute(xml, element, name, value, edits);
}
