#include "seqfile/csv/seq-csv-settings-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-number.h"

const char *
seq_csv_settings_get_label(const SeqCsvSettings *self, const char *key)
{
  g_autofree char *option = g_strconcat("--", key, NULL);

  if (seq_fields_is_filled(self->labels, key))
    return seq_fields_get(self->labels, key);
  return g_intern_string(option);
}

gboolean
seq_csv_settings_parse_number(const SeqCsvSettings *self, const SeqFields *fields, const char *key,
                              gint64 *value, GError **error)
{
  if (!seq_fields_is_filled(fields, key) || seq_number_parse(seq_fields_get(fields, key), value, error))
    return TRUE;
  g_prefix_error(error, "%s: ", seq_csv_settings_get_label(self, key));
  return FALSE;
}

static gboolean
parse_delimiter(SeqCsvSettings *self, const char *text, GError **error)
{
  if (text == NULL || *text == '\0')
    return TRUE;
  if (g_ascii_strcasecmp(text, "tab") == 0 || strcmp(text, "\\t") == 0)
    text = "\t";
  if (text[1] != '\0' || (guchar)*text > 0x7f || g_ascii_isalnum(*text) || strchr("\"\r\n -", *text) != NULL)
    return seq_fail(error, SEQ_ERROR_INVALID,
                    _("%s: “%s” cannot separate cells; give one character such as , ; | or the word tab"),
                    seq_csv_settings_get_label(self, SEQ_CSV_DELIMITER), text);
  self->delimiter = *text;
  return TRUE;
}

static gboolean
parse_encoding(SeqCsvSettings *self, const char *name, GError **error)
{
  static const char ascii[] = "1,\"\n";
  g_autofree char *encoded = g_convert(ascii, -1, name, "UTF-8", NULL, NULL, NULL);

  self->wide = g_regex_match_simple("^utf-?16(le|be)?$", name, G_REGEX_CASELESS, 0);
  if (self->wide)
    name = strpbrk(name, "bB") != NULL ? "UTF-16BE" : "UTF-16LE";
  else if (g_strcmp0(encoded, ascii) != 0)
    return seq_fail(
        error, SEQ_ERROR_INVALID,
        _("%s: “%s” is not an encoding that can be read; give one such as windows-1252 or UTF-16LE"),
        seq_csv_settings_get_label(self, SEQ_CSV_ENCODING), name);
  self->encoding = g_strdup(name);
  return TRUE;
}

static gboolean
parse_skip(SeqCsvSettings *self, const SeqFields *fields, GError **error)
{
  gint64 skip = 0;

  if (!seq_csv_settings_parse_number(self, fields, SEQ_CSV_SKIP, &skip, error))
    return FALSE;
  if (skip < 0)
    return seq_fail(error, SEQ_ERROR_INVALID, _("%s: a number of lines cannot be negative"),
                    seq_csv_settings_get_label(self, SEQ_CSV_SKIP));
  self->has_skip = seq_fields_is_filled(fields, SEQ_CSV_SKIP);
  self->skip = (guint64)skip;
  return TRUE;
}

SeqCsvSettings *
seq_csv_settings_new(const SeqFields *fields, const SeqFields *labels, GError **error)
{
  g_autoptr(SeqCsvSettings) self = g_new0(SeqCsvSettings, 1);

  self->labels = labels != NULL ? seq_fields_copy(labels) : seq_fields_new();
  if (fields == NULL)
    return g_steal_pointer(&self);
  self->no_header = seq_fields_is_filled(fields, SEQ_CSV_NO_HEADER);
  self->no_quotes = seq_fields_is_filled(fields, SEQ_CSV_NO_QUOTES);
  if (!parse_delimiter(self, seq_fields_get(fields, SEQ_CSV_DELIMITER), error) ||
      !parse_skip(self, fields, error) ||
      (seq_fields_is_filled(fields, SEQ_CSV_ENCODING) &&
       !parse_encoding(self, seq_fields_get(fields, SEQ_CSV_ENCODING), error)))
    return NULL;
  return g_steal_pointer(&self);
}

void
seq_csv_settings_free(SeqCsvSettings *self)
{
  g_free(self->encoding);
  seq_fields_free(self->labels);
  g_free(self);
}
