#include "seqfile/store/database/seq-sql-text-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/store/database/seq-dialect-private.h"

/* The quote that closes the one at `open`, where two in a row stand for one; or NULL. */
static const char *
find_closing(const char *open)
{
  for (const char *at = open + 1; (at = strchr(at, *open)) != NULL; at += 2) {
    if (at[1] != *open)
      return at;
  }
  return NULL;
}

static char *
read_part(const char **cursor)
{
  const char *start = *cursor;
  const char *closing = *start == '"' ? find_closing(start) : NULL;
  GString *part;

  if (closing == NULL || (closing[1] != '.' && closing[1] != '\0')) {
    *cursor += strcspn(start, ".");
    return g_strndup(start, (gsize)(*cursor - start));
  }
  *cursor = closing + 1;
  part = g_string_new_len(start + 1, closing - start - 1);
  g_string_replace(part, "\"\"", "\"", 0);
  return g_string_free(part, FALSE);
}

/* Splits at dots. A part in double quotes may hold dots; anything else is taken as it is. NULL if a part
 * is empty. */
static GStrv
split_name(const char *text)
{
  g_autoptr(GStrvBuilder) parts = g_strv_builder_new();

  do {
    g_autofree char *part = read_part(&text);

    if (*part == '\0')
      return NULL;
    g_strv_builder_add(parts, part);
  } while (*text++ == '.');
  return g_strv_builder_end(parts);
}

/**
 * seq_sql_name_escape:
 * @name: the name of a table or sequence, as the database has it
 *
 * Returns: (transfer full): the name as a field takes it: in double quotes if it would be read otherwise
 */
char *
seq_sql_name_escape(const char *name)
{
  gboolean plain = strchr(name, '.') == NULL && *name != '"' && *name != ' ' && !g_str_has_suffix(name, " ");

  return plain ? g_strdup(name) : seq_dialect_quote(&seq_standard_dialect, name);
}

/**
 * seq_sql_name_join:
 * @schema: (nullable): a schema, which may be empty
 * @name: a name as the database has it
 *
 * Returns: (transfer full): the name with its schema, as a field takes it
 */
char *
seq_sql_name_join(const char *schema, const char *name)
{
  g_autofree char *first = schema != NULL && *schema != '\0' ? seq_sql_name_escape(schema) : NULL;
  g_autofree char *second = seq_sql_name_escape(name);

  return first != NULL ? g_strconcat(first, ".", second, NULL) : g_steal_pointer(&second);
}

/**
 * seq_sql_name_resolve:
 * @schema: (nullable): a schema
 * @text: a name, which may carry its schema
 * @out_schema: (out) (transfer full): the schema, or "" where there is none
 * @out_name: (out) (transfer full): the name as the database has it
 * @error: return location for an error
 *
 * Returns: whether @text is a name, and agrees with @schema
 */
gboolean
seq_sql_name_resolve(const char *schema, const char *text, char **out_schema, char **out_name, GError **error)
{
  g_auto(GStrv) parts = split_name(text);
  guint count = parts != NULL ? g_strv_length(parts) : 0;

  if (count == 0 || count > 2)
    return seq_fail(error, SEQ_ERROR_INVALID,
                    _("“%s” is neither NAME nor SCHEMA.NAME. Put a name that holds a dot in double quotes."),
                    text);
  if (count == 2 && schema != NULL && *schema != '\0' && !g_str_equal(schema, parts[0]))
    return seq_fail(error, SEQ_ERROR_AMBIGUOUS,
                    _("“%s” names another schema than “%s”. Give one, or put a name that holds a dot in "
                      "double quotes."),
                    text, schema);
  *out_schema = g_strdup(count == 2 ? parts[0] : schema != NULL ? schema : "");
  *out_name = g_strdup(parts[count - 1]);
  return TRUE;
}

/**
 * seq_sql_column_split:
 * @text: [SCHEMA.]TABLE.COLUMN
 * @default_schema: for a text without one; it may be empty
 * @error: return location for an error
 *
 * Returns: (transfer full): the schema, the table and the column
 */
GStrv
seq_sql_column_split(const char *text, const char *default_schema, GError **error)
{
  g_auto(GStrv) parts = split_name(text);
  guint count = parts != NULL ? g_strv_length(parts) : 0;

  if (count == 3)
    return g_steal_pointer(&parts);
  if (count == 2)
    return g_strdupv((char *[]){ (char *)default_schema, parts[0], parts[1], NULL });
  seq_fail(error, SEQ_ERROR_INVALID,
           _("“%s” is not [SCHEMA.]TABLE.COLUMN. Put a name that holds a dot in double quotes."), text);
  return NULL;
}

/* Backticks and brackets quote names in some databases and are operators in others, so what they enclose
 * must be harmless either way. */
static const char *
skip_enclosed(const char *open)
{
  const char *end = open + 1 + strcspn(open + 1, "'\"`[]();#$?{}-/");

  return *end == (*open == '[' ? ']' : '`') && !(*open == '[' && end[1] == ']') ? end : NULL;
}

static gboolean
starts_comment(const char *at)
{
  return *at == '#' || strncmp(at, "--", 2) == 0 || strncmp(at, "/*", 2) == 0 || strncmp(at, "//", 2) == 0;
}

static gboolean
check_unquoted(const char *at, GError **error)
{
  if (*at == ';')
    return seq_fail(
        error, SEQ_ERROR_INVALID,
        _("A filter is one condition, and a semicolon would start a second statement. Take it out."));
  if (starts_comment(at))
    return seq_fail(error, SEQ_ERROR_INVALID, _("A filter cannot hold a comment. Take it out."));
  if (strchr("$?{}", *at) != NULL)
    return seq_fail(
        error, SEQ_ERROR_INVALID,
        _("A filter can hold “%c” only inside quotes, since databases read it in different ways."), *at);
  return TRUE;
}

gboolean
seq_sql_check_filter(const char *filter, GError **error)
{
  int depth = 0;

  if (strchr(filter, '\\') != NULL || g_regex_match_simple("\\bn?q'", filter, G_REGEX_CASELESS, 0))
    return seq_fail(error, SEQ_ERROR_INVALID,
                    _("A filter cannot hold a backslash or a q'…' string, since databases read them in "
                      "different ways."));
  for (const char *at = filter; *at != '\0' && depth >= 0; at++) {
    if (strchr("'\"`[", *at) == NULL) {
      if (!check_unquoted(at, error))
        return FALSE;
      depth += (*at == '(') - (*at == ')');
    } else if ((at = *at == '\'' || *at == '"' ? find_closing(at) : skip_enclosed(at)) == NULL) {
      return seq_fail(error, SEQ_ERROR_INVALID,
                      _("A quote in the filter does not close, or a name in backticks or brackets holds "
                        "punctuation. Put such a name in double quotes."));
    }
  }
  return depth == 0 || seq_fail(error, SEQ_ERROR_INVALID, _("The parentheses in the filter do not match."));
}

gboolean
seq_sql_parse_number(const char *text, gint64 *out_value, GError **error)
{
  const char *point = strchr(text, '.');
  gboolean is_whole = point != NULL && point[1 + strspn(point + 1, "0")] == '\0';
  g_autofree char *digits = is_whole ? g_strndup(text, (gsize)(point - text)) : NULL;

  return seq_number_parse(is_whole ? digits : text, out_value, error);
}
