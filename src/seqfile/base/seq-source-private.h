/* A file's content at one moment: its bytes, and the same as UTF-8 text. All offsets in the library
 * count bytes of that text. Immutable and thread-safe. */
#pragma once

#include "seqfile/base/seq-api.h"

#define SEQ_UTF8_BOM "\xEF\xBB\xBF"

/* How many bytes a byte order mark takes at the start of UTF-8 text: 3 or 0. */
gsize seq_bom_length(const char *text);

typedef struct {
  char *path;       /* absolute */
  char *label;      /* for messages: relative to the project when inside it */
  GBytes *bytes;    /* NULL for a file that does not exist yet */
  char *encoding;   /* an iconv name; NULL takes the bytes as they are */
  const char *text; /* ends in NUL; a BOM stays in it */
  gsize length;
} SeqSource;

/* `bytes` must be followed by a NUL, as those of seq_file_read() are. */
SeqSource *seq_source_new(const char *path, const char *label, GBytes *bytes, const char *encoding,
                          GError **error);
SeqSource *seq_source_ref(SeqSource *self);
void seq_source_unref(SeqSource *self);

/* Lines count from 1. The first call builds a table, so later ones are quick. */
guint seq_source_line_at(SeqSource *self, gsize offset);

/* The line end that the file uses around `offset`: "\n", "\r\n" or "\r". */
const char *seq_source_newline_at(const SeqSource *self, gsize offset);

gboolean seq_source_can_encode(const SeqSource *self, gunichar character);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqSource, seq_source_unref)
