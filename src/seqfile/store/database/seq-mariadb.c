#include "seqfile/store/database/seq-native-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"

#define UNION_AT_MOST 50
#define POLL (20 * G_TIME_SPAN_MILLISECOND)

static gboolean
read_batch(SeqSession *session, SeqNativeSequence **sequences, guint count, GError **error)
{
  g_autoptr(GString) sql = g_string_new(NULL);
  g_autoptr(SeqRows) rows = NULL;

  for (guint i = 0; i < count; i++) {
    g_autofree char *object = seq_dialect_qualify(session->dialect, sequences[i]->schema, sequences[i]->name);

    g_string_append_printf(sql,
                           "%sSELECT %u, '', start_value, IF(increment = 0, @@auto_increment_increment, "
                           "increment), minimum_value, maximum_value, cycle_option, cache_size, 1, "
                           "next_not_cached_value FROM %s",
                           i > 0 ? " UNION ALL " : "", i, object);
  }
  if ((rows = seq_session_query(session, sql->str, error)) == NULL)
    return FALSE;
  for (guint row = 0; row < rows->count; row++)
    seq_native_read_row(sequences[MIN(g_ascii_strtoull(seq_rows_get(rows, row, 0), NULL, 10), count - 1)],
                        rows, row);
  return TRUE;
}

/* One sequence that may not be read hides no other. */
static gboolean
read_readable(SeqSession *session, SeqNativeSequence **sequences, guint count, GError **error)
{
  g_autoptr(GError) cause = NULL;

  if (read_batch(session, sequences, count, &cause))
    return TRUE;
  if (!g_error_matches(cause, SEQ_ERROR, SEQ_ERROR_REFUSED)) {
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
  }
  return count == 1 || (read_readable(session, sequences, count / 2, error) &&
                        read_readable(session, sequences + count / 2, count - count / 2, error));
}

static gboolean
complete(SeqSession *session, GPtrArray *sequences, const SeqRows *listed, GError **error)
{
  for (guint first = 0; first < sequences->len; first += UNION_AT_MOST) {
    if (!read_readable(session, (SeqNativeSequence **)sequences->pdata + first,
                       MIN(UNION_AT_MOST, sequences->len - first), error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
read_log_position(SeqSession *session, const char *name, guint64 *out_position, GError **error)
{
  g_autofree char *sql = seq_sql(session->dialect, "SHOW GLOBAL STATUS LIKE {'name}", "name", name, NULL);
  g_autoptr(SeqRows) rows = seq_session_query(session, sql, error);

  if (rows == NULL)
    return FALSE;
  if (rows->count != 1)
    return seq_fail(
        error, SEQ_ERROR_REFUSED,
        _("Connection “%s”: this server cannot make sure that a crash repeats no value. Grant the "
          "user the RELOAD right."),
        session->connection->name);
  *out_position = g_ascii_strtoull(seq_rows_get(rows, 0, 1), NULL, 10);
  return TRUE;
}

/* InnoDB flushes its log every second by itself. */
static gboolean
wait_for_flush(SeqSession *session, GError **error)
{
  gint64 deadline = g_get_monotonic_time() + session->connection->timeout * G_TIME_SPAN_SECOND;
  guint64 written = 0;
  guint64 flushed = 0;

  if (!read_log_position(session, "Innodb_lsn_current", &written, error))
    return FALSE;
  while (read_log_position(session, "Innodb_lsn_flushed", &flushed, error)) {
    if (flushed >= written)
      return TRUE;
    if (g_get_monotonic_time() > deadline)
      return seq_fail(error, SEQ_ERROR_DATABASE,
                      _("Connection “%s”: the server did not write its log to disk in time. Grant the user "
                        "the RELOAD right."),
                      session->connection->name);
    g_usleep(POLL);
  }
  return FALSE;
}

/* NEXTVAL never waits for the disk, and a commit does only if the server is set to. Where that setting is
 * 0, FLUSH does nothing either. */
static gboolean
settle(SeqSession *session, gboolean committed, GError **error)
{
  g_autoptr(SeqRows) rows = seq_session_query(session, "SELECT @@innodb_flush_log_at_trx_commit", error);
  const char *setting = rows != NULL ? seq_rows_get(rows, 0, 0) : NULL;
  g_autoptr(GError) cause = NULL;

  if (rows == NULL)
    return FALSE;
  if (committed && g_strcmp0(setting, "1") == 0)
    return TRUE;
  if (g_strcmp0(setting, "0") != 0 &&
      seq_session_execute(session, "FLUSH NO_WRITE_TO_BINLOG ENGINE LOGS", &cause))
    return TRUE;
  if (cause == NULL || g_error_matches(cause, SEQ_ERROR, SEQ_ERROR_REFUSED))
    return wait_for_flush(session, error);
  g_propagate_error(error, g_steal_pointer(&cause));
  return FALSE;
}

#define NOT_INNODB                                                                                           \
  "SELECT COALESCE(engine, table_type) FROM information_schema.tables WHERE table_name = {'name} AND "       \
  "table_schema = COALESCE(NULLIF({'schema}, ''), DATABASE()) AND COALESCE(engine, '') <> 'InnoDB'"

static const SeqSequenceSql sequences = {
  .list = "SELECT table_schema, table_name FROM information_schema.tables WHERE table_type = 'SEQUENCE'",
  .schema_column = "table_schema",
  .name_column = "table_name",
  .needs_no_schema = "table_schema = DATABASE()",
  .complete = complete,
  .expression = "NEXTVAL({object})",
  .draw = "SELECT NEXTVAL({object}) FROM {\"schema}.seq_1_to_{count}",
  .draw_one = "SELECT NEXTVAL({object})",
  .create =
      "CREATE SEQUENCE {object} START WITH {start} INCREMENT BY {increment} MINVALUE {min} MAXVALUE {max} "
      "{cache} {cycle} ENGINE=InnoDB",
  .margin = 1,
  .no_cache = "NOCACHE",
  .no_cycle = "NOCYCLE",
  .restart = "ALTER SEQUENCE {object} RESTART WITH {next}",
  .forward = "SELECT SETVAL({object}, {next}, 0)",
  .set_default = "ALTER TABLE {table} ALTER COLUMN {column} SET DEFAULT {expression}",
  .dependents =
      "SELECT table_schema, table_name, column_name, column_default FROM information_schema.columns "
      "WHERE table_schema NOT IN ('information_schema', 'performance_schema', 'mysql', 'sys') "
      "AND column_default LIKE '%nextval(%' ORDER BY 1, 2, 3",
  .default_pattern = "nextval\\((?:(`(?:[^`]|``)+`)\\.)?(`(?:[^`]|``)+`)\\)",
  .is_volatile = NOT_INNODB,
};

static const SeqFaultRule faults[] = {
  { .native = 1146, .code = SEQ_ERROR_NOT_FOUND }, { .native = 4091, .code = SEQ_ERROR_NOT_FOUND },
  { .native = 1044, .code = SEQ_ERROR_REFUSED },   { .native = 1142, .code = SEQ_ERROR_REFUSED },
  { .native = 1143, .code = SEQ_ERROR_REFUSED },   { .native = 1227, .code = SEQ_ERROR_REFUSED },
  { .native = 1205, .code = SEQ_ERROR_BUSY },      { .native = 4084, .code = SEQ_ERROR_EXHAUSTED },
  { .native = 1264, .code = SEQ_ERROR_EXHAUSTED }, { NULL },
};

const SeqDialect seq_mariadb_dialect = {
  .id = "mariadb",
  .title = "MariaDB",
  .marks = "mariadb|maodbc|mysql",
  .driver = "MariaDB Unicode",
  .package = "odbc-mariadb",
  .port = "3306",
  .form = (const char *const[]){ "Server", "{server}", "Port", "{port}", "Database", "{database}", "Uid",
                                 "{user}", NULL },
  /* Despite its name, this goes on in the clear if the server has no TLS; SSLVERIFY insists. */
  .tls = { "FORCETLS", "1" },
  .quotes = "``",
  .has_backslash_escapes = TRUE,
  /* A silent reconnect would drop the row lock in the middle of a transaction. */
  .options = "CONN_TIMEOUT={seconds};Charset=utf8mb4;AUTO_RECONNECT=0",
  /* A lax server would clamp a number that does not fit its column. */
  .setup =
      (const char *const[]){ "SET sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION', autocommit = 1, "
                             "completion_type = 0, sql_quote_show_create = 1, sql_select_limit = DEFAULT, "
                             "sql_safe_updates = 0, innodb_lock_wait_timeout = {lock_seconds}, "
                             "lock_wait_timeout = {lock_seconds} /*M! , max_statement_time = {seconds}, "
                             "idle_transaction_timeout = {seconds} */",
                             NULL },
  .ping = "SELECT 1",
  .faults = faults,
  .settle = settle,
  .begin = "START TRANSACTION",
  .read_cell = "SELECT {column} FROM {table} WHERE ({filter}) LIMIT 2",
  .lock_cell = "SELECT {column} FROM {table} WHERE ({filter}) LIMIT 2 FOR UPDATE",
  .unsafe_table = NOT_INNODB,
  .integer = "BIGINT",
  .cast_integer = "DECIMAL(65)",
  .non_number = "SELECT {column} FROM {table} WHERE {column} NOT REGEXP '^ *[-+]?[0-9]*([.]0*)? *$' LIMIT 1",
  .table_options = " ENGINE=InnoDB DEFAULT CHARSET=utf8mb4",
  .schemas = "SELECT schema_name FROM information_schema.schemata "
             "WHERE schema_name NOT IN ('information_schema', 'performance_schema', 'mysql', 'sys')",
  .own_schema = "DATABASE()",
  .sequences = &sequences,
};
