/* Splices for XML that follow the file's habits: its quotes, line ends, indentation and encoding.
 * Values are plain text and get escaped. `markup` is written as it is, but for "\n". */
#pragma once

#include "seqfile/base/seq-edits-private.h"
#include "seqfile/format/xml/seq-xml-text-private.h"

/* Whether XML can hold the text at all: valid UTF-8 without most control characters. */
gboolean seq_xml_can_hold(const char *text);

/* Escapes for an attribute between `quote`s, or for content when `quote` is 0. */
char *seq_xml_escape(const SeqXml *xml, const char *text, char quote);

/* The text as CDATA, split where it holds "]]>" or a character that the encoding lacks. */
char *seq_xml_make_cdata(const SeqXml *xml, const char *text);

/* The quote that the element's attributes use. */
char seq_xml_quote_of(const SeqXml *xml, const SeqElement *element);

/* A start tag without its end, quoted as `model` is. `pairs` are names and values, up to a NULL name; a NULL value is left out. */
GString *seq_xml_open_tag(const SeqXml *xml, const char *name, const SeqElement *model,
                          const char *const *pairs);

/* Sets, adds or (for a NULL value) removes an attribute. A new one keeps alphabetical attributes in
 * order, provided that the calls for one element come in that order. */
void seq_xml_set_attribute(const SeqXml *xml, const SeqElement *element, const char *name, const char *value,
                           SeqEdits *edits);

/* Replaces an element's content, as CDATA if it was CDATA. */
void seq_xml_set_text(const SeqXml *xml, const SeqElement *element, const char *text, SeqEdits *edits);

/* Replaces value[start, end). FALSE where seq_xml_text_locate_range() is. */
gboolean seq_xml_replace_in_text(const SeqXml *xml, const SeqXmlText *value, gsize start, gsize end,
                                 const char *text, SeqEdits *edits);

/* The white space that begins the element's line; NULL if something else precedes it there. */
char *seq_xml_dup_indent(const SeqXml *xml, const SeqElement *element);

/* These put markup on a line of its own, indented as the sibling is, unless the sibling has no such line. */
void seq_xml_insert_after(const SeqXml *xml, const SeqElement *sibling, const char *markup, SeqEdits *edits);
void seq_xml_insert_before(const SeqXml *xml, const SeqElement *sibling, const char *markup, SeqEdits *edits);

/* Adds a last child. On a childless element, call it once, with all the children. */
void seq_xml_append_child(const SeqXml *xml, const SeqElement *parent, const char *markup, SeqEdits *edits);

void seq_xml_replace(const SeqXml *xml, const SeqElement *element, const char *markup, SeqEdits *edits);

/* Removes the element, and its line if it has one to itself: the exact inverse of an insertion. */
void seq_xml_remove(const SeqXml *xml, const SeqElement *element, SeqEdits *edits);
