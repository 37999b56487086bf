/* Finding a database's sequences, and the columns that use them. */
#include "seqfile/store/database/seq-native-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/store/database/seq-sql-text-private.h"
#include "seqfile/store/database/seq-survey-private.h"

enum {
  SCHEMA,
  NAME,
  START,
  INCREMENT,
  MINIMUM,
  MAXIMUM,
  CYCLES,
  CACHE,
  ORDERED,
  NEXT
};

G_DEFINE_BOXED_TYPE(SeqNativeSequence, seq_native_sequence, seq_native_sequence_copy,
                    seq_native_sequence_free)

/**
 * seq_native_sequence_copy:
 * @self: a sequence
 *
 * Returns: (transfer full): the same
 */
SeqNativeSequence *
seq_native_sequence_copy(const SeqNativeSequence *self)
{
  SeqNativeSequence *copy = g_memdup2(self, sizeof *self);

  copy->schema = g_strdup(self->schema);
  copy->name = g_strdup(self->name);
  return copy;
}

void
seq_native_sequence_free(SeqNativeSequence *self)
{
  g_free(self->schema);
  g_free(self->name);
  g_free(self);
}

/**
 * seq_native_sequence_dup_remark:
 * @self: a sequence
 *
 * Returns: (transfer full): what a list should say beside its next value, in a few words; often ""
 */
char *
seq_native_sequence_dup_remark(const SeqNativeSequence *self)
{
  g_autofree char *cache = NULL;

  if (!self->known)
    return g_strdup(self->exhausted ? _("has run out") : _("not permitted to read"));
  if (self->cache <= 1)
    return g_strdup(self->cycles ? _("cycles") : "");
  cache = seq_number_format(self->cache);
  return g_strdup_printf(_("up to %s cached values may come first"), cache);
}

gboolean
seq_native_check_dialect(const SeqDialect *dialect, GError **error)
{
  if (dialect->sequences != NULL)
    return TRUE;
  if (dialect == &seq_standard_dialect)
    return seq_fail(error, SEQ_ERROR_WRONG_FORMAT,
                    _("Sequences cannot be listed or used for this database, whose SQL is not known. Use the "
                      "kind “repository” or “table”."));
  return seq_fail(error, SEQ_ERROR_WRONG_FORMAT,
                  _("Sequences cannot be listed or used for this database: %s has none. Use the kind "
                    "“repository” or “table”."),
                  dialect->title);
}

/* A bound beyond 64 bits becomes the nearest within. */
static gint64
get_number(const SeqRows *rows, guint row, guint column, gint64 otherwise)
{
  const char *text = seq_rows_get(rows, row, column);

  return text != NULL ? g_ascii_strtoll(text, NULL, 10) : otherwise;
}

void
seq_native_set_next(SeqNativeSequence *self, const char *number, gboolean given)
{
  if (number == NULL)
    return;
  self->exhausted = !seq_sql_parse_number(number, &self->next, NULL) ||
                    (given && __builtin_add_overflow(self->next, self->increment, &self->next)) ||
                    self->next < self->min || self->next > self->max;
  if (self->exhausted && self->cycles) {
    self->next = self->increment < 0 ? self->max : self->min;
    self->exhausted = FALSE;
  }
  self->known = !self->exhausted;
}

void
seq_native_read_row(SeqNativeSequence *self, const SeqRows *rows, guint row)
{
  self->increment = get_number(rows, row, INCREMENT, 1);
  self->min = get_number(rows, row, MINIMUM, G_MININT64);
  self->max = get_number(rows, row, MAXIMUM, G_MAXINT64);
  self->start = get_number(rows, row, START, self->increment < 0 ? self->max : self->min);
  self->cycles = get_number(rows, row, CYCLES, 0) != 0;
  self->cache = MAX(1, get_number(rows, row, CACHE, 1));
  self->ordered = get_number(rows, row, ORDERED, 1) != 0;
  seq_native_set_next(self, seq_rows_get(rows, row, NEXT), FALSE);
}

static GPtrArray *
query_sequences(SeqSession *session, const char *condition, GError **error)
{
  const SeqSequenceSql *sql = session->dialect->sequences;
  g_autofree char *query = g_strconcat(sql->list, condition, NULL);
  g_autoptr(SeqRows) rows = seq_session_query(session, query, error);
  g_autoptr(GPtrArray) sequences = g_ptr_array_new_with_free_func((GDestroyNotify)seq_native_sequence_free);

  if (rows == NULL)
    return NULL;
  for (guint row = 0; row < rows->count; row++) {
    SeqNativeSequence *sequence = g_new0(SeqNativeSequence, 1);

    sequence->schema = g_strdup(seq_rows_get(rows, row, SCHEMA));
    sequence->name = g_strdup(seq_rows_get(rows, row, NAME));
    seq_native_read_row(sequence, rows, row);
    g_ptr_array_add(sequences, sequence);
  }
  if (sql->complete != NULL && !sql->complete(session, sequences, rows, error))
    return NULL;
  return g_steal_pointer(&sequences);
}

static int
compare_sequences(gconstpointer a, gconstpointer b)
{
  const SeqNativeSequence *first = *(SeqNativeSequence *const *)a;
  const SeqNativeSequence *second = *(SeqNativeSequence *const *)b;
  int order = strcmp(first->schema, second->schema);

  return order != 0 ? order : strcmp(first->name, second->name);
}

/* An empty `schema` selects those that need none, and a NULL `name` all names. */
static char *
dup_condition(const SeqDialect *dialect, const char *schema, const char *name)
{
  const SeqSequenceSql *sql = dialect->sequences;
  g_autofree char *pattern = g_strconcat(*schema != '\0' ? " AND {schemas} = {'schema}" : " AND {bare}",
                                         name != NULL ? " AND {names} = {'name}" : NULL, NULL);

  return seq_sql(dialect, pattern, "schemas", sql->schema_column, "schema", schema, "bare",
                 sql->needs_no_schema, "names", sql->name_column, "name", name, NULL);
}

GPtrArray *
seq_native_list(SeqSession *session, const char *schema, GError **error)
{
  const SeqDialect *dialect = session->dialect;
  g_autofree char *condition = NULL;
  GPtrArray *sequences;

  if (!seq_native_check_dialect(dialect, error))
    return NULL;
  if (schema != NULL && *schema != '\0')
    condition = dup_condition(dialect, schema, NULL);
  if ((sequences = query_sequences(session, condition, error)) != NULL)
    g_ptr_array_sort(sequences, compare_sequences);
  return sequences;
}

SeqNativeSequence *
seq_native_find(SeqSession *session, const char *schema, const char *name, GError **error)
{
  g_autofree char *condition = NULL;
  g_autofree char *joined = seq_sql_name_join(schema, name);
  g_autoptr(GPtrArray) sequences = NULL;

  if (!seq_native_check_dialect(session->dialect, error) || !seq_session_check_name(session, schema, error) ||
      !seq_session_check_name(session, name, error))
    return NULL;
  condition = dup_condition(session->dialect, schema, name);
  if ((sequences = query_sequences(session, condition, error)) == NULL)
    return NULL;
  /* Some catalogs compare without regard to case. */
  for (guint i = 0; i < sequences->len; i++) {
    const SeqNativeSequence *found = sequences->pdata[i];

    if (g_str_equal(found->name, name) && (*schema == '\0' || g_str_equal(found->schema, schema)))
      return g_ptr_array_steal_index(sequences, i);
  }
  seq_fail(error, SEQ_ERROR_NOT_FOUND,
           _("Connection “%s” has no sequence “%s” that you may see. Names are taken in their exact case."),
           session->connection->name, joined);
  return NULL;
}

static GHashTable *
map_sequences(SeqSession *session, const char *schema)
{
  g_autofree char *condition = dup_condition(session->dialect, schema, NULL);
  g_autoptr(GPtrArray) sequences = query_sequences(session, condition, NULL);
  GHashTable *map =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)seq_native_sequence_free);

  while (sequences != NULL && sequences->len > 0) {
    SeqNativeSequence *sequence = g_ptr_array_steal_index_fast(sequences, 0);

    if (*schema == '\0' || g_str_equal(sequence->schema, schema))
      g_hash_table_replace(map, sequence->name, sequence);
    else
      seq_native_sequence_free(sequence);
  }
  return map;
}

SeqNativeSequence *
seq_native_look(SeqSession *session, const char *schema, const char *name, GError **error)
{
  const SeqNativeSequence *surveyed =
      session->dialect->sequences != NULL ? seq_survey_lookup(session, map_sequences, schema, name) : NULL;

  return surveyed != NULL ? seq_native_sequence_copy(surveyed)
                          : seq_native_find(session, schema, name, error);
}

static void
add_dependent(GHashTable *map, const char *sequence, const SeqRows *rows, guint row)
{
  GPtrArray *columns = g_hash_table_lookup(map, sequence);
  GStrv column = g_new0(char *, 4);

  if (columns == NULL) {
    columns = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_hash_table_insert(map, g_strdup(sequence), columns);
  }
  for (guint i = 0; i < 3; i++)
    column[i] = g_strdup(seq_rows_get(rows, row, i));
  g_ptr_array_add(columns, column);
}

/* Names without quotes stand for upper-case ones wherever a default's text can have such. */
static char *
fetch_name(const SeqDialect *dialect, const GMatchInfo *match, int group)
{
  const char doubled[] = { dialect->quotes[1], dialect->quotes[1], '\0' };
  g_autofree char *written = g_match_info_fetch(match, group);
  GString *name;

  if (*written != dialect->quotes[0])
    return g_ascii_strup(written, -1);
  name = g_string_new_len(written + 1, (gssize)strlen(written) - 2);
  g_string_replace(name, doubled, doubled + 1, 0);
  return g_string_free(name, FALSE);
}

/* The sequence that the row's column uses: from the catalog, or from the text of its default. */
static char *
dup_used_name(const SeqDialect *dialect, const GRegex *pattern, const SeqRows *rows, guint row)
{
  const char *text = seq_rows_get(rows, row, 3);
  g_autoptr(GMatchInfo) match = NULL;
  g_autofree char *schema = NULL;
  g_autofree char *name = NULL;

  if (pattern == NULL)
    return seq_sql_name_join(text, seq_rows_get(rows, row, 4));
  if (text == NULL || !g_regex_match(pattern, text, 0, &match))
    return NULL;
  schema = fetch_name(dialect, match, 1);
  name = fetch_name(dialect, match, 2);
  return seq_sql_name_join(*schema != '\0' ? schema : seq_rows_get(rows, row, 0), name);
}

GHashTable *
seq_native_map_dependents(SeqSession *session, GError **error)
{
  const SeqSequenceSql *sql = session->dialect->sequences;
  g_autoptr(SeqRows) rows = seq_session_query(session, sql->dependents, error);
  g_autoptr(GRegex) pattern =
      sql->default_pattern != NULL ? g_regex_new(sql->default_pattern, G_REGEX_CASELESS, 0, NULL) : NULL;
  GHashTable *map;

  if (rows == NULL)
    return NULL;
  map = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
  for (guint row = 0; row < rows->count; row++) {
    g_autofree char *name = dup_used_name(session->dialect, pattern, rows, row);

    if (name != NULL)
      add_dependent(map, name, rows, row);
  }
  return map;
}

char *
seq_native_describe_dependents(SeqSession *session, const SeqNativeSequence *self, GError **error)
{
  g_autoptr(GHashTable) map = seq_native_map_dependents(session, error);
  g_autofree char *name = seq_sql_name_join(self->schema, self->name);
  GPtrArray *columns;
  GString *text;

  if (map == NULL)
    return NULL;
  text = g_string_new(NULL);
  columns = g_hash_table_lookup(map, name);
  for (guint i = 0; columns != NULL && i < columns->len; i++) {
    g_autofree char *column = g_strjoinv(".", columns->pdata[i]);

    g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", column);
  }
  return g_string_free(text, FALSE);
}
