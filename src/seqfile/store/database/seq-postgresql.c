#include "seqfile/store/database/seq-native-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Reading a sequence locks it until the statement ends, and the server has room for a few thousand locks. */
#define LOCKS_AT_ONCE 1000
/* Planning a UNION takes longer than its size warrants. */
#define UNION_AT_MOST 50

enum {
  OID = 10
};

/* A sequence that has given nothing since it was made or restarted shows its value only as a table. */
static gboolean
read_as_tables(SeqSession *session, GPtrArray *sequences, GError **error)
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

      seq_native_set_next(sequences->pdata[MIN(i, sequences->len - 1)], seq_rows_get(rows, row, 1),
                          *seq_rows_get(rows, row, 2) == '1');
    }
  }
  return TRUE;
}

static SeqRows *
query_last_values(SeqSession *session, const SeqRows *listed, guint first, GError **error)
{
  g_autoptr(GString) sql =
      g_string_new("SELECT CASE WHEN has_sequence_privilege(o, 'SELECT,USAGE') THEN coalesce("
                   "pg_sequence_last_value(o)::text, CASE WHEN has_sequence_privilege(o, 'SELECT') AND "
                   "has_schema_privilege((SELECT relnamespace FROM pg_class WHERE oid = o), 'USAGE') "
                   "THEN 'new' END) END FROM unnest(string_to_array('");

  for (guint i = first; i < MIN(first + LOCKS_AT_ONCE, listed->count); i++)
    g_string_append(g_string_append(sql, i > first ? "," : ""), seq_rows_get(listed, i, OID));
  g_string_append(sql, "', ',')::oid[]) o");
  return seq_session_query(session, sql->str, error);
}

static gboolean
complete(SeqSession *session, GPtrArray *sequences, const SeqRows *listed, GError **error)
{
  g_autoptr(GPtrArray) unused = g_ptr_array_new();

  for (guint first = 0; first < sequences->len; first += LOCKS_AT_ONCE) {
    g_autoptr(SeqRows) rows = query_last_values(session, listed, first, error);

    if (rows == NULL)
      return FALSE;
    for (guint row = 0; row < MIN(rows->count, sequences->len - first); row++) {
      if (g_strcmp0(seq_rows_get(rows, row, 0), "new") == 0)
        g_ptr_array_add(unused, sequences->pdata[first + row]);
      else
        seq_native_set_next(sequences->pdata[first + row], seq_rows_get(rows, row, 0), TRUE);
    }
  }
  return read_as_tables(session, unused, error);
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
  .list = "SELECT n.nspname, c.relname, seqstart, seqincrement, seqmin, seqmax, seqcycle::int, seqcache, 1, "
          "NULL, c.oid FROM pg_sequence s JOIN pg_class c ON c.oid = s.seqrelid "
          "JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.relpersistence <> 't'",
  .schema_column = "n.nspname",
  .name_column = "c.relname",
  .default_schema = "(SELECT nspname FROM pg_namespace p JOIN pg_class r ON p.oid = r.relnamespace "
                    "WHERE r.oid = to_regclass({'object}))",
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
  .logs_disconnect = TRUE,
  .quotes = "\"\"",
  .name_limit = 63,
  /* Protocol: an error ends the whole transaction, and not just its statement. */
  .options = "Protocol=7.4-0;UseServerSidePrepare=0;UseDeclareFetch=0;LFConversion=0",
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
  .schemas = "SELECT nspname FROM pg_namespace WHERE nspname !~ '^pg_' AND nspname <> 'information_schema'",
  .own_schema = "current_schema()",
  .sequences = &sequences,
};
