/* Written from the documentation of SQL Server 2017 and later; not run against a server. */
#include "seqfile/store/database/seq-session-private.h"

#include <glib/gi18n-lib.h>

/* Where delayed durability is forced, a commit returns before its log is on disk. */
static gboolean
settle(SeqSession *session, gboolean committed, GError **error)
{
  return seq_session_execute(session,
                             "IF EXISTS (SELECT 1 FROM sys.databases WHERE name = DB_NAME() AND "
                             "delayed_durability = 2) EXEC sys.sp_flush_log",
                             error);
}

static const SeqSequenceSql sequences = {
  .list =
      "SELECT SCHEMA_NAME(schema_id), name, CAST(start_value AS decimal(38)), "
      "CAST(increment AS decimal(38)), CAST(minimum_value AS decimal(38)), "
      "CAST(maximum_value AS decimal(38)), CAST(is_cycling AS int), 1, 1, "
      "CAST(current_value AS decimal(38)) + IIF(last_used_value IS NULL, 0, CAST(increment AS decimal(38))) "
      "FROM sys.sequences WHERE 1 = 1",
  .schema_column = "SCHEMA_NAME(schema_id)",
  .name_column = "name",
  .needs_no_schema = "object_id = OBJECT_ID(QUOTENAME(name))",
  .expression = "NEXT VALUE FOR {object}",
  .advice = N_("SQL Server refuses NEXT VALUE FOR in subqueries, views and aggregates, and beside DISTINCT, "
               "UNION or TOP. Put it in the outer select, the insert or a default."),
  .draw_one = "SELECT NEXT VALUE FOR {object}",
  .draw_runs =
      "SET NOCOUNT ON; DECLARE @first sql_variant; EXEC sys.sp_sequence_get_range {'object}, {count}, "
      "@first OUTPUT; SET NOCOUNT OFF; SELECT CAST(@first AS decimal(38)), {count}, {count}",
  .create = "CREATE SEQUENCE {object} AS bigint START WITH {start} INCREMENT BY {increment} MINVALUE {min} "
            "MAXVALUE {max} {cache} {cycle}",
  .no_cache = "NO CACHE",
  .no_cycle = "NO CYCLE",
  .restart = "ALTER SEQUENCE {object} RESTART WITH {next}",
  .set_default = "ALTER TABLE {table} ADD DEFAULT ({expression}) FOR {column}",
  .default_limit = N_("SQL Server takes this only for a column that has no default."),
  .guards_drop = TRUE,
  .dependents = "SELECT OBJECT_SCHEMA_NAME(c.parent_object_id), OBJECT_NAME(c.parent_object_id), "
                "COL_NAME(c.parent_object_id, c.parent_column_id), SCHEMA_NAME(s.schema_id), s.name "
                "FROM sys.default_constraints c JOIN sys.sql_expression_dependencies d "
                "ON d.referencing_id = c.object_id JOIN sys.sequences s ON s.object_id = d.referenced_id",
};

static const SeqFaultRule faults[] = {
  { .native = 208, .code = SEQ_ERROR_NOT_FOUND },
  { .native = 229, .code = SEQ_ERROR_REFUSED },
  { .native = 1205, .code = SEQ_ERROR_BUSY },
  { .native = 1222, .code = SEQ_ERROR_BUSY },
  { .native = 11728, .code = SEQ_ERROR_EXHAUSTED },
  { .native = 11732, .code = SEQ_ERROR_EXHAUSTED },
  { NULL },
};

const SeqDialect seq_sql_server_dialect = {
  .id = "sqlserver",
  .title = "SQL Server",
  .marks = "sql server|sqlserver|msodbcsql|freetds",
  .driver = "ODBC Driver 18 for SQL Server",
  .port = "1433",
  .form =
      (const char *const[]){ "Server", "{server},{port}", "Database", "{database}", "Uid", "{user}", NULL },
  .quotes = "[]",
  .literal_prefix = "N",
  .setup = (const char *const[]){ "SET LOCK_TIMEOUT {lock_seconds}000; SET NOCOUNT OFF", NULL },
  .ping = "SELECT 1",
  .faults = faults,
  .settle = settle,
  .read_cell = "SELECT TOP 2 {column} FROM {table} WHERE ({filter})",
  .lock_cell = "SELECT TOP 2 {column} FROM {table} WITH (UPDLOCK, HOLDLOCK) WHERE ({filter})",
  .integer = "bigint",
  .cast_integer = "decimal(38)",
  .schemas =
      "SELECT name FROM sys.schemas WHERE schema_id < 16384 AND name NOT IN ('sys', 'INFORMATION_SCHEMA')",
  .own_schema = "SCHEMA_NAME()",
  .sequences = &sequences,
};
