/* What the parser hands to the rest of this folder. */
#pragma once

#include <libxml/parser.h>

#include "seqfile/format/xml/seq-xml-private.h"

struct _SeqXml {
  SeqSource *source;
  SeqElement *elements;
  xmlDict *names;
  GHashTable *entities; /* name to replacement text; NULL when there are none */
};

/* Where the XML begins: past a byte order mark, in whatever encoding that was read. */
gsize seq_xml_find_start(const SeqSource *source);
gboolean seq_xml_declares_utf16(const SeqSource *source);
