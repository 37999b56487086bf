#include "seqfile/store/database/seq-native-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Reading a sequence locks it until the statement ends, and the server has room for a few thousand locks. */
#define LOCKS_AT_ONCE 1000
/* Planning a UNION takes longer than its size warrants. */
#define UNION_AT_MOST 50

enum {
  OID = 10,
  IS_READABLE
};

/* A sequence that has given nothing since it was made or restarted shows its value only as a table. */
static gboolean
read_as_tables(SeqSession *session, GPtrArray *sequences, guint *unused, GError **error)
{
  for (guint first = 0; first < sequences->len; first += UNION_AT_MOST) {
    g_autoptr(GString) sql = g_string_new(NULL);
    g_autoptr(SeqRows) rows = NULL;

    for (guint i = first; i < MIN(first + UNION_AT_MOST, sequences->len); i++) {
      const SeqNativeSequence *sequence = sequences->pdata[i];
      g_autofree char *object = seq_dialect_qualify(session->dialect, sequence->schema, sequence->name);

      g_string_append_printf(sql, "%sSELECT %u, last_value, is_called::int FROM %s",
                             i > first ? " UNION ALL " : "", i, object);
    }
    if ((rows = seq_session_query(session, sql->str, error)) == NULL)
      return FALSE;
    for (guint row = 0; row < rows->count; row++) {
      guint64 i = g_ascii_strtoull(seq_rows_get(rows, row, 0), NULL, 10);
      gboolean is_called = *seq_rows_get(rows, row, 2) == '1';

      seq_native_set_next(sequences->pdata[MIN(i, sequences->len - 1)], seq_rows_get(rows, row, 1),
                          is_called);
      *unused += !is_called;
    }
  }
  return TRUE;
}

static gboolean
is_readable(const SeqRows *listed, guint row)
{
  return g_strcmp0(seq_rows_get(listed, row, IS_READABLE), "1") == 0;
}

/* The quicker way, which needs only the USAGE right. `places` are rows of `listed`. */
static gboolean
read_last_values(SeqSession *session, GPtrArray *sequences, const SeqRows *listed, GArray *places,
                 GError **error)
{
  g_autoptr(GString) sql = g_string_new("SELECT CASE WHEN has_sequence_privilege(o, 'SELECT,USAGE') THEN "
                                        "pg_sequence_last_value(o) END FROM unnest(string_to_array('");
  g_autoptr(SeqRows) rows = NULL;

  for (guint i = 0; i < places->len; i++)
    g_string_append(g_string_append(sql, i > 0 ? "," : ""),
                    seq_rows_get(listed, g_array_index(places, guint, i), OID));
  g_string_append(sql, "', ',')::oid[]) o");
  if ((rows = seq_session_query(session, sql->str, error)) == NULL)
    return FALSE;
  for (guint i = 0; i < places->len; i++)
    seq_native_set_next(sequences->pdata[g_array_index(places, guint, i)], seq_rows_get(rows, i, 0), TRUE);
  return TRUE;
}

/* A lone sequence is read as a table at once, and so are those that follow a batch of mostly unused ones. */
static gboolean
complete(SeqSession *session, GPtrArray *sequences, const SeqRows *listed, GError **error)
{
  gboolean as_tables = sequences->len == 1;

  for (guint first = 0, end; first < sequences->len; first = end) {
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GPtrArray) unread = g_ptr_array_new();
    guint unused = 0;

    end = MIN(first == 0 ? UNION_AT_MOST : first + LOCKS_AT_ONCE, sequences->len);
    for (guint i = first; i < end; i++) {
      if (!as_tables || !is_readable(listed, i))
        g_array_append_val(places, i);
    }
    if (places->len > 0 && !read_last_values(session, sequences, listed, places, error))
      return FALSE;
    for (guint i = first; i < end; i++) {
      const SeqNativeSequence *sequence = sequences->pdata[i];

      if (!sequence->known && !sequence->exhausted && is_readable(listed, i))
        g_ptr_array_add(unread, sequences->pdata[i]);
    }
    if (!read_as_tables(session, unread, &unused, error))
      return FALSE;
    as_tables = unused > (end - first) / 2;
  }
  return TRUE;
}

/* One nextval() logs 32 values ahead, and others then draw those without waiting for that record to reach
 * the disk. A commit waits for it only if it has written something, hence the empty message. */
static gboolean
settle(SeqSession *session, gboolean committed, GError **error)
{
  return committed || seq_session_execute(session,
                                          "SELECT pg_logical_emit_message(true, 'seqedit', '') "
                                          "WHERE pg_current_wal_insert_lsn() > pg_current_wal_flush_lsn()",
                                          error);
}

#define UNLOGGED(relation)                                                                                   \
  "SELECT 'unlogged' FROM pg_class WHERE oid = to_regclass(" relation ") AND relpersistence <> 'p'"

static const SeqSequenceSql sequences = {
  .list =
      "SELECT n.nspname, c.relname, seqstart, seqincrement, seqmin, seqmax, seqcycle::int, seqcache, 1, "
      "NULL, c.oid, (has_sequence_privilege(c.oid, 'SELECT') AND has_schema_privilege(n.oid, 'USAGE'))::int "
      "FROM pg_sequence s JOIN pg_class c ON c.oid = s.seqrelid "
      "JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.relpersistence <> 't'",
  .schema_column = "n.nspname",
  .name_column = "c.relname",
  .needs_no_schema = "pg_table_is_visible(c.oid)",
  .complete = complete,
  .expression = "nextval({'object})",
  .draw = "SELECT nextval({'object}) FROM generate_series(1, {count})",
  .draw_one = "SELECT nextval({'object})",
  /* Values that follow each other have the same v - n * increment, so only each run's ends are sent. */
  .draw_runs =
      "SELECT k + min(n) * ({increment})::int8, count(*), max(n) - min(n) + 1 FROM (SELECT n, "
      "nextval({'object}) - n * ({increment})::int8 k FROM (SELECT generate_series(0, {count} - 1) n) g "
      "OFFSET 0) v GROUP BY k ORDER BY min(n)",
  .create = "CREATE SEQUENCE {object} AS bigint START WITH {start} INCREMENT BY {increment} MINVALUE {min} "
            "MAXVALUE {max} {cache} {cycle}",
  .no_cache = "CACHE 1",
  .no_cycle = "NO CYCLE",
  .restart = "ALTER SEQUENCE {object} RESTART WITH {next}",
  .lock = "ALTER SEQUENCE {object} INCREMENT BY {increment}",
  .set_default = "ALTER TABLE {table} ALTER COLUMN {column} SET DEFAULT {expression}",
  .dependents =
      "SELECT tn.nspname, t.relname, a.attname, sn.nspname, s.relname FROM ("
      "SELECT d.refobjid seq, f.adrelid tab, f.adnum::int col FROM pg_depend d JOIN pg_attrdef f ON f.oid = "
      "d.objid "
      "WHERE d.classid = 'pg_attrdef'::regclass AND d.refclassid = 'pg_class'::regclass UNION "
      "SELECT objid, refobjid, refobjsubid FROM pg_depend WHERE classid = 'pg_class'::regclass "
      "AND refclassid = 'pg_class'::regclass AND deptype IN ('a', 'i')) u "
      "JOIN pg_class s ON s.oid = u.seq AND s.relkind = 'S' JOIN pg_namespace sn ON sn.oid = s.relnamespace "
      "JOIN pg_class t ON t.oid = u.tab JOIN pg_namespace tn ON tn.oid = t.relnamespace "
      "JOIN pg_attribute a ON a.attrelid = u.tab AND a.attnum = u.col ORDER BY 1, 2, 3",
  .guards_drop = TRUE,
  .is_volatile = UNLOGGED("{'object}"),
};

static const SeqFaultRule faults[] = {
  { .state = "42P01", .code = SEQ_ERROR_NOT_FOUND },
  { .state = "3F000", .code = SEQ_ERROR_NOT_FOUND },
  { .state = "42501", .code = SEQ_ERROR_REFUSED },
  { .state = "55P03", .code = SEQ_ERROR_BUSY },
  { .state = "2200H", .code = SEQ_ERROR_EXHAUSTED },
  { .state = "22003", .code = SEQ_ERROR_EXHAUSTED },
  { NULL },
};

const SeqDialect seq_postgresql_dialect = {
  .id = "postgresql",
  .title = "PostgreSQL",
  .marks = "postgres|psqlodbc",
  .driver = "PostgreSQL Unicode",
  .package = "odbc-postgresql",
  .port = "5432",
  .form = (const char *const[]){ "Server", "{server}", "Port", "{port}", "Database", "{database}", "Uid",
                                 "{user}", NULL },
  /* Unlike psql, the driver never tries TLS by itself. */
  .tls = { "SSLmode", "prefer" },
  .hush = "Server=/dev/null;Port=none;Database=none;Uid=none;CommLog=0;Debug=0",
  .quotes = "\"\"",
  .name_limit = 63,
  /* Protocol: an error ends the whole transaction, and not just its statement. */
  .options = "Protocol=7.4-0;UseServerSidePrepare=0;UseDeclareFetch=0;LFConversion=0;CommLog=0;Debug=0",
  .setup =
      (const char *const[]){
          "SET client_encoding = 'UTF8'; SET standard_conforming_strings = on; SET jit = off; "
          "SET default_transaction_isolation = 'read committed'; SET lock_timeout = '{lock_seconds}s'; "
          "SET statement_timeout = '{seconds}s'; SET idle_in_transaction_session_timeout = '{seconds}s'; "
          "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') "
          "= 'off'",
          NULL },
  .ping = "SELECT 1",
  .faults = faults,
  .settle = settle,
  .begin = "START TRANSACTION",
  .read_cell = "SELECT {column} FROM {table} WHERE ({filter}) LIMIT 2",
  .lock_cell = "SELECT {column} FROM {table} WHERE ({filter}) LIMIT 2 FOR UPDATE",
  .unsafe_table = UNLOGGED("{'table}"),
  .integer = "bigint",
  .cast_integer = "numeric",
  .furthest_key = "SELECT {furthest}({column}), row_security_active({'table})::int FROM {table}",
  .schemas = "SELECT nspname FROM pg_namespace WHERE nspname !~ '^pg_' AND nspname <> 'information_schema'",
  .own_schema = "current_schema()",
  .sequences = &sequences,
};
