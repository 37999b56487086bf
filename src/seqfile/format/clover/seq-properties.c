#include "seqfile/format/clover/seq-properties-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/format/clover/seq-clover-text-private.h"
#include "seqfile/format/seq-key-file-private.h"

#define BLANKS " \t\f"

#define SHOWN_BYTES 200

/* The byte order mark of UTF-8, read as ISO-8859-1. */
#define MISREAD_BOM "\u00ef\u00bb\u00bf"

const SeqParser seq_properties_parser = {
  SEQ_LIMIT_SMALL_FILE_BYTES,
  (gpointer(*)(const char *, const char *, GBytes *, GError **))seq_properties_parse,
  (GDestroyNotify)seq_properties_free,
};

typedef struct {
  const char *text;
  gsize length;
  gsize at;
  gboolean is_utf8; /* the file, although it is not read so */
  GStringChunk *texts;
  GString *scratch;
  SeqPropertyFlaw flaw; /* of the last text */
} Reader;

static gboolean
at_line_end(const Reader *reader)
{
  return reader->at >= reader->length || reader->text[reader->at] == '\n' || reader->text[reader->at] == '\r';
}

static void
pass_line_end(Reader *reader)
{
  if (reader->at < reader->length)
    reader->at += reader->text[reader->at] == '\r' && reader->text[reader->at + 1] == '\n' ? 2 : 1;
}

/* Passes a backslash that ends the line, and the blanks that begin the next. */
static gboolean
pass_continuation(Reader *reader)
{
  Reader next = { reader->text, reader->length, reader->at + 1 };

  if (reader->text[reader->at] != '\\' || !at_line_end(&next))
    return FALSE;
  pass_line_end(&next);
  reader->at = next.at + strspn(next.text + next.at, BLANKS);
  return TRUE;
}

static void
pass_blanks(Reader *reader)
{
  do
    reader->at += strspn(reader->text + reader->at, BLANKS);
  while (pass_continuation(reader));
}

/* Reads up to the end of the logical line, or an unescaped one of `stops`. NULL for a malformed \u. */
static char *
read_text(Reader *reader, const char *stops)
{
  GString *out = g_string_truncate(reader->scratch, 0);

  reader->flaw = SEQ_PROPERTY_SOUND;
  while (!at_line_end(reader)) {
    const char *at = reader->text + reader->at;
    const char *control = at[0] == '\\' && at[1] != '\0' ? strchr("t\tn\nr\rf\f", at[1]) : NULL;
    gunichar character = 0;
    gsize length;

    if (pass_continuation(reader))
      continue;
    if (*at != '\0' && strchr(stops, *at) != NULL)
      break;
    if (at[0] == '\\' && at[1] == 'u') {
      if ((length = seq_clover_read_unicode_escape(at, &character)) == 0)
        return NULL;
    } else if (control != NULL && g_ascii_isalpha(*control)) {
      character = (gunichar)control[1];
      length = 2;
    } else {
      const char *literal = at + (*at == '\\');

      character = g_utf8_get_char(literal);
      length = (gsize)(g_utf8_next_char(literal) - at);
      if (character >= 0x80 && reader->is_utf8)
        reader->flaw = SEQ_PROPERTY_IN_UTF8;
      else if (literal != at && (g_unichar_isalnum(character) || character == '$'))
        reader->flaw = SEQ_PROPERTY_LOSES_BACKSLASH;
    }
    g_string_append_unichar(out, character != 0 ? character : 0xfffd);
    reader->at += length;
  }
  return g_string_chunk_insert_len(reader->texts, out->str, (gssize)out->len);
}

static gboolean
read_entry(Reader *reader, SeqProperty *entry)
{
  if ((entry->key = read_text(reader, "=:" BLANKS)) == NULL)
    return FALSE;
  pass_blanks(reader);
  if (reader->text[reader->at] == '=' || reader->text[reader->at] == ':') {
    reader->at++;
    pass_blanks(reader);
  }
  entry->value_start = reader->at;
  if ((entry->value = read_text(reader, "")) == NULL)
    return FALSE;
  entry->flaw = reader->flaw;
  entry->value_end = reader->at;
  pass_line_end(reader);
  entry->end = reader->at;
  return TRUE;
}

static gboolean
read_entries(SeqProperties *self, GError **error)
{
  SeqSource *source = self->source;
  gsize size = 0;
  const char *bytes = source->bytes != NULL ? g_bytes_get_data(source->bytes, &size) : NULL;
  g_autoptr(GString) scratch = g_string_new(NULL);
  Reader reader = { source->text, source->length, .texts = self->texts, .scratch = scratch };

  reader.is_utf8 = size < source->length && g_utf8_validate_len(bytes, size, NULL);
  while (reader.at < reader.length) {
    SeqProperty entry = { .start = reader.at };

    reader.at += strspn(reader.text + reader.at, BLANKS);
    if (at_line_end(&reader) || reader.text[reader.at] == '#' || reader.text[reader.at] == '!') {
      while (!at_line_end(&reader))
        reader.at++;
      pass_line_end(&reader);
    } else if (self->entries->len == SEQ_SETTINGS_AT_MOST) {
      return seq_fail_too_many_settings(source->label, error);
    } else if (read_entry(&reader, &entry)) {
      g_array_append_val(self->entries, entry);
    } else {
      return seq_fail(
          error, SEQ_ERROR_MALFORMED,
          _("%s:%u: “\\u” needs four hexadecimal digits; write “/” in a path, or double the backslash"),
          source->label, seq_source_line_at(source, reader.at));
    }
  }
  return TRUE;
}

/* What a text editor did to the file. */
static char *
describe_damage(const SeqProperties *self)
{
  const SeqSource *source = self->source;
  const char *first;

  if (strlen(source->text) < source->length)
    return g_strdup_printf(_("the engine cannot read %s, which looks like UTF-16; save it as ISO-8859-1"),
                           source->label);
  if (strncmp(source->text, MISREAD_BOM, strlen(MISREAD_BOM)) != 0)
    return NULL;
  first = source->text + strlen(MISREAD_BOM);
  first += strspn(first, BLANKS);
  if ((!g_ascii_isalpha(*first) && *first != '_') ||
      seq_properties_get(self, g_array_index(self->entries, SeqProperty, 0).key + strlen(MISREAD_BOM)) !=
          NULL)
    return NULL;
  return g_strdup_printf(
      _("the engine loses the first line of %s to a byte order mark; save the file without one"),
      source->label);
}

SeqProperties *
seq_properties_parse(const char *path, const char *label, GBytes *bytes, GError **error)
{
  SeqSource *source = seq_source_new(path, label, bytes, "ISO-8859-1", error);
  g_autoptr(SeqProperties) self = NULL;

  if (source == NULL)
    return NULL;
  self = g_new(SeqProperties, 1);
  *self =
      (SeqProperties){ source, g_array_new(FALSE, FALSE, sizeof(SeqProperty)),
                       g_hash_table_new(g_str_hash, g_str_equal), g_string_chunk_new(source->length + 2) };
  if (!read_entries(self, error))
    return NULL;
  for (guint i = 0; i < self->entries->len; i++) {
    SeqProperty *entry = &g_array_index(self->entries, SeqProperty, i);

    g_hash_table_insert(self->by_key, entry->key, entry);
  }
  self->damage = describe_damage(self);
  return g_steal_pointer(&self);
}

void
seq_properties_free(SeqProperties *self)
{
  g_hash_table_unref(self->by_key);
  g_array_unref(self->entries);
  g_string_chunk_free(self->texts);
  g_free(self->damage);
  seq_source_unref(self->source);
  g_free(self);
}

const char *
seq_properties_get(const SeqProperties *self, const char *key)
{
  const SeqProperty *entry = g_hash_table_lookup(self->by_key, key);

  return entry != NULL ? entry->value : NULL;
}

char *
seq_properties_describe_flaw(const SeqProperties *self, const SeqProperty *entry)
{
  g_autofree char *shown = NULL;

  if (entry->flaw == SEQ_PROPERTY_SOUND)
    return NULL;
  shown = g_utf8_make_valid(entry->value, (gssize)strnlen(entry->value, SHOWN_BYTES));
  if (entry->flaw == SEQ_PROPERTY_IN_UTF8)
    return g_strdup_printf(_("%s is saved as UTF-8, so the engine reads its %s as “%s”; set that again"),
                           self->source->label, entry->key, shown);
  return g_strdup_printf(_("the engine drops a single backslash in %s, and reads its %s as “%s”; write “/”"),
                         self->source->label, entry->key, shown);
}

/* Pure ASCII, so that the file survives any editor's idea of its encoding. */
static void
append_escaped(GString *out, const char *value)
{
  glong count = 0;
  g_autofree gunichar2 *units = g_utf8_to_utf16(value, -1, NULL, &count, NULL);

  for (glong i = 0; i < count; i++) {
    if (units[i] < ' ' || units[i] > '~')
      g_string_append_printf(out, "\\u%04X", units[i]);
    else if (units[i] == '\\' || (i == 0 && strchr(" =:", units[i]) != NULL))
      g_string_append_printf(out, "\\%c", units[i]);
    else
      g_string_append_c(out, (char)units[i]);
  }
}

static void
remove_key(const SeqProperties *self, const char *key, SeqEdits *edits)
{
  for (guint i = 0; i < self->entries->len; i++) {
    const SeqProperty *entry = &g_array_index(self->entries, SeqProperty, i);

    if (strcmp(entry->key, key) == 0)
      seq_edits_splice(edits, self->source, entry->start, entry->end, "");
  }
}

static void
replace_value(const SeqProperties *self, const SeqProperty *entry, const char *value, SeqEdits *edits)
{
  /* A key that stands alone, perhaps before a backslash, has no place for a value. */
  gboolean is_bare =
      *entry->value == '\0' && strchr("=:", self->source->text[entry->value_start - 1]) == NULL;
  g_autoptr(GString) text = g_string_new(NULL);

  if (is_bare)
    g_string_printf(text, "%s=", entry->key);
  append_escaped(text, value);
  seq_edits_splice(edits, self->source, is_bare ? entry->start : entry->value_start, entry->value_end,
                   text->str);
}

static void
add_lines(const SeqProperties *self, GString *lines, const char *newline, SeqEdits *edits)
{
  SeqSource *source = self->source;
  const SeqProperty *last =
      self->entries->len > 0 ? &g_array_index(self->entries, SeqProperty, self->entries->len - 1) : NULL;
  gsize place = source->length;

  /* A last entry without a line end, or with a trailing backslash, would swallow what follows it. */
  if (last != NULL && last->value_end == source->length)
    place = last->start;
  else if (place > 0 && source->text[place - 1] != '\n' && source->text[place - 1] != '\r')
    g_string_prepend(lines, newline);
  seq_edits_splice(edits, source, place, place, lines->str);
}

void
seq_properties_update(const SeqProperties *self, const SeqFields *changes, SeqEdits *edits)
{
  const char *newline = seq_source_newline_at(self->source, 0);
  g_autoptr(GString) added = g_string_new(NULL);

  for (guint i = 0; i < seq_fields_get_count(changes); i++) {
    const char *key = seq_fields_get_key(changes, i);
    const char *value = seq_fields_get(changes, key);
    const SeqProperty *entry = g_hash_table_lookup(self->by_key, key);

    if (*value == '\0') {
      remove_key(self, key, edits);
    } else if (entry == NULL) {
      g_string_append_printf(added, "%s=", key);
      append_escaped(added, value);
      g_string_append(added, newline);
    } else if (strcmp(entry->value, value) != 0) {
      replace_value(self, entry, value, edits);
    }
  }
  if (added->len > 0)
    add_lines(self, added, newline, edits);
}
