#include "seqfile/format/xml/seq-xml-table-private.h"

#include <string.h>

void
seq_xml_free(SeqXml *self)
{
  seq_source_unref(self->source);
  g_free(self->elements);
  g_clear_pointer(&self->names, xmlDictFree);
  g_clear_pointer(&self->entities, g_hash_table_unref);
  g_free(self);
}

SeqSource *
seq_xml_get_source(const SeqXml *self)
{
  return self->source;
}

const SeqElement *
seq_xml_get_root(const SeqXml *self)
{
  return self->elements;
}

const char *
seq_xml_lookup_entity(const SeqXml *self, const char *name, gsize length)
{
  g_autofree char *key = self->entities != NULL ? g_strndup(name, length) : NULL;

  return key != NULL ? g_hash_table_lookup(self->entities, key) : NULL;
}

gboolean
seq_element_is(const SeqElement *element, const char *name)
{
  return element != NULL &&
         (name == NULL || (element->name[0] == name[0] && strcmp(element->name, name) == 0));
}

const SeqElement *
seq_element_parent(const SeqElement *element)
{
  return element != NULL && element->parent_distance > 0 ? element - element->parent_distance : NULL;
}

static const SeqElement *
find_among_children(const SeqElement *parent, const SeqElement *child, const char *name)
{
  for (; child <= parent + parent->descendants; child += child->descendants + 1) {
    if (seq_element_is(child, name))
      return child;
  }
  return NULL;
}

const SeqElement *
seq_element_child(const SeqElement *element, const char *name)
{
  return element != NULL ? find_among_children(element, element + 1, name) : NULL;
}

const SeqElement *
seq_element_next(const SeqElement *element, const char *name)
{
  const SeqElement *parent = seq_element_parent(element);

  return parent != NULL ? find_among_children(parent, element + element->descendants + 1, name) : NULL;
}

static gboolean
is_space(char c)
{
  return (guchar)c <= ' ';
}

/* libxml2 has accepted the tag, so nothing here can run past it. */
gsize
seq_element_count(const SeqElement *element, const char *name)
{
  gsize count = 0;

  for (guint i = 1; element != NULL && i <= element->descendants; i++)
    count += seq_element_is(element + i, name);
  return count;
}

gboolean
seq_xml_next_attribute(const SeqXml *self, const SeqElement *element, SeqAttribute *attribute)
{
  const char *text = self->source->text;
  gsize at =
      attribute->value_end != 0 ? attribute->value_end + 1 : element->start + 1 + strlen(element->name);
  gsize lead = at;

  while (is_space(text[at]))
    at++;
  if (text[at] == '/' || text[at] == '>')
    return FALSE;
  attribute->lead = lead;
  attribute->name_start = at;
  while (text[at] != '=' && !is_space(text[at]))
    at++;
  attribute->name_end = at;
  while (text[at] != '"' && text[at] != '\'')
    at++;
  attribute->value_start = at + 1;
  attribute->value_end = (gsize)(strchr(text + at + 1, text[at]) - text);
  return TRUE;
}

static gboolean
attribute_is(const SeqXml *self, const SeqAttribute *attribute, const char *name)
{
  const char *found = self->source->text + attribute->name_start;
  gsize length = attribute->name_end - attribute->name_start;

  return found[0] == name[0] && strncmp(found, name, length) == 0 && name[length] == '\0';
}

gboolean
seq_xml_find_attribute(const SeqXml *self, const SeqElement *element, const char *name,
                       SeqAttribute *out_attribute)
{
  SeqAttribute attribute = { 0 };

  while (element != NULL && seq_xml_next_attribute(self, element, &attribute)) {
    if (attribute_is(self, &attribute, name)) {
      if (out_attribute != NULL)
        *out_attribute = attribute;
      return TRUE;
    }
  }
  return FALSE;
}
