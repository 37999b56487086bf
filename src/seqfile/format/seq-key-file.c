#include "seqfile/format/seq-key-file-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"

#define UTF8_BOM "\xef\xbb\xbf"

typedef struct {
  gsize start;
  gsize text_end; /* before the line end */
  gsize end;
} Line;

static gsize
body_start(const SeqSource *source)
{
  return g_str_has_prefix(source->text, UTF8_BOM) ? strlen(UTF8_BOM) : 0;
}

SeqKeyFile *
seq_key_file_parse(const char *path, const char *label, GBytes *bytes, GError **error)
{
  g_autoptr(SeqKeyFile) self = g_new(SeqKeyFile, 1);
  g_autoptr(GError) cause = NULL;
  gsize start;

  self->source = seq_source_new(path, label, bytes, NULL, NULL);
  self->values = g_key_file_new();
  start = body_start(self->source);
  if (!g_utf8_validate_len(self->source->text, self->source->length, NULL)) {
    seq_fail(error, SEQ_ERROR_MALFORMED, _("%s is not UTF-8 text; save it as UTF-8"), label);
    return NULL;
  }
  if (strcmp(seq_source_newline_at(self->source, 0), "\r") == 0) {
    seq_fail(error, SEQ_ERROR_MALFORMED, _("%s ends its lines with CR alone; save it with LF or CRLF"),
             label);
    return NULL;
  }
  if (!g_key_file_load_from_data(self->values, self->source->text + start, self->source->length - start,
                                 G_KEY_FILE_NONE, &cause)) {
    seq_fail(error, SEQ_ERROR_MALFORMED, "%s: %s", label, cause->message);
    return NULL;
  }
  return g_steal_pointer(&self);
}

void
seq_key_file_free(SeqKeyFile *self)
{
  seq_source_unref(self->source);
  g_key_file_unref(self->values);
  g_free(self);
}

/* A value without them, such as a Windows path typed with single backslashes, is taken as it stands. */
static gboolean
has_valid_escapes(const char *value)
{
  for (const char *at = value; (at = strchr(at, '\\')) != NULL; at += 2) {
    if (at[1] == '\0' || strchr("sntr\\", at[1]) == NULL)
      return FALSE;
  }
  return TRUE;
}

SeqFields *
seq_key_file_dup_group(const SeqKeyFile *self, const char *group)
{
  g_auto(GStrv) keys = g_key_file_get_keys(self->values, group, NULL, NULL);
  SeqFields *fields = seq_fields_new();

  for (guint i = 0; keys != NULL && keys[i] != NULL; i++) {
    g_autofree char *raw = g_key_file_get_value(self->values, group, keys[i], NULL);
    g_autofree char *value =
        has_valid_escapes(raw) ? g_key_file_get_string(self->values, group, keys[i], NULL) : g_strdup(raw);

    seq_fields_set(fields, keys[i], g_strstrip(value));
  }
  return fields;
}

static gboolean
next_line(const SeqSource *source, Line *line)
{
  line->start = line->end > 0 ? line->end : body_start(source);
  line->end = line->start + strcspn(source->text + line->start, "\n");
  line->text_end = line->end > line->start && source->text[line->end - 1] == '\r' ? line->end - 1 : line->end;
  line->end += line->end < source->length;
  return line->start < source->length;
}

static const char *
line_text(const SeqSource *source, const Line *line)
{
  return source->text + line->start + strspn(source->text + line->start, " \t");
}

/* Steps through the lines of a group, which may stand in several places; headers are included. */
static gboolean
next_line_of(const SeqKeyFile *self, const char *group, Line *line, gboolean *inside)
{
  while (next_line(self->source, line)) {
    const char *text = line_text(self->source, line);

    if (*text == '[')
      *inside = g_str_has_prefix(text + 1, group) && text[1 + strlen(group)] == ']';
    if (*inside && *text != '#' && text < self->source->text + line->text_end)
      return TRUE;
  }
  return FALSE;
}

/* Where the value starts if the line sets `key`, or else NULL. */
static const char *
value_of(const SeqSource *source, const Line *line, const char *key)
{
  const char *text = line_text(source, line);

  if (!g_str_has_prefix(text, key))
    return NULL;
  text += strlen(key);
  text += strspn(text, " \t");
  return *text == '=' ? text + 1 + strspn(text + 1, " \t") : NULL;
}

gsize
seq_key_file_locate(const SeqKeyFile *self, const char *group, const char *key)
{
  gboolean inside = FALSE;
  gsize found = 0;

  for (Line line = { 0 }; next_line_of(self, group, &line, &inside);) {
    if (key == NULL)
      return line.start;
    if (value_of(self->source, &line, key) != NULL)
      found = line.start;
  }
  return found;
}

static char *
escape_value(const char *value)
{
  g_autoptr(GKeyFile) scratch = g_key_file_new();

  g_key_file_set_string(scratch, "group", "key", value);
  return g_key_file_get_value(scratch, "group", "key", NULL);
}

static gboolean
check_name(const SeqKeyFile *self, const char *name, const char *forbidden, GError **error)
{
  gboolean valid = *name != '\0' && *name != '#' && g_utf8_validate(name, -1, NULL) &&
                   !g_ascii_isspace(name[0]) && !g_ascii_isspace(name[strlen(name) - 1]);

  for (const char *at = name; valid && *at != '\0'; at++)
    valid = !g_ascii_iscntrl(*at) && strchr(forbidden, *at) == NULL;
  return valid || seq_fail(error, SEQ_ERROR_INVALID,
                           _("%s cannot hold the name “%s”; leave out blanks around it, and these: %s"),
                           self->source->label, name, forbidden);
}

/* Returns whether the group had the key. */
static gboolean
replace_value(const SeqKeyFile *self, const char *group, const char *key, const char *escaped,
              SeqEdits *edits)
{
  gboolean inside = FALSE;
  gboolean found = FALSE;

  for (Line line = { 0 }; next_line_of(self, group, &line, &inside);) {
    const char *value = value_of(self->source, &line, key);

    if (value != NULL && *escaped == '\0')
      seq_edits_splice(edits, self->source, line.start, line.end, "");
    else if (value != NULL)
      seq_edits_splice(edits, self->source, (gsize)(value - self->source->text), line.text_end, escaped);
    found |= value != NULL;
  }
  return found;
}

gboolean
seq_key_file_update(const SeqKeyFile *self, const char *group, const SeqFields *changes, SeqEdits *edits,
                    GError **error)
{
  SeqSource *source = self->source;
  const char *newline = seq_source_newline_at(source, 0);
  g_autoptr(GString) added = g_string_new(NULL);
  gboolean inside = FALSE;
  gsize place = 0;

  if (!check_name(self, group, "[]", error))
    return FALSE;
  for (Line line = { 0 }; next_line_of(self, group, &line, &inside);)
    place = line.end;
  if (place == 0) {
    place = source->length;
    if (place > 0 || seq_edits_lookup(edits, source->path) != NULL)
      g_string_append(added, newline);
    g_string_append_printf(added, "[%s]%s", group, newline);
  }
  for (guint i = 0; i < seq_fields_get_count(changes); i++) {
    const char *key = seq_fields_get_key(changes, i);
    g_autofree char *escaped = escape_value(seq_fields_get(changes, key));

    if (!check_name(self, key, "[]=", error))
      return FALSE;
    if (!replace_value(self, group, key, escaped, edits) && *escaped != '\0')
      g_string_append_printf(added, "%s=%s%s", key, escaped, newline);
  }
  if (added->len > 0 && place > 0 && source->text[place - 1] != '\n')
    g_string_prepend(added, newline);
  seq_edits_splice(edits, source, place, place, added->str);
  return TRUE;
}

void
seq_key_file_remove_group(const SeqKeyFile *self, const char *group, SeqEdits *edits)
{
  const SeqSource *source = self->source;
  gsize newline = strlen(seq_source_newline_at(source, 0));
  gboolean inside = FALSE;

  for (Line line = { 0 }; next_line_of(self, group, &line, &inside);) {
    /* The empty line before a header goes with it. */
    gboolean spaced = *line_text(source, &line) == '[' && line.start > newline &&
                      source->text[line.start - newline - 1] == '\n';

    seq_edits_splice(edits, self->source, line.start - (spaced ? newline : 0), line.end, "");
  }
}

gboolean
seq_key_file_check_version(const SeqKeyFile *self, const char *group, guint newest, GError **error)
{
  g_autoptr(SeqFields) fields = seq_key_file_dup_group(self, group);
  const char *text = seq_fields_get(fields, "version");
  guint line = seq_source_line_at(self->source, seq_key_file_locate(self, group, "version"));
  guint64 version = 1;

  if (text != NULL && !g_ascii_string_to_unsigned(text, 10, 1, G_MAXUINT, &version, NULL))
    return seq_fail(error, SEQ_ERROR_MALFORMED,
                    _("%s:%u: the version “%s” is not a plain number; write “version=%u”"),
                    self->source->label, line, text, newest);
  return version <= newest || seq_fail(error, SEQ_ERROR_REFUSED,
                                       _("%s has format version %s, which needs a newer Sequence Editor"),
                                       self->source->label, text);
}
