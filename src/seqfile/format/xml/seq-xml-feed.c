#include "seqfile/format/xml/seq-xml-feed-private.h"

#include <string.h>

#include "seqfile/base/seq-limits-private.h"
#include "seqfile/format/xml/seq-xml-private.h"

/* From this offset in what was fed, the source continues at that one. */
typedef struct {
  gsize fed;
  gsize source;
} Gap;

typedef signed char Block __attribute__((vector_size(16)));

static gboolean
is_plain_ascii(const char *at, const char *end)
{
  Block odd = { 0 };
  guint64 halves[2];

  for (Block block; end - at >= (gssize)sizeof block; at += sizeof block) {
    memcpy(&block, at, sizeof block);
    odd |= (block < ' ') & (block != '\n') & (block != '\t') & (block != '\r');
  }
  for (; at < end; at++)
    odd[0] |= (signed char)((signed char)*at < ' ' && *at != '\n' && *at != '\t' && *at != '\r');
  memcpy(halves, &odd, sizeof halves);
  return (halves[0] | halves[1]) == 0;
}

/* The "<!" or "<?" that comes next. Outside those constructs, no other "<" matters. */
static const char *
find_construct(const char *at, const char *end)
{
  while ((at = memchr(at, '<', (gsize)(end - at))) != NULL && at[1] != '!' && at[1] != '?')
    at++;
  return at;
}

static const char *
find_end(const char *at, const char *end, const char *mark)
{
  gsize length = strlen(mark);

  for (at += length - 1; at < end && (at = memchr(at, '>', (gsize)(end - at))) != NULL; at++) {
    if (memcmp(at + 1 - length, mark, length) == 0)
      return at + 1 - length;
  }
  return NULL;
}

/* Whatever is not understood here, such as a DOCTYPE, ends the shortening. */
static void
find_gap(SeqXmlFeed *self, const char *at)
{
  const char *text = self->source->text;
  const char *end = text + self->source->length;

  self->gap_start = self->gap_end = self->source->length;
  while (at != NULL && (at = find_construct(at, end)) != NULL) {
    const char *inside = at + strlen(SEQ_CDATA_OPEN);

    if (at[1] == '?') {
      at = find_end(at + 2, end, "?>");
    } else if (strncmp(at, "<!--", 4) == 0) {
      at = find_end(at + 4, end, "-->");
    } else if (strncmp(at, SEQ_CDATA_OPEN, strlen(SEQ_CDATA_OPEN)) != 0) {
      return;
    } else if ((at = find_end(inside, end, SEQ_CDATA_CLOSE)) != NULL &&
               (gsize)(at - inside) < SEQ_LIMIT_XML_VALUE_BYTES && is_plain_ascii(inside, at)) {
      self->gap_start = (gsize)(inside - text);
      self->gap_end = (gsize)(at - text);
      return;
    }
  }
}

void
seq_xml_feed_init(SeqXmlFeed *self, const SeqSource *source, gsize start, gboolean shorten)
{
  Gap first = { 0, start };

  *self = (SeqXmlFeed){ source,         start, source->length,
                        source->length, 0,     g_array_new(FALSE, FALSE, sizeof(Gap)) };
  g_array_append_val(self->gaps, first);
  if (shorten)
    find_gap(self, source->text + start);
}

void
seq_xml_feed_clear(SeqXmlFeed *self)
{
  g_clear_pointer(&self->gaps, g_array_unref);
}

gsize
seq_xml_feed_read(SeqXmlFeed *self, char *buffer, gsize size)
{
  gsize filled = 0;

  while (filled < size && self->at < self->source->length) {
    gsize count = MIN(size - filled, self->gap_start - self->at);

    memcpy(buffer + filled, self->source->text + self->at, count);
    filled += count;
    self->at += count;
    if (self->at == self->gap_start && self->at < self->source->length) {
      Gap gap = { self->fed + filled, self->gap_end };

      g_array_append_val(self->gaps, gap);
      self->at = self->gap_end;
      find_gap(self, self->source->text + self->at);
    }
  }
  self->fed += filled;
  return filled;
}

gsize
seq_xml_feed_locate(SeqXmlFeed *self, gsize fed_offset)
{
  const Gap *gaps = &g_array_index(self->gaps, Gap, 0);

  while (self->gaps_behind + 1 < self->gaps->len && gaps[self->gaps_behind + 1].fed <= fed_offset)
    self->gaps_behind++;
  return MIN(gaps[self->gaps_behind].source + fed_offset - gaps[self->gaps_behind].fed, self->source->length);
}
