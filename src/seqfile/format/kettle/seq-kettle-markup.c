#include "seqfile/format/kettle/seq-kettle-markup-private.h"

SeqMarkup *
seq_markup_new(const SeqXml *xml, const SeqElement *sibling)
{
  SeqMarkup *self = g_new0(SeqMarkup, 1);

  self->xml = xml;
  self->text = g_string_new(NULL);
  self->indent = seq_xml_dup_indent(xml, sibling);
  self->open = g_ptr_array_new();
  return self;
}

void
seq_markup_free(SeqMarkup *self)
{
  g_string_free(self->text, TRUE);
  g_free(self->indent);
  g_ptr_array_unref(self->open);
  g_free(self);
}

static void
start_line(SeqMarkup *self)
{
  if (self->indent != NULL && self->text->len > 0)
    g_string_append_printf(self->text, "\n%s%*s", self->indent, 2 * (int)self->open->len, "");
}

void
seq_markup_open(SeqMarkup *self, const char *name)
{
  start_line(self);
  g_string_append_printf(self->text, "<%s>", name);
  g_ptr_array_add(self->open, (gpointer)name);
}

void
seq_markup_close(SeqMarkup *self)
{
  const char *name = g_ptr_array_steal_index(self->open, self->open->len - 1);

  start_line(self);
  g_string_append_printf(self->text, "</%s>", name);
}

static void
add_content(SeqMarkup *self, const char *name, const char *content)
{
  start_line(self);
  if (content[0] == '\0')
    g_string_append_printf(self->text, "<%s/>", name);
  else
    g_string_append_printf(self->text, "<%s>%s</%s>", name, content, name);
}

void
seq_markup_add(SeqMarkup *self, const char *name, const char *text)
{
  g_autofree char *escaped = seq_xml_escape(self->xml, text != NULL ? text : "", 0);

  add_content(self, name, escaped);
}

void
seq_markup_add_number(SeqMarkup *self, const char *name, int number)
{
  g_autofree char *text = g_strdup_printf("%d", number);

  add_content(self, name, text);
}

static char *
dup_content(const SeqXml *xml, const SeqElement *element)
{
  return g_strndup(seq_xml_get_source(xml)->text + element->content_start,
                   element->content_end - element->content_start);
}

void
seq_markup_add_copy(SeqMarkup *self, const char *name, const SeqElement *model)
{
  g_autofree char *content = dup_content(self->xml, model);

  add_content(self, name, content);
}

const char *
seq_markup_finish(SeqMarkup *self)
{
  while (self->open->len > 0)
    seq_markup_close(self);
  return self->text->str;
}

void
seq_kettle_set_child(const SeqXml *xml, const SeqElement *parent, const char *name, const char *text,
                     SeqEdits *edits)
{
  const SeqElement *child = seq_element_child(parent, name);
  const SeqElement *layout = seq_element_child(parent, "GUI");
  g_autoptr(SeqMarkup) markup = seq_markup_new(xml, parent);

  if (child != NULL) {
    seq_xml_set_text(xml, child, text, edits);
    return;
  }
  if (text[0] == '\0')
    return;
  seq_markup_add(markup, name, text);
  if (layout != NULL)
    seq_xml_insert_before(xml, layout, seq_markup_finish(markup), edits);
  else
    seq_xml_append_child(xml, parent, seq_markup_finish(markup), edits);
}

void
seq_kettle_copy_content(const SeqXml *xml, const SeqElement *element, const SeqElement *model,
                        SeqEdits *edits)
{
  g_autofree char *content = dup_content(xml, model);

  seq_edits_splice(edits, seq_xml_get_source(xml), element->content_start, element->content_end, content);
}
