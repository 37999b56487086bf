#include "seqfile/format/xml/seq-xml-table-private.h"

#include <glib/gi18n-lib.h>
#include <libxml/SAX2.h>
#include <libxml/globals.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/format/xml/seq-xml-feed-private.h"

#define ENTITY_DEPTH 16

/* Before 2.12, libxml2's time grows with the square of each. */
#define ATTRIBUTES_AT_MOST 5000
#define NAMES_AT_MOST 100000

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
  const xmlParserInput *input = parse->context->inputTab[0];

  return seq_xml_feed_locate(parse->feed, input->consumed + (gsize)(input->cur - input->base));
}

static const char *
chosen_encoding(const Parse *parse)
{
  const xmlParserInputBuffer *buffer = parse->context->input->buf;

  return buffer != NULL && buffer->encoder != NULL ? buffer->encoder->name : NULL;
}

/* At least how many attributes the largest tag has, though it may not have ended. libxml2 keeps five pointers for
 * each, in an array that doubles. */
static int
count_attributes_so_far(const Parse *parse)
{
  return MAX(parse->context->maxatts / 10 - 1, parse->context->nsNr / 2);
}

static void
ignore_error_cb(void *data, ReportedError *reported)
{
}

static gboolean
run_parser(Parse *parse)
{
  xmlParserCtxt *context = parse->context;
  xmlStructuredErrorFunc handler = xmlStructuredError;
  void *handler_data = xmlStructuredErrorContext;

  context->_private = parse;
  parse->xml->names = context->dict;
  xmlDictReference(context->dict);
  /* A decoder reports to the thread's handler, which prints; the parser then fails too. */
  xmlSetStructuredErrorFunc(NULL, ignore_error_cb);
  xmlParseDocument(context);
  xmlSetStructuredErrorFunc(handler_data, handler);
  g_clear_pointer(&context->myDoc, xmlFreeDoc);
  return context->wellFormed;
}

G_GNUC_END_IGNORE_DEPRECATIONS

static void
set_error(Parse *parse, SeqError code, gsize offset, const char *cause)
{
  SeqSource *source = parse->xml->source;

  if (parse->error == NULL)
    seq_fail(&parse->error, code, "%s:%u: %s", source->label, seq_source_line_at(source, offset), cause);
}

static void
refuse(Parse *parse, SeqError code, const char *cause)
{
  set_error(parse, code, current_offset(parse), cause);
  xmlStopParser(parse->context);
}

static void
check_counts(Parse *parse, int attributes, gsize offset)
{
  if (attributes > ATTRIBUTES_AT_MOST)
    set_error(parse, SEQ_ERROR_LIMIT, offset, _("an element has more than the limit of 5,000 attributes"));
  else if (xmlDictSize(parse->xml->names) > NAMES_AT_MOST)
    set_error(parse, SEQ_ERROR_LIMIT, offset,
              _("its elements and attributes have more than the limit of 100,000 different names"));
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

  if (attributes > ATTRIBUTES_AT_MOST)
    check_counts(parse, attributes, tag_end);
  if (parse->error != NULL)
    return;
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

/* The DOCTYPE has ended, and no entity has been expanded yet. An external DTD is not read. */
static void
end_doctype_cb(void *context, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id)
{
  Parse *parse = parse_of(context);
  gssize budget = (gssize)SEQ_LIMIT_XML_VALUE_BYTES;

  if (parse->xml->entities != NULL && !entities_fit(parse->xml, parse->xml->source->text, 0, &budget))
    refuse(parse, SEQ_ERROR_LIMIT, _("its entities expand to more than the limit of 10 MB"));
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

  /* An entity that an external DTD may declare is a mere warning, but the value would lack it. */
  if (parse == NULL || (reported->level != XML_ERR_FATAL && reported->code != XML_WAR_UNDECLARED_ENTITY) ||
      parse->error != NULL || parse->encoding != NULL)
    return;
  label = parse->xml->source->label;
  cause = g_utf8_make_valid(reported->message != NULL ? reported->message : "", -1);
  cause[strcspn(cause, "\n")] = '\0';

  /* libxml2's codes for these differ between versions, and are shared with syntax errors. */
  if (strstr(cause, "too long") || strstr(cause, "too big") || strstr(cause, "Huge input") ||
      strstr(cause, "size limit"))
    set_error(parse, SEQ_ERROR_LIMIT, parse->feed->at, _("a value is longer than the limit of 10 MB"));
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

  if (parse->xml->names != NULL)
    check_counts(parse, count_attributes_so_far(parse), parse->feed->at);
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
    .externalSubset = end_doctype_cb,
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
  seq_xml_feed_init(&feed, source, seq_xml_find_start(source), shorten);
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

/* Damage is read again in full, since libxml2's messages count only the lines that it is fed. */
static SeqXml *
parse_source(SeqSource *source, char **out_encoding, GError **error)
{
  g_autoptr(GError) cause = NULL;
  SeqXml *xml = parse_once(source, TRUE, out_encoding, &cause);

  if (g_error_matches(cause, SEQ_ERROR, SEQ_ERROR_MALFORMED))
    return parse_once(source, FALSE, out_encoding, error);
  if (cause != NULL)
    g_propagate_error(error, g_steal_pointer(&cause));
  return xml;
}

SeqXml *
seq_xml_parse(const char *path, const char *label, GBytes *bytes, GError **error)
{
  g_autoptr(SeqSource) raw = seq_source_new(path, label, bytes, NULL, NULL);
  g_autofree char *encoding = seq_xml_declares_utf16(raw) ? g_strdup("UTF-8") : NULL;
  SeqXml *xml = encoding == NULL ? parse_source(raw, &encoding, error) : NULL;
  g_autoptr(SeqSource) converted = NULL;

  if (encoding == NULL)
    return xml;
  /* Splices need offsets in UTF-8 text, so another encoding is converted whole and read again. */
  converted = seq_source_new(path, label, bytes, encoding, error);
  return converted != NULL ? parse_source(converted, NULL, error) : NULL;
}
