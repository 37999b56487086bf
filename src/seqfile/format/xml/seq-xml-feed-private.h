/* Hands a source to libxml2 in pieces, which it reads faster than one large buffer.
 *
 * Most of a graph is code in CDATA sections, which libxml2 copies a character at a time. So the feed can
 * leave out the inside of each section that is plainly valid. */
#pragma once

#include "seqfile/base/seq-source-private.h"

typedef struct {
  const SeqSource *source;
  gsize at;        /* the next byte to hand over */
  gsize gap_start; /* of the next stretch to leave out; the source's length if there is none */
  gsize gap_end;
  gsize fed;
  GArray *gaps;      /* those that were left out */
  guint gaps_behind; /* how many of them the last located offset lay behind */
} SeqXmlFeed;

void seq_xml_feed_init(SeqXmlFeed *self, const SeqSource *source, gsize start, gboolean shorten);
void seq_xml_feed_clear(SeqXmlFeed *self);
gsize seq_xml_feed_read(SeqXmlFeed *self, char *buffer, gsize size);

/* The source offset of an offset in what was fed. Offsets must be asked for in rising order. */
gsize seq_xml_feed_locate(SeqXmlFeed *self, gsize fed_offset);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SeqXmlFeed, seq_xml_feed_clear)
