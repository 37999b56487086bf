#include "seqfile/base/seq-source-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-memory-private.h"

/* The end of a longer line is looked up, since searching would take long for each of many splices in it. */
#define USUAL_LINE_BYTES 1024

typedef struct {
  SeqSource source;
  char *converted;
  GArray *line_starts; /* guint32 */
} Source;

gsize
seq_bom_length(const char *text)
{
  /* Newer GLib's g_str_has_prefix() reads on to a NUL, which a buffer of rows lacks. */
  return strncmp(text, SEQ_UTF8_BOM, strlen(SEQ_UTF8_BOM)) == 0 ? strlen(SEQ_UTF8_BOM) : 0;
}

SeqSource *
seq_source_new(const char *path, const char *label, GBytes *bytes, const char *encoding, GError **error)
{
  Source *self = g_atomic_rc_box_new0(Source);
  g_autoptr(SeqSource) source = &self->source;
  g_autoptr(GError) cause = NULL;

  source->path = g_strdup(path);
  source->label = g_strdup(label);
  source->encoding = g_strdup(encoding);
  source->bytes = bytes != NULL ? g_bytes_ref(bytes) : NULL;
  source->text = "";
  if (bytes != NULL && g_bytes_get_size(bytes) > 0)
    source->text = g_bytes_get_data(bytes, &source->length);
  if (encoding == NULL)
    return g_steal_pointer(&source);

  if (!seq_memory_check(2 * source->length, label, error))
    return NULL;
  self->converted =
      g_convert(source->text, (gssize)source->length, "UTF-8", encoding, NULL, &source->length, &cause);
  if (self->converted == NULL) {
    seq_fail(error, SEQ_ERROR_MALFORMED, _("%s cannot be read as %s: %s"), label, encoding, cause->message);
    return NULL;
  }
  source->text = self->converted;
  return g_steal_pointer(&source);
}

SeqSource *
seq_source_ref(SeqSource *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
clear_source(gpointer data)
{
  Source *self = data;

  g_free(self->source.path);
  g_free(self->source.label);
  g_free(self->source.encoding);
  g_clear_pointer(&self->source.bytes, g_bytes_unref);
  g_free(self->converted);
  g_clear_pointer(&self->line_starts, g_array_unref);
}

void
seq_source_unref(SeqSource *self)
{
  g_atomic_rc_box_release_full(self, clear_source);
}

static GArray *
find_line_starts(const SeqSource *self)
{
  GArray *starts = g_array_new(FALSE, FALSE, sizeof(guint32));
  const char *end = self->text + self->length;
  int line_end = memchr(self->text, '\n', self->length) != NULL ? '\n' : '\r';

  for (const char *at = self->text; (at = memchr(at, line_end, (gsize)(end - at))) != NULL;) {
    guint32 start = (guint32)(++at - self->text);

    g_array_append_val(starts, start);
  }
  return starts;
}

static const GArray *
get_line_starts(SeqSource *self)
{
  GArray **starts = &((Source *)self)->line_starts;

  if (g_once_init_enter(starts))
    g_once_init_leave(starts, find_line_starts(self));
  return *starts;
}

guint
seq_source_line_at(SeqSource *self, gsize offset)
{
  const GArray *starts;
  guint low = 0;

  if (offset == 0)
    return 1;
  starts = get_line_starts(self);
  for (guint high = starts->len; low < high;) {
    guint middle = (low + high) / 2;

    if (g_array_index(starts, guint32, middle) <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low + 1;
}

const char *
seq_source_newline_at(const SeqSource *self, gsize offset)
{
  const char *feed = memchr(self->text + offset, '\n', MIN(self->length - offset, USUAL_LINE_BYTES));

  if (feed == NULL) {
    const GArray *starts = get_line_starts((SeqSource *)self);
    guint line = seq_source_line_at((SeqSource *)self, offset);

    if (starts->len == 0)
      return "\n";
    feed = self->text + g_array_index(starts, guint32, MIN(line, starts->len) - 1) - 1;
  }
  if (*feed == '\r')
    return "\r";
  return feed > self->text && feed[-1] == '\r' ? "\r\n" : "\n";
}

gboolean
seq_source_can_encode(const SeqSource *self, gunichar character)
{
  g_autofree char *encoded = NULL;
  g_autofree char *decoded = NULL;
  char text[7] = "";
  gsize size;

  /* Some Japanese encodings have other characters in the places of these two. */
  if (self->encoding == NULL || (character < 0x80 && character != '\\' && character != '~'))
    return TRUE;
  encoded = g_convert(text, g_unichar_to_utf8(character, text), self->encoding, "UTF-8", NULL, &size, NULL);
  decoded =
      encoded != NULL ? g_convert(encoded, (gssize)size, "UTF-8", self->encoding, NULL, NULL, NULL) : NULL;
  return g_strcmp0(decoded, text) == 0;
}
