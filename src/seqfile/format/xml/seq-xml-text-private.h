/* The values in an XML file as a parser reads them: references resolved, CDATA opened, line ends and an
 * attribute's white space normalized. */
#pragma once

#include "seqfile/format/xml/seq-xml-private.h"

/* NULL when the element (which may be NULL) or the attribute is absent. */
char *seq_xml_dup_attribute(const SeqXml *xml, const SeqElement *element, const char *name);
char *seq_xml_dup_value(const SeqXml *xml, const SeqAttribute *attribute);
char *seq_xml_dup_text(const SeqXml *xml, const SeqElement *element);

/* The text where it stands in the source, with no NUL after it; NULL if it needs decoding. */
const char *seq_xml_peek_text(const SeqXml *xml, const SeqElement *element, gsize *out_length);

/* A value together with the way back to the source, for code that is searched and edited in place. */
typedef struct {
  GString *text;
  GArray *pieces; /* private */
  char quote;     /* an attribute's quote; 0 for an element's content */
} SeqXmlText;

SeqXmlText *seq_xml_text_of_attribute(const SeqXml *xml, const SeqAttribute *attribute);
SeqXmlText *seq_xml_text_of_content(const SeqXml *xml, const SeqElement *element);
void seq_xml_text_free(SeqXmlText *self);

/* The source offset of the byte at `offset`; inside a reference, that of the reference. */
gsize seq_xml_text_locate(const SeqXmlText *self, gsize offset);

/* The source range of text[start, end). FALSE if it cuts a reference, or crosses a CDATA border. */
gboolean seq_xml_text_locate_range(const SeqXmlText *self, gsize start, gsize end, gsize *out_start,
                                   gsize *out_end, gboolean *out_in_cdata);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqXmlText, seq_xml_text_free)
