#include "seqfile/store/database/seq-dialect-private.h"

static const SeqFaultRule faults[] = {
  { .native = 1, .text = "no such table", .code = SEQ_ERROR_NOT_FOUND },
  { .native = 5, .code = SEQ_ERROR_BUSY },
  { .native = 8, .code = SEQ_ERROR_REFUSED },
  { NULL },
};

const SeqDialect seq_sqlite_dialect = {
  .id = "sqlite",
  .title = "SQLite",
  .marks = "sqlite",
  .driver = "SQLite3",
  .package = "libsqliteodbc",
  .form = (const char *const[]){ "Database", "{database}", NULL },
  .is_file = TRUE,
  /* An unknown name in double quotes would be read as a string. */
  .quotes = "``",
  /* FULL does not sync the journal's deletion. The driver waits twice its Timeout. */
  .options = "SyncPragma=EXTRA;BigInt=1;Timeout={lock_seconds}000",
  /* The driver ignores a failure of its own PRAGMA, such as on a locked file. */
  .setup = (const char *const[]){ "PRAGMA synchronous = EXTRA", NULL },
  .faults = faults,
  .begin = "BEGIN IMMEDIATE",
  .read_cell = "SELECT CAST({column} AS TEXT) FROM {table} WHERE ({filter}) LIMIT 2",
  .lock_cell = "SELECT CAST({column} AS TEXT) FROM {table} WHERE ({filter}) LIMIT 2",
  .integer = "INTEGER",
  .cast_integer = "INTEGER",
  /* Any column can hold text, which sorts after all numbers. */
  .furthest_key = "SELECT CAST(CAST({furthest}({column}) AS INTEGER) AS TEXT), 0, "
                  "(SELECT typeof(MAX({column})) IN ('text', 'blob') FROM {table}) FROM {table}",
  .non_number = "SELECT CAST({column} AS TEXT) FROM {table} "
                "WHERE trim({column}) <> '' AND CAST({column} AS NUMERIC) <> {column} LIMIT 1",
  .schemas = "SELECT name FROM pragma_database_list",
  .own_schema = "'main'",
  .tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite!_%' ESCAPE '!'",
  .columns = "SELECT name FROM pragma_table_info({'name}, {schema})",
};
