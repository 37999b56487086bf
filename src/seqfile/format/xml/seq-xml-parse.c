#include "seqfile/format/xml/seq-xml-table-private.h"

#include <glib/gi18n-lib.h>
#include <libxml/SAX2.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/format/xml/seq-xml-feed-private.h"

#define UTF8_BOM "\xef\xbb\xbf"
#define ENTITY_DEPTH 16

#if LIBXML_VERSION >= 21200
typedef const xmlError ReportedError;
#else
typedef xmlError ReportedError;
#endif

typedef struct {
  SeqXml *xml;
  xmlParserCtxt *context;
  SeqXmlFeed *feed;
  guint count;
  guint capacity;
  guint open[SEQ_LIMIT_XML_DEPTH];
  guint depth;
  char *encoding; /* set, and the parse stopped, when the text is not UTF-8 */
  GError *error;
} Parse;

static Parse *
parse_of(void *context)
{
  return ((xmlParserCtxt *)context)->_private;
}

/* Newer libxml2 deprecates these members, and has no call that tells the encoding it chose. */
G_GNUC_BEGIN_IGNORE_DEPRECATIONS

static gsize
current_offset(const Parse *parse)
{
  const xmlParserInput *input = parse->context->input;

  return seq_xml_feed_locate(parse->feed, input->consumed + (gsize)(input->cur - input->base));
}

static const char *
chosen_encoding(const Parse *parse)
{
  const xmlParserInputBuffer *buffer = parse->context->input->buf;

  return buffer != NULL && buffer->encoder != NULL ? buffer->encoder->name : NULL;
}

static gboolean
run_parser(Parse *parse)
{
  xmlParserCtxt *context = parse->context;

  context->_private = parse;
  parse->xml->names = context->dict;
  xmlDictReference(context->dict);
  xmlParseDocument(context);
  g_clear_pointer(&context->myDoc, xmlFreeDoc);
  return context->wellFormed;
}

G_GNUC_END_IGNORE_DEPRECATIONS

static void
refuse(Parse *parse, SeqError code, const char *cause)
{
  if (parse->error == NULL)
    seq_fail(&parse->error, code, "%s:%d: %s", parse->xml->source->label,
             xmlSAX2GetLineNumber(parse->context), cause);
  xmlStopParser(parse->context);
}

static void
start_document_cb(void *context)
{
  Parse *parse = parse_of(context);
  const char *encoding = chosen_encoding(parse);

  if (encoding != NULL && g_ascii_strcasecmp(encoding, "UTF-8") != 0) {
    parse->encoding = g_strdup(encoding);
    xmlStopParser(context);
  } else {
    xmlSAX2StartDocument(context); /* its document holds the entities */
  }
}

static void
start_element_cb(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                 int namespaces, const xmlChar **namespace_list, int attributes, int defaulted,
                 const xmlChar **attribute_list)
{
  Parse *parse = parse_of(context);
  const char *text = parse->xml->source->text;
  gsize tag_end = current_offset(parse); /* at ">" or "/>" */
  const char *start = memrchr(text, '<', tag_end);

  if (parse->depth == SEQ_LIMIT_XML_DEPTH) {
    refuse(parse, SEQ_ERROR_LIMIT, _("elements are nested deeper than the limit of 256"));
    return;
  }
  if (parse->count == parse->capacity) {
    SeqElement *grown = g_try_renew(SeqElement, parse->xml->elements, (gsize)parse->capacity * 2);

    if (grown == NULL) {
      refuse(parse, SEQ_ERROR_LIMIT, _("it has more elements than fit in memory"));
      return;
    }
    parse->xml->elements = grown;
    parse->capacity *= 2;
  }
  parse->xml->elements[parse->count] = (SeqElement){
    .name = (const char *)(prefix != NULL ? xmlDictQLookup(parse->xml->names, prefix, name) : name),
    .start = (guint32)(start - text),
    .content_start = (guint32)tag_end + (text[tag_end] == '/' ? 2 : 1),
    .parent_distance = parse->depth > 0 ? parse->count - parse->open[parse->depth - 1] : 0,
  };
  parse->open[parse->depth++] = parse->count++;
}

static void
end_element_cb(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
  Parse *parse = parse_of(context);
  const char *text = parse->xml->source->text;
  SeqElement *element;

  if (parse->error != NULL)
    return;
  element = &parse->xml->elements[parse->open[--parse->depth]];
  element->descendants = parse->count - parse->open[parse->depth] - 1;
  element->end = (guint32)current_offset(parse);
  element->content_end = element->end;
  if (element->end != element->content_start)
    element->content_end = (guint32)((const char *)memrchr(text, '<', element->end) - text);
}

static void
entity_cb(void *context, const xmlChar *name, int type, const xmlChar *public_id, const xmlChar *system_id,
          xmlChar *content)
{
  Parse *parse = parse_of(context);
  SeqXml *xml = parse->xml;

  if (type != XML_INTERNAL_GENERAL_ENTITY || content == NULL || strchr((const char *)content, '<') != NULL) {
    refuse(parse, SEQ_ERROR_REFUSED,
           _("its DOCTYPE declares an entity that is not plain text, which is never read; write the content "
             "in its place"));
    return;
  }
  if (xml->entities == NULL)
    xml->entities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  if (!g_hash_table_contains(xml->entities, name))
    g_hash_table_insert(xml->entities, g_strdup((const char *)name), g_strdup((const char *)content));
  xmlSAX2EntityDecl(context, name, type, public_id, system_id, content);
}

static void
attribute_declaration_cb(void *context, const xmlChar *element, const xmlChar *name, int type, int presence,
                         const xmlChar *default_value, xmlEnumeration *choices)
{
  xmlFreeEnumeration(choices);
  if (default_value != NULL)
    refuse(
        parse_of(context), SEQ_ERROR_REFUSED,
        _("its DOCTYPE gives attributes default values, which are never read; write them on the elements"));
}

static void
error_cb(void *context, ReportedError *reported)
{
  Parse *parse = parse_of(context);
  g_autofree char *cause = NULL;
  const char *label;

  if (parse == NULL || reported->level != XML_ERR_FATAL || parse->error != NULL || parse->encoding != NULL)
    return;
  label = parse->xml->source->label;
  cause = g_utf8_make_valid(reported->message != NULL ? reported->message : "", -1);
  cause[strcspn(cause, "\n")] = '\0';
  /* libxml2's codes for these differ between versions, and are shared with syntax errors. */
  if (strstr(cause, "too long") || strstr(cause, "too big") || strstr(cause, "Huge input") ||
      strstr(cause, "size limit"))
    seq_fail(&parse->error, SEQ_ERROR_LIMIT, _("%s:%d: a value is longer than the limit of 10 MB"), label,
             reported->line);
  else if (reported->code == XML_ERR_DOCUMENT_EMPTY)
    seq_fail(&parse->error, SEQ_ERROR_MALFORMED, _("%s:%d: this is not an XML file"), label, reported->line);
  else
    seq_fail(&parse->error, SEQ_ERROR_MALFORMED,
             _("%s:%d: the XML is damaged (%s); mend it in a text editor"), label, reported->line, cause);
}

static int
read_cb(void *data, char *buffer, int size)
{
  Parse *parse = data;

  /* After an error libxml2 would read on to the end, to look for more. */
  return parse->error != NULL ? 0 : (int)seq_xml_feed_read(parse->feed, buffer, (gsize)size);
}

static gpointer
init_libxml(gpointer unused)
{
  xmlInitParser();
  return NULL;
}

/* On failure it sets either `error` or `out_encoding`. */
static SeqXml *
parse_once(SeqSource *source, gboolean shorten, char **out_encoding, GError **error)
{
  static GOnce initialized = G_ONCE_INIT;
  xmlSAXHandler handler = {
    .initialized = XML_SAX2_MAGIC,
    .startDocument = start_document_cb,
    .internalSubset = xmlSAX2InternalSubset,
    .entityDecl = entity_cb,
    .getEntity = xmlSAX2GetEntity,
    .attributeDecl = attribute_declaration_cb,
    .startElementNs = start_element_cb,
    .endElementNs = end_element_cb,
    .serror = error_cb,
  };
  g_autoptr(SeqXml) xml = g_new0(SeqXml, 1);
  g_auto(SeqXmlFeed) feed = { 0 };
  Parse parse = { .xml = xml, .feed = &feed, .capacity = 64 + (guint)(source->length / 256) };
  gboolean well_formed;

  g_once(&initialized, init_libxml, NULL);
  xml->source = seq_source_ref(source);
  xml->elements = g_new(SeqElement, parse.capacity);
  seq_xml_feed_init(&feed, source,
                    source->encoding != NULL && strncmp(source->text, UTF8_BOM, 3) == 0 ? 3 : 0, shorten);
  parse.context = xmlCreateIOParserCtxt(&handler, NULL, read_cb, NULL, &parse, XML_CHAR_ENCODING_NONE);
  xmlCtxtUseOptions(parse.context, XML_PARSE_NONET | (source->encoding != NULL ? XML_PARSE_IGNORE_ENC : 0));
  well_formed = run_parser(&parse);
  xmlFreeParserCtxt(parse.context);

  if (parse.error != NULL) {
    g_propagate_error(error, parse.error);
    g_free(parse.encoding);
  } else if (parse.encoding != NULL && out_encoding != NULL) {
    *out_encoding = parse.encoding;
  } else if (!well_formed || parse.count == 0 || parse.depth > 0) {
    seq_fail(error, SEQ_ERROR_MALFORMED, _("%s:%d: this is not an XML file"), source->label, 1);
    g_free(parse.encoding);
  } else {
    return g_steal_pointer(&xml);
  }
  return NULL;
}

/* Takes the source. A failure is read again in full, since libxml2 counts only the lines that it is fed. */
static SeqXml *
parse_source(SeqSource *taken, char **out_encoding, GError **error)
{
  g_autoptr(SeqSource) source = taken;
  g_autoptr(GError) cause = NULL;
  SeqXml *xml = parse_once(source, TRUE, out_encoding, &cause);

  return cause == NULL ? xml : parse_once(source, FALSE, out_encoding, error);
}

/* Takes from `budget` what the entities in `text` expand to. */
static gboolean
entities_fit(const SeqXml *xml, const char *text, guint depth, gssize *budget)
{
  for (const char *at = text; (at = strchr(at, '&')) != NULL;) {
    gsize length = strcspn(++at, ";&<");
    const char *content = at[length] == ';' ? seq_xml_lookup_entity(xml, at, length) : NULL;

    if (content == NULL)
      continue;
    *budget -= (gssize)strlen(content) + 8;
    if (*budget < 0 || depth == ENTITY_DEPTH || !entities_fit(xml, content, depth + 1, budget))
      return FALSE;
  }
  return TRUE;
}

SeqXml *
seq_xml_parse(const char *path, const char *label, GBytes *bytes, GError **error)
{
  g_autofree char *encoding = NULL;
  g_autoptr(SeqXml) xml = parse_source(seq_source_new(path, label, bytes, NULL, NULL), &encoding, error);
  gssize budget = (gssize)SEQ_LIMIT_XML_VALUE_BYTES;

  /* Splices need offsets in UTF-8 text, so another encoding is converted whole and read again. */
  if (encoding != NULL) {
    SeqSource *converted = seq_source_new(path, label, bytes, encoding, error);

    xml = converted != NULL ? parse_source(converted, NULL, error) : NULL;
  }
  if (xml != NULL && xml->entities != NULL && !entities_fit(xml, xml->source->text, 0, &budget)) {
    seq_fail(error, SEQ_ERROR_LIMIT, _("%s: its entities expand to more than the limit of 10 MB"), label);
    return NULL;
  }
  return g_steal_pointer(&xml);
}
