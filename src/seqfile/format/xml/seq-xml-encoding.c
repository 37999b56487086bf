/* A text editor saves in the encoding that it is told, and leaves the XML declaration as it was. Java's parser,
 * which all three tools use, goes by the declaration. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/format/xml/seq-xml-table-private.h"

#define DECLARATION_BYTES 200

static const char *
get_bytes(const SeqSource *source)
{
  return source->length > 0 ? g_bytes_get_data(source->bytes, NULL) : "";
}

gsize
seq_xml_find_start(const SeqSource *source)
{
  gsize mark = seq_bom_length(source->text);

  return mark == 0 && seq_bom_length(get_bytes(source)) > 0 ? strcspn(source->text, "<") : mark;
}

static char *
dup_declared(const SeqSource *source)
{
  g_autofree char *head = g_strndup(source->text + seq_xml_find_start(source), DECLARATION_BYTES);
  const char *key =
      g_str_has_prefix(head, "<?xml") ? g_strstr_len(head, (gssize)strcspn(head, ">"), "encoding") : NULL;
  const char *quote = key != NULL ? strpbrk(key, "\"'") : NULL;

  return quote != NULL
             ? g_strndup(quote + 1, strspn(quote + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_."))
             : NULL;
}

static gboolean
is_utf16(const char *encoding)
{
  return encoding != NULL && g_ascii_strncasecmp(encoding, "UTF-16", strlen("UTF-16")) == 0;
}

gboolean
seq_xml_declares_utf16(const SeqSource *source)
{
  g_autofree char *declared = dup_declared(source);

  return is_utf16(declared);
}

char *
seq_xml_describe_mislabel(const SeqXml *self, gboolean *out_refused)
{
  const SeqSource *source = self->source;
  g_autofree char *declared = source->encoding != NULL ? dup_declared(source) : NULL;
  const char *bytes = get_bytes(source) + seq_bom_length(get_bytes(source));
  gboolean refused = declared != NULL && is_utf16(declared) != is_utf16(source->encoding);

  if (out_refused != NULL)
    *out_refused = refused;
  if (refused)
    return g_strdup_printf(
        _("%s:1: it is saved as %s but declares %s, so its own tool refuses it; make the two agree"),
        source->label, source->encoding, declared);
  if (declared == NULL || is_utf16(declared) || g_str_is_ascii(bytes) || !g_utf8_validate(bytes, -1, NULL))
    return NULL;
  return g_strdup_printf(_("%s:1: it is saved as UTF-8 but declares %s, so its own tool garbles letters with "
                           "accents; declare UTF-8"),
                         source->label, declared);
}
