#include "seqfile/format/xml/seq-xml-edit-private.h"

#include <string.h>

gboolean
seq_xml_can_hold(const char *text)
{
  if (!g_utf8_validate(text, -1, NULL))
    return FALSE;
  for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
    gunichar c = g_utf8_get_char(at);

    if ((c < ' ' && c != '\t' && c != '\n' && c != '\r') || c == 0xfffe || c == 0xffff)
      return FALSE;
  }
  return TRUE;
}

char *
seq_xml_escape(const SeqXml *xml, const char *text, char quote)
{
  GString *out = g_string_new(NULL);

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
    gunichar c = g_utf8_get_char(at);

    if (c == '&')
      g_string_append(out, "&amp;");
    else if (c == '<')
      g_string_append(out, "&lt;");
    else if (c == '>')
      g_string_append(out, "&gt;");
    else if (c == (gunichar)quote)
      g_string_append(out, quote == '"' ? "&quot;" : "&apos;");
    else if (c == '\r' || (c < ' ' && quote != 0) || !seq_source_can_encode(seq_xml_get_source(xml), c))
      g_string_append_printf(out, "&#%u;", c);
    else
      g_string_append_unichar(out, c);
  }
  return g_string_free(out, FALSE);
}

/* Text for the inside of a CDATA section. `before` is the byte that will precede it. */
static char *
escape_for_cdata(const SeqXml *xml, const char *text, char before)
{
  GString *out = g_string_new(NULL);

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
    gunichar c = g_utf8_get_char(at);
    gboolean would_close = c == '>' && (at == text ? before == ']' : at[-1] == ']') &&
                           (at - text < 2 ? before == ']' : at[-2] == ']');

    if (would_close)
      g_string_append(out, SEQ_CDATA_CLOSE SEQ_CDATA_OPEN ">");
    else if (c == '\r' || !seq_source_can_encode(seq_xml_get_source(xml), c))
      g_string_append_printf(out, SEQ_CDATA_CLOSE "&#%u;" SEQ_CDATA_OPEN, c);
    else
      g_string_append_unichar(out, c);
  }
  return g_string_free(out, FALSE);
}

char *
seq_xml_make_cdata(const SeqXml *xml, const char *text)
{
  g_autofree char *inside = escape_for_cdata(xml, text, '[');

  return g_strconcat(SEQ_CDATA_OPEN, inside, SEQ_CDATA_CLOSE, NULL);
}

/* Splices markup, with the line ends that the file has there. */
static void
splice_markup(const SeqXml *xml, gsize start, gsize end, const char *markup, SeqEdits *edits)
{
  SeqSource *source = seq_xml_get_source(xml);
  g_autoptr(GString) text = g_string_new(markup);

  if (strchr(markup, '\n') != NULL)
    g_string_replace(text, "\n", seq_source_newline_at(source, start), 0);
  seq_edits_splice(edits, source, start, end, text->str);
}

char
seq_xml_quote_of(const SeqXml *xml, const SeqElement *element)
{
  for (; element != NULL; element = seq_element_parent(element)) {
    SeqAttribute first = { 0 };

    if (seq_xml_next_attribute(xml, element, &first))
      return seq_xml_get_source(xml)->text[first.value_end];
  }
  return '"';
}

GString *
seq_xml_open_tag(const SeqXml *xml, const char *name, const SeqElement *model, const char *const *pairs)
{
  char quote = seq_xml_quote_of(xml, model);
  GString *tag = g_string_new("<");

  g_string_append(tag, name);
  for (; pairs[0] != NULL; pairs += 2) {
    g_autofree char *value = pairs[1] != NULL ? seq_xml_escape(xml, pairs[1], quote) : NULL;

    if (value != NULL)
      g_string_append_printf(tag, " %s=%c%s%c", pairs[0], quote, value, quote);
  }
  return tag;
}

static int
compare_names(const char *a, gsize a_length, const char *b, gsize b_length)
{
  int order = memcmp(a, b, MIN(a_length, b_length));

  return order != 0 ? order : (a_length > b_length) - (a_length < b_length);
}

static void
add_attribute(const SeqXml *xml, const SeqElement *element, const char *name, const char *value,
              SeqEdits *edits)
{
  SeqSource *source = seq_xml_get_source(xml);
  char quote = seq_xml_quote_of(xml, element);
  g_autofree char *escaped = seq_xml_escape(xml, value, quote);
  g_autofree char *markup = NULL;
  SeqAttribute attribute = { 0 };
  SeqAttribute last = { 0 };
  gsize end = element->start + 1 + strlen(element->name);
  gsize place = end;
  gboolean sorted = TRUE;
  gboolean one_a_line = TRUE;

  for (; seq_xml_next_attribute(xml, element, &attribute); last = attribute) {
    const char *found = source->text + attribute.name_start;
    gsize length = attribute.name_end - attribute.name_start;

    end = attribute.value_end + 1;
    if (compare_names(found, length, name, strlen(name)) < 0)
      place = end;
    if (last.lead == 0)
      continue;
    sorted &=
        compare_names(source->text + last.name_start, last.name_end - last.name_start, found, length) < 0;
    one_a_line &= memchr(source->text + attribute.lead, '\n', attribute.name_start - attribute.lead) != NULL;
  }
  one_a_line &= last.lead != 0;
  markup = g_strdup_printf("%.*s%s=%c%s%c", one_a_line ? (int)(last.name_start - last.lead) : 1,
                           one_a_line ? source->text + last.lead : " ", name, quote, escaped, quote);
  place = sorted ? place : end;
  seq_edits_splice(edits, source, place, place, markup);
}

void
seq_xml_set_attribute(const SeqXml *xml, const SeqElement *element, const char *name, const char *value,
                      SeqEdits *edits)
{
  SeqSource *source = seq_xml_get_source(xml);
  g_autofree char *old = NULL;
  g_autofree char *escaped = NULL;
  SeqAttribute attribute;

  if (!seq_xml_find_attribute(xml, element, name, &attribute)) {
    if (value != NULL)
      add_attribute(xml, element, name, value, edits);
    return;
  }
  if (value == NULL) {
    seq_edits_splice(edits, source, attribute.lead, attribute.value_end + 1, "");
    return;
  }
  old = seq_xml_dup_value(xml, &attribute);
  if (strcmp(old, value) == 0)
    return;
  escaped = seq_xml_escape(xml, value, source->text[attribute.value_end]);
  seq_edits_splice(edits, source, attribute.value_start, attribute.value_end, escaped);
}

static void
replace_content(const SeqXml *xml, const SeqElement *element, const char *markup, SeqEdits *edits)
{
  g_autofree char *opened = NULL;

  if (element->content_end != element->end) {
    splice_markup(xml, element->content_start, element->content_end, markup, edits);
  } else if (*markup != '\0') {
    opened = g_strdup_printf(">%s</%s>", markup, element->name);
    splice_markup(xml, element->end - strlen("/>"), element->end, opened, edits);
  }
}

void
seq_xml_set_text(const SeqXml *xml, const SeqElement *element, const char *text, SeqEdits *edits)
{
  const char *content = seq_xml_get_source(xml)->text + element->content_start;
  gboolean is_cdata =
      element->content_end != element->end && strncmp(content, SEQ_CDATA_OPEN, strlen(SEQ_CDATA_OPEN)) == 0;
  g_autofree char *old = seq_xml_dup_text(xml, element);
  g_autofree char *markup = is_cdata ? seq_xml_make_cdata(xml, text) : seq_xml_escape(xml, text, 0);

  if (strcmp(old, text) != 0)
    replace_content(xml, element, markup, edits);
}

gboolean
seq_xml_replace_in_text(const SeqXml *xml, const SeqXmlText *value, gsize start, gsize end, const char *text,
                        SeqEdits *edits)
{
  const char *source = seq_xml_get_source(xml)->text;
  g_autofree char *markup = NULL;
  gboolean in_cdata;

  if (!seq_xml_text_locate_range(value, start, end, &start, &end, &in_cdata))
    return FALSE;
  markup =
      in_cdata ? escape_for_cdata(xml, text, source[start - 1]) : seq_xml_escape(xml, text, value->quote);
  splice_markup(xml, start, end, markup, edits);
  return TRUE;
}

static gsize
skip_blanks_back(const char *text, gsize offset)
{
  while (offset > 0 && (text[offset - 1] == ' ' || text[offset - 1] == '\t'))
    offset--;
  return offset;
}

static gboolean
is_line_end(char c)
{
  return c == '\n' || c == '\r';
}

static gsize
measure_line_end(const char *at)
{
  return at[0] == '\r' && at[1] == '\n' ? 2 : is_line_end(*at) ? 1 : 0;
}

char *
seq_xml_dup_indent(const SeqXml *xml, const SeqElement *element)
{
  const char *text = seq_xml_get_source(xml)->text;
  gsize start = skip_blanks_back(text, element->start);

  return start == 0 || is_line_end(text[start - 1]) ? g_strndup(text + start, element->start - start) : NULL;
}

void
seq_xml_insert_after(const SeqXml *xml, const SeqElement *sibling, const char *markup, SeqEdits *edits)
{
  const char *text = seq_xml_get_source(xml)->text;
  g_autofree char *indent = seq_xml_dup_indent(xml, sibling);
  gsize line_end = sibling->end + strspn(text + sibling->end, " \t");
  gsize next_line = line_end + measure_line_end(text + line_end);
  g_autofree char *ending = g_strndup(text + line_end, next_line - line_end);
  g_autoptr(GString) line = g_string_new(markup);

  if (indent == NULL || next_line == line_end) {
    splice_markup(xml, sibling->end, sibling->end, markup, edits);
    return;
  }
  g_string_replace(line, "\n", ending, 0);
  g_string_append(g_string_prepend(line, indent), ending);
  seq_edits_splice(edits, seq_xml_get_source(xml), next_line, next_line, line->str);
}

void
seq_xml_insert_before(const SeqXml *xml, const SeqElement *sibling, const char *markup, SeqEdits *edits)
{
  g_autofree char *indent = seq_xml_dup_indent(xml, sibling);
  g_autofree char *line = indent != NULL ? g_strconcat(markup, "\n", indent, NULL) : g_strdup(markup);

  splice_markup(xml, sibling->start, sibling->start, line, edits);
}

void
seq_xml_append_child(const SeqXml *xml, const SeqElement *parent, const char *markup, SeqEdits *edits)
{
  const char *text = seq_xml_get_source(xml)->text;
  const SeqElement *last = parent + parent->descendants;
  g_autofree char *indent = seq_xml_dup_indent(xml, parent);
  g_autofree char *outer =
      parent->parent_distance > 0 ? seq_xml_dup_indent(xml, parent - parent->parent_distance) : NULL;
  g_autofree char *lines = NULL;
  const char *deeper;
  gsize end_tag_line = skip_blanks_back(text, parent->content_end);

  if (last != parent) {
    while (seq_element_parent(last) != parent)
      last = seq_element_parent(last);
    seq_xml_insert_after(xml, last, markup, edits);
    return;
  }
  deeper = indent != NULL && outer != NULL && g_str_has_prefix(indent, outer) ? indent + strlen(outer) : "";
  if (indent != NULL && parent->content_end != parent->end && is_line_end(text[end_tag_line - 1])) {
    lines = g_strconcat(indent, deeper, markup, "\n", NULL);
    splice_markup(xml, end_tag_line, end_tag_line, lines, edits);
    return;
  }
  lines = indent != NULL ? g_strconcat("\n", indent, deeper, markup, "\n", indent, NULL) : g_strdup(markup);
  if (parent->content_end == parent->end)
    replace_content(xml, parent, lines, edits);
  else
    splice_markup(xml, parent->content_end, parent->content_end, lines, edits);
}

void
seq_xml_replace(const SeqXml *xml, const SeqElement *element, const char *markup, SeqEdits *edits)
{
  splice_markup(xml, element->start, element->end, markup, edits);
}

void
seq_xml_remove(const SeqXml *xml, const SeqElement *element, SeqEdits *edits)
{
  SeqSource *source = seq_xml_get_source(xml);
  const char *text = source->text;
  gsize start = skip_blanks_back(text, element->start);
  gsize end = element->end + strspn(text + element->end, " \t");

  if (start > 0 && is_line_end(text[start - 1]) && is_line_end(text[end]))
    seq_edits_splice(edits, source, start, end + measure_line_end(text + end), "");
  else
    seq_edits_splice(edits, source, element->start, element->end, "");
}
