#include "seqfile/store/database/seq-catalog.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/store/database/seq-native-private.h"
#include "seqfile/store/database/seq-sql-text-private.h"

#define STANDARD_TABLES                                                                                      \
  "SELECT TABLE_NAME FROM INFORMATION_SCHEMA.TABLES WHERE TABLE_SCHEMA = {schema} AND TABLE_TYPE = 'BASE "   \
  "TABLE'"
#define STANDARD_COLUMNS                                                                                     \
  "SELECT COLUMN_NAME FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_SCHEMA = {schema} AND TABLE_NAME = "       \
  "{'name}"

/**
 * seq_connection_test:
 * @self: a connection
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Returns: (transfer full): the name and version of the database, if it can be reached
 */
char *
seq_connection_test(SeqConnection *self, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqSession) session = seq_session_open(self, cancellable, error);
  const char *probe = session == NULL ? NULL : session->dialect->schemas;

  if (session == NULL || (probe != NULL && !seq_session_execute(session, probe, error)))
    return NULL;
  return g_strdup(session->product);
}

static int
compare_names(const void *a, const void *b)
{
  return g_strcmp0(*(char *const *)a, *(char *const *)b);
}

static GStrv
list_names(SeqSession *session, const char *pattern, const char *schema, const char *name, GError **error)
{
  const SeqDialect *dialect = session->dialect;
  g_autofree char *wanted = NULL;
  g_autofree char *sql = NULL;
  g_autoptr(SeqRows) rows = NULL;
  GStrv names;

  if (dialect->own_schema == NULL) {
    seq_fail(error, SEQ_ERROR_WRONG_FORMAT, _("Names cannot be listed for this database. Type the name."));
    return NULL;
  }
  wanted = schema != NULL && *schema != '\0' ? seq_sql(dialect, "{'schema}", "schema", schema, NULL)
                                             : g_strdup(dialect->own_schema);
  sql = seq_sql(dialect, pattern, "schema", wanted, "name", name, NULL);
  if ((rows = seq_session_query(session, sql, error)) == NULL)
    return NULL;
  names = g_new0(char *, rows->count + 1);
  for (guint row = 0; row < rows->count; row++)
    names[row] = g_strdup(seq_rows_get(rows, row, 0));
  qsort(names, rows->count, sizeof *names, compare_names);
  return names;
}

/**
 * seq_connection_list_schemas:
 * @self: a connection
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Returns: (transfer full): the schemas, sorted, without the database's own
 */
GStrv
seq_connection_list_schemas(SeqConnection *self, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqSession) session = seq_session_open(self, cancellable, error);

  return session != NULL ? list_names(session, session->dialect->schemas, NULL, NULL, error) : NULL;
}

/**
 * seq_connection_list_tables:
 * @self: a connection
 * @schema: (nullable): a schema; the default is the connection's own
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Returns: (transfer full): the tables, sorted
 */
GStrv
seq_connection_list_tables(SeqConnection *self, const char *schema, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqSession) session = seq_session_open(self, cancellable, error);

  if (session == NULL)
    return NULL;
  return list_names(session, session->dialect->tables != NULL ? session->dialect->tables : STANDARD_TABLES,
                    schema, NULL, error);
}

/**
 * seq_connection_list_columns:
 * @self: a connection
 * @schema: (nullable): a schema; the default is the connection's own
 * @table: a table, which may carry its schema
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Returns: (transfer full): the columns, sorted
 */
GStrv
seq_connection_list_columns(SeqConnection *self, const char *schema, const char *table,
                            GCancellable *cancellable, GError **error)
{
  g_autofree char *own_schema = NULL;
  g_autofree char *name = NULL;
  g_autoptr(SeqSession) session = NULL;

  if (!seq_sql_name_resolve(schema, table, &own_schema, &name, error) ||
      (session = seq_session_open(self, cancellable, error)) == NULL)
    return NULL;
  return list_names(session, session->dialect->columns != NULL ? session->dialect->columns : STANDARD_COLUMNS,
                    own_schema, name, error);
}

static gboolean
check_schema(SeqSession *session, const char *schema, GError **error)
{
  g_auto(GStrv) schemas = list_names(session, session->dialect->schemas, NULL, NULL, error);

  return schemas != NULL &&
         (g_strv_contains((const char *const *)schemas, schema) ||
          seq_fail(
              error, SEQ_ERROR_NOT_FOUND,
              _("Connection “%s” has no schema “%s” that you may see. Names are taken in their exact case."),
              session->connection->name, schema));
}

/**
 * seq_connection_list_sequences:
 * @self: a connection
 * @schema: (nullable): a schema, or %NULL for all
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error: %SEQ_ERROR_REFUSED for a missing right, and
 *   %SEQ_ERROR_WRONG_FORMAT for a database whose sequences cannot be listed
 *
 * Returns: (transfer container) (element-type SeqNativeSequence): the sequences, sorted
 */
GPtrArray *
seq_connection_list_sequences(SeqConnection *self, const char *schema, GCancellable *cancellable,
                              GError **error)
{
  g_autoptr(SeqSession) session = seq_session_open(self, cancellable, error);
  g_autoptr(GPtrArray) sequences = session != NULL ? seq_native_list(session, schema, error) : NULL;

  if (sequences != NULL && sequences->len == 0 && schema != NULL && *schema != '\0' &&
      !check_schema(session, schema, error))
    return NULL;
  return g_steal_pointer(&sequences);
}

SeqNativeSequence *
seq_connection_find_sequence(SeqConnection *self, const char *schema, const char *object,
                             GCancellable *cancellable, GError **error)
{
  g_autofree char *own_schema = NULL;
  g_autofree char *name = NULL;
  g_autoptr(SeqSession) session = NULL;

  if (!seq_sql_name_resolve(schema, object, &own_schema, &name, error) ||
      (session = seq_session_open(self, cancellable, error)) == NULL)
    return NULL;
  return seq_native_find(session, own_schema, name, error);
}

/**
 * seq_connection_dup_expression:
 * @self: a connection, which is not opened
 * @schema: (nullable): a schema
 * @object: a sequence's name, which may carry its schema
 * @error: return location for an error
 *
 * Returns: (transfer full): the SQL that draws a value in this database
 */
char *
seq_connection_dup_expression(SeqConnection *self, const char *schema, const char *object, GError **error)
{
  const SeqDialect *dialect = seq_connection_get_dialect(self);
  g_autoptr(SeqNativeSequence) sequence = g_new0(SeqNativeSequence, 1);

  if (!seq_native_check_dialect(dialect, error) ||
      !seq_sql_name_resolve(schema, object, &sequence->schema, &sequence->name, error))
    return NULL;
  return seq_native_write(dialect, dialect->sequences->expression, sequence, NULL, 0);
}

/**
 * seq_connection_get_advice:
 * @self: a connection, which is not opened
 *
 * Returns: (nullable): what to know before using a sequence's expression or values in this database
 */
const char *
seq_connection_get_advice(SeqConnection *self)
{
  const SeqSequenceSql *sql = seq_connection_get_dialect(self)->sequences;

  return sql != NULL && sql->advice != NULL ? _(sql->advice) : NULL;
}
