#include "seqfile/format/seq-key-file-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"

typedef struct {
  gsize start;
  gsize text_end; /* before the line end */
  gsize end;
  char *key; /* NULL for a header */
} Line;

/* It may stand in several places. */
typedef struct {
  SeqFields *fields;
  GArray *lines; /* its headers and settings */
} Group;

static void
group_free(gpointer data)
{
  Group *group = data;

  for (guint i = 0; i < group->lines->len; i++)
    g_free(g_array_index(group->lines, Line, i).key);
  g_array_unref(group->lines);
  seq_fields_free(group->fields);
  g_free(group);
}

gboolean
seq_fail_too_many_settings(const char *label, GError **error)
{
  return seq_fail(error, SEQ_ERROR_LIMIT, _("%s has more than the limit of 1,000,000 settings"), label);
}

static gboolean
next_line(const SeqSource *source, Line *line)
{
  line->start = line->end > 0 ? line->end : seq_bom_length(source->text);
  line->text_end = line->start + strcspn(source->text + line->start, "\r\n");
  line->end = line->text_end + (source->text[line->text_end] == '\r');
  line->end += source->text[line->end] == '\n';
  return line->start < source->length;
}

/* Returns where the word ends. */
static char *
fold_word(char *text, const char *ends)
{
  for (; strchr(ends, *text) == NULL; text++)
    *text = g_ascii_tolower(*text);
  return text;
}

/* `text` is what stands between the brackets. */
static Group *
enter_group(SeqKeyFile *self, char *text, Line line)
{
  char *rest = fold_word(g_strstrip(text), " \t");
  Group *group;

  if (*rest != '\0') {
    *rest = ' ';
    g_strchug(rest + 1);
  }
  if ((group = g_hash_table_lookup(self->groups, text)) == NULL) {
    char *name = g_strdup(text);

    group = g_new(Group, 1);
    *group = (Group){ seq_fields_new(), g_array_new(FALSE, FALSE, sizeof(Line)) };
    g_ptr_array_add(self->names, name);
    g_hash_table_insert(self->groups, name, group);
  }
  g_array_append_val(group->lines, line);
  return group;
}

static gboolean
add_setting(SeqKeyFile *self, Group *group, char *key, const char *value, Line line, GError **error)
{
  const char *earlier;

  fold_word(key, ".");
  if ((earlier = seq_fields_get(group->fields, key)) != NULL && !g_str_equal(earlier, value))
    return seq_fail(error, SEQ_ERROR_MALFORMED, _("%s:%u: “%s” is set twice, to different values; keep one"),
                    self->source->label, seq_source_line_at(self->source, line.start), key);
  seq_fields_set(group->fields, key, value);
  line.key = g_strdup(key);
  g_array_append_val(group->lines, line);
  return TRUE;
}

static gboolean
is_comment(const char *text)
{
  return strchr("#;", text[strspn(text, " \t")]) != NULL;
}

/* The message repeats nothing of the line, which may hold a password. */
static gboolean
read_line(SeqKeyFile *self, Line line, Group **group, guint *count, GError **error)
{
  g_autofree char *text = g_strstrip(g_strndup(self->source->text + line.start, line.text_end - line.start));
  char *mark = strchr(text, *text == '[' ? ']' : '=');

  if (is_comment(text))
    return TRUE;
  if (++*count > SEQ_SETTINGS_AT_MOST)
    return seq_fail_too_many_settings(self->source->label, error);
  if (mark == NULL || mark == text || (*text == '[' ? !is_comment(mark + 1) : *group == NULL))
    return seq_fail(error, SEQ_ERROR_MALFORMED,
                    _("%s:%u: this line is not a [heading], a KEY=VALUE below one, or a comment after “#”"),
                    self->source->label, seq_source_line_at(self->source, line.start));
  *mark = '\0';
  if (*text != '[')
    return add_setting(self, *group, g_strchomp(text), g_strchug(mark + 1), line, error);
  *group = enter_group(self, text + 1, line);
  return TRUE;
}

SeqKeyFile *
seq_key_file_parse(const char *path, const char *label, GBytes *bytes, GError **error)
{
  g_autoptr(SeqKeyFile) self = g_new(SeqKeyFile, 1);
  Group *group = NULL;
  guint count = 0;

  self->source = seq_source_new(path, label, bytes, NULL, NULL);
  self->names = g_ptr_array_new_with_free_func(g_free);
  self->groups = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, group_free);
  if (!g_utf8_validate_len(self->source->text, self->source->length, NULL)) {
    seq_fail(error, SEQ_ERROR_MALFORMED, _("%s is not UTF-8 text; save it as UTF-8"), label);
    return NULL;
  }
  for (Line line = { 0 }; next_line(self->source, &line);) {
    if (!read_line(self, line, &group, &count, error))
      return NULL;
  }
  return g_steal_pointer(&self);
}

void
seq_key_file_free(SeqKeyFile *self)
{
  seq_source_unref(self->source);
  g_hash_table_unref(self->groups);
  g_ptr_array_unref(self->names);
  g_free(self);
}

gboolean
seq_key_file_has_group(const SeqKeyFile *self, const char *group)
{
  return g_hash_table_contains(self->groups, group);
}

SeqFields *
seq_key_file_dup_group(const SeqKeyFile *self, const char *group)
{
  const Group *found = g_hash_table_lookup(self->groups, group);

  return found != NULL ? seq_fields_copy(found->fields) : seq_fields_new();
}

static const Line *
get_lines(const SeqKeyFile *self, const char *group, guint *out_count)
{
  const Group *found = g_hash_table_lookup(self->groups, group);

  *out_count = found != NULL ? found->lines->len : 0;
  return found != NULL ? &g_array_index(found->lines, Line, 0) : NULL;
}

gsize
seq_key_file_locate(const SeqKeyFile *self, const char *group, const char *key)
{
  guint count;
  const Line *lines = get_lines(self, group, &count);

  for (guint i = 0; i < count; i++) {
    if (g_strcmp0(lines[i].key, key) == 0)
      return lines[i].start;
  }
  return 0;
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
replace_value(const SeqKeyFile *self, const char *group, const char *key, const char *value, SeqEdits *edits)
{
  const char *text = self->source->text;
  gboolean found = FALSE;
  guint count;
  const Line *lines = get_lines(self, group, &count);

  for (guint i = 0; i < count; i++) {
    gsize after_key = lines[i].start + strcspn(text + lines[i].start, "=\r\n") + 1;

    if (g_strcmp0(lines[i].key, key) != 0)
      continue;
    if (*value == '\0')
      seq_edits_splice(edits, self->source, lines[i].start, lines[i].end, "");
    else
      seq_edits_splice(edits, self->source, after_key + strspn(text + after_key, " \t"), lines[i].text_end,
                       value);
    found = TRUE;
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
  guint count;
  const Line *lines = get_lines(self, group, &count);
  gsize place = count > 0 ? lines[count - 1].end : source->length;

  if (!check_name(self, group, "[]", error))
    return FALSE;
  if (count == 0)
    g_string_append_printf(added, "%s[%s]%s",
                           place > 0 || seq_edits_lookup(edits, source->path) != NULL ? newline : "", group,
                           newline);
  for (guint i = 0; i < seq_fields_get_count(changes); i++) {
    const char *key = seq_fields_get_key(changes, i);
    const char *value = seq_fields_get(changes, key);

    if (strpbrk(value, "\r\n") != NULL || !g_utf8_validate(value, -1, NULL))
      return seq_fail(error, SEQ_ERROR_INVALID, _("%s: the value of “%s” must be one line of text"),
                      source->label, key);
    if (replace_value(self, group, key, value, edits) || *value == '\0')
      continue;
    if (!check_name(self, key, "[]=", error))
      return FALSE;
    g_string_append_printf(added, "%s=%s%s", key, value, newline);
  }
  if (added->len > 0 && place > 0 && strchr("\r\n", source->text[place - 1]) == NULL)
    g_string_prepend(added, newline);
  seq_edits_splice(edits, source, place, place, added->str);
  return TRUE;
}

void
seq_key_file_remove_group(const SeqKeyFile *self, const char *group, SeqEdits *edits)
{
  const SeqSource *source = self->source;
  gsize newline = strlen(seq_source_newline_at(source, 0));
  guint count;
  const Line *lines = get_lines(self, group, &count);

  for (guint i = 0; i < count; i++) {
    /* The empty line before a header goes with it. */
    gboolean spaced = lines[i].key == NULL && lines[i].start > newline &&
                      source->text[lines[i].start - newline - 1] == '\n';

    seq_edits_splice(edits, self->source, lines[i].start - (spaced ? newline : 0), lines[i].end, "");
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
