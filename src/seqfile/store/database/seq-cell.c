#include "seqfile/store/database/seq-cell-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/store/database/seq-database-definition-private.h"
#include "seqfile/store/database/seq-sql-text-private.h"
#include "seqfile/store/database/seq-survey-private.h"

static const char *
get_setting(const SeqCell *self, const char *key)
{
  return seq_fields_get(self->definition->settings, key);
}

static void
take_name(SeqCell *self, const char *key, char *value)
{
  seq_fields_set(self->names, key, value);
  g_free(value);
}

static gboolean
set_names(SeqCell *self, GError **error)
{
  const SeqDialect *dialect = self->session->dialect;
  const char *schema = get_setting(self, SEQ_FIELD_SCHEMA);
  const char *table = self->is_ours ? SEQ_REPOSITORY_TABLE : get_setting(self, SEQ_FIELD_TABLE);
  const char *column = self->is_ours ? "next_value" : get_setting(self, SEQ_FIELD_COLUMN);
  const char *filter = get_setting(self, SEQ_FIELD_FILTER);

  seq_connection_add_timeouts(self->session->connection, self->names);
  seq_fields_set(self->names, "schema", schema);
  seq_fields_set(self->names, "name", table);
  take_name(self, "table", seq_dialect_qualify(dialect, schema, table));
  take_name(self, "column", seq_dialect_quote(dialect, column));
  if (self->is_ours)
    take_name(self, "filter",
              seq_sql(dialect, "{\"key} = {'uuid}", "key", "uuid", "uuid", get_setting(self, SEQ_FIELD_UUID),
                      NULL));
  else
    seq_fields_set(self->names, "filter", *filter != '\0' ? filter : "1 = 1");
  return seq_session_check_name(self->session, schema, error) &&
         seq_session_check_name(self->session, table, error) &&
         seq_session_check_name(self->session, column, error) &&
         (self->is_ours || seq_sql_check_filter(filter, error));
}

/* Never a silent restart: the position may be elsewhere, with its numbers in use. */
static void
explain_missing(const SeqCell *self, GError **error)
{
  if (!self->is_ours || error == NULL || !g_error_matches(*error, SEQ_ERROR, SEQ_ERROR_NOT_FOUND))
    return;
  g_clear_error(error);
  seq_fail(error, SEQ_ERROR_NOT_FOUND,
           _("The repository in %s has no position for “%s”. Restore it, or reset the sequence to a value "
             "beyond all that it has given."),
           seq_fields_is_filled(self->definition->settings, SEQ_FIELD_CONNECTION)
               ? get_setting(self, SEQ_FIELD_CONNECTION)
               : SEQ_EMBEDDED_REPOSITORY,
           self->definition->name);
}

SeqCell *
seq_cell_open(const SeqDefinition *definition, gboolean creates, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqConnection) connection = seq_connection_new_for_definition(definition, error);
  g_autoptr(SeqCell) self = g_new0(SeqCell, 1);

  self->definition = definition;
  self->is_ours = g_str_equal(definition->kind, SEQ_KIND_REPOSITORY);
  self->names = seq_fields_new();
  if (connection == NULL)
    return NULL;
  connection->creates = creates && connection->embedded;
  if (!seq_definition_filter_is_trusted(definition)) {
    seq_fail(error, SEQ_ERROR_UNTRUSTED,
             _("The filter of “%s” came with these files, or changed in them, and is not trusted yet. Review "
               "it in the editor, or with “seqctl db trust”."),
             definition->name);
    return NULL;
  }
  if ((self->session = seq_session_open(connection, cancellable, error)) == NULL) {
    if (connection->embedded)
      explain_missing(self, error);
    return NULL;
  }
  return set_names(self, error) ? g_steal_pointer(&self) : NULL;
}

void
seq_cell_free(SeqCell *self)
{
  g_clear_pointer(&self->session, seq_session_free);
  seq_fields_free(self->names);
  g_free(self);
}

static SeqRows *
query(SeqCell *self, const char *pattern, GError **error)
{
  g_autofree char *sql = seq_sql_fill(self->session->dialect, pattern, self->names);

  return seq_session_query(self->session, sql, error);
}

gboolean
seq_cell_check_table(SeqCell *self, GError **error)
{
  const char *pattern = self->session->dialect->unsafe_table;
  g_autoptr(SeqRows) rows = NULL;

  if (pattern == NULL)
    return TRUE;
  if ((rows = query(self, pattern, error)) == NULL)
    return FALSE;
  return rows->count == 0 ||
         seq_fail(error, SEQ_ERROR_REFUSED,
                  _("The table %s is of the type “%s”, which cannot promise that no number repeats. Use an "
                    "ordinary table; in MariaDB, one with ENGINE=InnoDB."),
                  seq_fields_get(self->names, "table"), seq_rows_get(rows, 0, 0));
}

static gboolean
take_value(SeqCell *self, const SeqRows *rows, gint64 *out_value, GError **error)
{
  const char *label = self->definition->store_label;
  SeqError code = self->is_ours ? SEQ_ERROR_CORRUPT_STATE : SEQ_ERROR_INVALID;

  if (rows->count == 0)
    return seq_fail(error, self->is_ours ? SEQ_ERROR_NOT_FOUND : code,
                    _("%s: no row matches. The filter must select exactly one row."), label);
  if (rows->count > 1)
    return seq_fail(error, SEQ_ERROR_AMBIGUOUS,
                    _("%s: several rows match. The filter must select exactly one row."), label);
  if (seq_rows_get(rows, 0, 0) == NULL)
    return seq_fail(error, code, _("%s: the cell is NULL. Set it to the last value given."), label);
  return seq_sql_parse_number(seq_rows_get(rows, 0, 0), out_value, NULL) ||
         seq_fail(error, code, _("%s: the cell holds “%s”, which is no 64-bit whole number."), label,
                  seq_rows_get(rows, 0, 0));
}

static gboolean
read_with(SeqCell *self, const char *pattern, gint64 *out_value, GError **error)
{
  g_autoptr(SeqRows) rows = query(self, pattern, error);

  if (rows != NULL && take_value(self, rows, out_value, error))
    return TRUE;
  explain_missing(self, error);
  return FALSE;
}

/* Each uuid of a repository to its value, or to "" if it has several. */
static GHashTable *
map_repository(SeqSession *session, const char *schema)
{
  g_autofree char *table = seq_dialect_qualify(session->dialect, schema, SEQ_REPOSITORY_TABLE);
  g_autofree char *sql = seq_sql(session->dialect, "SELECT {\"key}, {\"column} FROM {table}", "key", "uuid",
                                 "column", "next_value", "table", table, NULL);
  g_autoptr(SeqRows) rows = seq_session_query(session, sql, NULL);
  GHashTable *map = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

  for (guint row = 0; rows != NULL && row < rows->count; row++) {
    const char *uuid = seq_rows_get(rows, row, 0);

    if (uuid != NULL)
      g_hash_table_insert(map, g_strdup(uuid),
                          g_strdup(g_hash_table_contains(map, uuid) ? "" : seq_rows_get(rows, row, 1)));
  }
  return map;
}

gboolean
seq_cell_read(SeqCell *self, gint64 *out_value, GError **error)
{
  const char *surveyed =
      self->is_ours ? seq_survey_lookup(self->session, map_repository, get_setting(self, SEQ_FIELD_SCHEMA),
                                        get_setting(self, SEQ_FIELD_UUID))
                    : NULL;

  return (surveyed != NULL && seq_sql_parse_number(surveyed, out_value, NULL)) ||
         read_with(self, self->session->dialect->read_cell, out_value, error);
}

/* Under a lock, so that no snapshot from before it is read. */
static gboolean
read_locked(SeqCell *self, gint64 *out_value, GError **error)
{
  const SeqDialect *dialect = self->session->dialect;

  return read_with(self, dialect->lock_cell != NULL ? dialect->lock_cell : dialect->read_cell, out_value,
                   error);
}

gboolean
seq_cell_lock(SeqCell *self, gint64 *out_value, GError **error)
{
  g_autoptr(SeqRows) claimed = NULL;

  if (!seq_session_begin(self->session, error))
    return FALSE;
  if (self->session->dialect->lock_cell == NULL &&
      (claimed = query(self, "UPDATE {table} SET {column} = {column} WHERE ({filter})", error)) == NULL) {
    explain_missing(self, error);
    return FALSE;
  }
  return read_locked(self, out_value, error);
}

gboolean
seq_cell_write(SeqCell *self, gint64 value, GError **error)
{
  g_autoptr(SeqRows) rows = NULL;
  g_autoptr(GError) cause = NULL;
  gint64 kept = 0;

  take_name(self, "value", seq_number_format(value));
  if ((rows = query(self, "UPDATE {table} SET {column} = {value} WHERE ({filter})", error)) == NULL)
    return FALSE;
  /* A floating-point column, a trigger or a rule may have kept something else. */
  if (!read_locked(self, &kept, &cause) && !g_error_matches(cause, SEQ_ERROR, SEQ_ERROR_INVALID)) {
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
  }
  if (cause != NULL || kept != value || rows->changed > 1)
    return seq_fail(error, SEQ_ERROR_INVALID,
                    _("%s: the cell did not keep the value %s, so nothing was changed. Check its type, its "
                      "triggers and the filter."),
                    self->definition->store_label, seq_fields_get(self->names, "value"));
  return seq_session_commit(self->session, error);
}

/* Whoever loses a race to create it finds it on the second look. */
static gboolean
ensure_table(SeqCell *self, GError **error)
{
  const SeqDialect *dialect = self->session->dialect;
  g_autoptr(SeqRows) rows = query(self, dialect->read_cell, NULL);
  g_autoptr(GError) cause = NULL;

  if (rows != NULL)
    return TRUE;
  seq_fields_set(self->names, "integer", dialect->integer);
  seq_fields_set(self->names, "options", dialect->table_options != NULL ? dialect->table_options : "");
  rows = query(self,
               "CREATE TABLE {table} ({\"key} VARCHAR(36) NOT NULL PRIMARY KEY, {\"label} VARCHAR(255), "
               "{column} {integer} NOT NULL){options}",
               &cause);
  if (rows != NULL || (rows = query(self, dialect->read_cell, NULL)) != NULL)
    return TRUE;
  g_propagate_error(error, g_steal_pointer(&cause));
  return FALSE;
}

gboolean
seq_cell_insert(SeqCell *self, gint64 value, GError **error)
{
  const char *name = self->definition->name != NULL ? self->definition->name : "";
  g_autoptr(SeqRows) rows = NULL;

  seq_session_rollback(self->session);
  seq_fields_set(self->names, "key", "uuid");
  seq_fields_set(self->names, "label", "name");
  seq_fields_set(self->names, "uuid", get_setting(self, SEQ_FIELD_UUID));
  take_name(self, "title", g_utf8_substring(name, 0, MIN(60, g_utf8_strlen(name, -1))));
  take_name(self, "value", seq_number_format(value));
  if (!ensure_table(self, error) || !seq_session_begin(self->session, error))
    return FALSE;
  rows = query(self, "INSERT INTO {table} ({\"key}, {\"label}, {column}) VALUES ({'uuid}, {'title}, {value})",
               error);
  return rows != NULL && seq_session_commit(self->session, error);
}
