/* An XML file as a table of elements with their byte ranges. libxml2 checks the syntax; values are
 * decoded from the source only when asked for. Immutable and thread-safe. */
#pragma once

#include "seqfile/base/seq-source-private.h"

#define SEQ_CDATA_OPEN "<![CDATA["
#define SEQ_CDATA_CLOSE "]]>"

typedef struct _SeqXml SeqXml;

/* Elements lie in one array in document order: an element's descendants follow it directly. */
typedef struct {
  const char *name;
  guint32 start;           /* the "<" */
  guint32 content_start;   /* past the start tag */
  guint32 content_end;     /* the end tag's "<"; for <a/>, both of these equal `end` */
  guint32 end;             /* past the element */
  guint32 parent_distance; /* 0 for the root */
  guint32 descendants;
} SeqElement;

typedef struct {
  gsize lead; /* the white space before the name */
  gsize name_start;
  gsize name_end;
  gsize value_start; /* between the quotes */
  gsize value_end;
} SeqAttribute;

SeqXml *seq_xml_parse(const char *path, const char *label, GBytes *bytes, GError **error);
void seq_xml_free(SeqXml *self);
SeqSource *seq_xml_get_source(const SeqXml *self);
const SeqElement *seq_xml_get_root(const SeqXml *self);

/* Says if the file is not saved in the encoding that it declares; else NULL. Java's parser then garbles what is
 * not ASCII or, as `out_refused` (nullable) tells, refuses the file. */
char *seq_xml_describe_mislabel(const SeqXml *self, gboolean *out_refused);

/* The replacement text of an entity from the file's own DTD, or NULL. */
const char *seq_xml_lookup_entity(const SeqXml *self, const char *name, gsize length);

/* These take NULL for an element, and then give NULL. A NULL `name` matches any. */
gboolean seq_element_is(const SeqElement *element, const char *name);
const SeqElement *seq_element_parent(const SeqElement *element);
const SeqElement *seq_element_child(const SeqElement *element, const char *name);
const SeqElement *seq_element_next(const SeqElement *element, const char *name);
/* How many of that name lie anywhere inside; `element` may be NULL. */
gsize seq_element_count(const SeqElement *element, const char *name);

/* Steps through the attributes, from a zeroed SeqAttribute. */
gboolean seq_xml_next_attribute(const SeqXml *self, const SeqElement *element, SeqAttribute *attribute);
gboolean seq_xml_find_attribute(const SeqXml *self, const SeqElement *element, const char *name,
                                SeqAttribute *out_attribute);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqXml, seq_xml_free)
