#include "seqfile/format/xml/seq-xml-text-private.h"

#include <string.h>

/* A stretch of the value, and where it comes from. */
typedef struct {
  gsize text_start;
  gsize source_start;
  gsize source_end;
  gboolean literal; /* byte for byte; otherwise a reference or a line end, which is whole or nothing */
  gboolean in_cdata;
} Piece;

typedef enum {
  IN_ATTRIBUTE,
  IN_CONTENT,
  IN_CDATA,
} Place;

typedef struct {
  const SeqXml *xml;
  GString *text;
  GArray *pieces; /* nullable */
} Decoder;

static void
begin_piece(const Decoder *decoder, const char *start, const char *end, gboolean literal, Place place)
{
  if (decoder->pieces != NULL) {
    const char *source = seq_xml_get_source(decoder->xml)->text;
    Piece piece = { decoder->text->len, (gsize)(start - source), (gsize)(end - source), literal,
                    place == IN_CDATA };

    g_array_append_val(decoder->pieces, piece);
  }
}

static void decode(const Decoder *decoder, const char *at, const char *end, Place place);

static void
decode_reference(const Decoder *decoder, const char *name, gsize length, Place place)
{
  static const struct {
    const char *name;
    char character;
  } predefined[] = { { "quot;", '"' }, { "amp;", '&' }, { "lt;", '<' }, { "gt;", '>' }, { "apos;", '\'' } };
  const char *content;

  if (name[0] == '#') {
    gboolean hex = name[1] == 'x';

    g_string_append_unichar(decoder->text, (gunichar)g_ascii_strtoull(name + 1 + hex, NULL, hex ? 16 : 10));
    return;
  }
  for (gsize i = 0; i < G_N_ELEMENTS(predefined); i++) {
    if (strncmp(name, predefined[i].name, length + 1) == 0) {
      g_string_append_c(decoder->text, predefined[i].character);
      return;
    }
  }
  content = seq_xml_lookup_entity(decoder->xml, name, length);
  if (content != NULL)
    decode(&(Decoder){ decoder->xml, decoder->text }, content, content + strlen(content), place);
}

/* Passes a comment or processing instruction, or decodes a CDATA section. */
static const char *
decode_markup(const Decoder *decoder, const char *at)
{
  const char *close;

  if (at[1] == '?')
    return strstr(at + 2, "?>") + 2;
  if (at[2] == '-')
    return strstr(at + 4, "-->") + 3;
  at += strlen(SEQ_CDATA_OPEN);
  close = strstr(at, SEQ_CDATA_CLOSE);
  if (at == close)
    begin_piece(decoder, at, at, TRUE, IN_CDATA);
  decode(decoder, at, close, IN_CDATA);
  return close + strlen(SEQ_CDATA_CLOSE);
}

static const char *
find_special(const char *at, const char *end, Place place)
{
  if (place == IN_CDATA) {
    const char *found = memchr(at, '\r', (gsize)(end - at));

    return found != NULL ? found : end;
  }
  while (at < end && *at != '&' && *at != '<' && *at != '\r' && (place == IN_CONTENT || (guchar)*at >= ' '))
    at++;
  return at;
}

static void
decode(const Decoder *decoder, const char *at, const char *end, Place place)
{
  while (at < end) {
    const char *next = find_special(at, end, place);

    if (next > at) {
      begin_piece(decoder, at, next, TRUE, place);
      g_string_append_len(decoder->text, at, next - at);
    } else if (*at == '<') {
      next = decode_markup(decoder, at);
    } else if (*at == '&') {
      next = memchr(at, ';', (gsize)(end - at));
      if (next++ == NULL)
        return;
      begin_piece(decoder, at, next, FALSE, place);
      decode_reference(decoder, at + 1, (gsize)(next - at) - 2, place);
    } else {
      next = at + (at[0] == '\r' && at[1] == '\n' ? 2 : 1);
      begin_piece(decoder, at, next, FALSE, place);
      g_string_append_c(decoder->text, place == IN_ATTRIBUTE ? ' ' : '\n');
    }
    at = next;
  }
}

static void
decode_attribute(const Decoder *decoder, const SeqAttribute *attribute)
{
  const char *text = seq_xml_get_source(decoder->xml)->text;

  if (attribute->value_start == attribute->value_end)
    begin_piece(decoder, text + attribute->value_start, text + attribute->value_end, TRUE, IN_ATTRIBUTE);
  decode(decoder, text + attribute->value_start, text + attribute->value_end, IN_ATTRIBUTE);
}

/* The element's own text, without its children's. */
static void
decode_content(const Decoder *decoder, const SeqElement *element)
{
  const char *text = seq_xml_get_source(decoder->xml)->text;
  gsize at = element->content_start;

  for (const SeqElement *child = seq_element_child(element, NULL); child != NULL;
       child = seq_element_next(child, NULL)) {
    decode(decoder, text + at, text + child->start, IN_CONTENT);
    at = child->end;
  }
  decode(decoder, text + at, text + element->content_end, IN_CONTENT);
}

char *
seq_xml_dup_value(const SeqXml *xml, const SeqAttribute *attribute)
{
  const char *start = seq_xml_get_source(xml)->text + attribute->value_start;
  gsize length = attribute->value_end - attribute->value_start;
  Decoder decoder = { xml };

  if (find_special(start, start + length, IN_ATTRIBUTE) == start + length)
    return g_strndup(start, length);
  decoder.text = g_string_sized_new(length);
  decode_attribute(&decoder, attribute);
  return g_string_free(decoder.text, FALSE);
}

char *
seq_xml_dup_attribute(const SeqXml *xml, const SeqElement *element, const char *name)
{
  SeqAttribute attribute;

  return seq_xml_find_attribute(xml, element, name, &attribute) ? seq_xml_dup_value(xml, &attribute) : NULL;
}

const char *
seq_xml_peek_text(const SeqXml *xml, const SeqElement *element, gsize *out_length)
{
  const char *start = seq_xml_get_source(xml)->text + element->content_start;
  const char *end = start + (element->content_end - element->content_start);

  *out_length = (gsize)(end - start);
  return find_special(start, end, IN_CONTENT) == end ? start : NULL;
}

char *
seq_xml_dup_text(const SeqXml *xml, const SeqElement *element)
{
  Decoder decoder = { xml };
  const char *plain;
  gsize length;

  if (element == NULL)
    return NULL;
  if ((plain = seq_xml_peek_text(xml, element, &length)) != NULL)
    return g_strndup(plain, length);
  decoder.text = g_string_new(NULL);
  decode_content(&decoder, element);
  return g_string_free(decoder.text, FALSE);
}

static SeqXmlText *
text_new(char quote)
{
  SeqXmlText *self = g_new(SeqXmlText, 1);

  *self = (SeqXmlText){ g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(Piece)), quote };
  return self;
}

SeqXmlText *
seq_xml_text_of_attribute(const SeqXml *xml, const SeqAttribute *attribute)
{
  SeqXmlText *self = text_new(seq_xml_get_source(xml)->text[attribute->value_end]);

  decode_attribute(&(Decoder){ xml, self->text, self->pieces }, attribute);
  return self;
}

SeqXmlText *
seq_xml_text_of_content(const SeqXml *xml, const SeqElement *element)
{
  SeqXmlText *self = text_new(0);

  decode_content(&(Decoder){ xml, self->text, self->pieces }, element);
  if (self->pieces->len == 0) {
    /* Not literal for <a/>, which has no inside to write into. */
    Piece empty = { 0, element->content_start, element->content_start, element->content_end != element->end };

    g_array_append_val(self->pieces, empty);
  }
  return self;
}

void
seq_xml_text_free(SeqXmlText *self)
{
  g_string_free(self->text, TRUE);
  g_array_unref(self->pieces);
  g_free(self);
}

/* The last piece that starts at or before `offset`. */
static const Piece *
piece_at(const SeqXmlText *self, gsize offset)
{
  guint low = 0;

  for (guint high = self->pieces->len; high - low > 1;) {
    guint middle = (low + high) / 2;

    if (g_array_index(self->pieces, Piece, middle).text_start <= offset)
      low = middle;
    else
      high = middle;
  }
  return &g_array_index(self->pieces, Piece, low);
}

gsize
seq_xml_text_locate(const SeqXmlText *self, gsize offset)
{
  const Piece *piece = piece_at(self, offset);

  return piece->source_start + (piece->literal ? offset - piece->text_start : 0);
}

static gboolean
locate_in_piece(const SeqXmlText *self, const Piece *piece, gsize offset, gsize *out_offset)
{
  const Piece *last = &g_array_index(self->pieces, Piece, self->pieces->len - 1);

  if (piece->literal)
    *out_offset = piece->source_start + offset - piece->text_start;
  else if (offset == piece->text_start)
    *out_offset = piece->source_start;
  else if (offset == (piece == last ? self->text->len : piece[1].text_start))
    *out_offset = piece->source_end;
  else
    return FALSE;
  return piece->literal || piece->source_start < piece->source_end;
}

gboolean
seq_xml_text_locate_range(const SeqXmlText *self, gsize start, gsize end, gsize *out_start, gsize *out_end,
                          gboolean *out_in_cdata)
{
  const Piece *first = piece_at(self, start);
  const Piece *last = end > start ? piece_at(self, end - 1) : first;

  for (const Piece *piece = first; piece < last; piece++) {
    if (piece->source_end != piece[1].source_start)
      return FALSE;
  }
  if (out_in_cdata != NULL)
    *out_in_cdata = first->in_cdata;
  return locate_in_piece(self, first, start, out_start) && locate_in_piece(self, last, end, out_end);
}
