/* Written from Snowflake's documentation; not run against a server. */
#include "seqfile/store/database/seq-dialect-private.h"

#include <glib/gi18n-lib.h>

static const SeqSequenceSql sequences = {
  .list = "SELECT sequence_schema, sequence_name, start_value, \"INCREMENT\", NULL, NULL, 0, 1, "
          "IFF(ordered = 'YES', 1, 0), next_value FROM information_schema.sequences WHERE 1 = 1",
  .schema_column = "sequence_schema",
  .name_column = "sequence_name",
  .needs_no_schema = "sequence_schema = CURRENT_SCHEMA()",
  .expression = "{object}.NEXTVAL",
  .advice = N_("Snowflake’s values are unique but not consecutive: real ones may skip, and with NOORDER they "
               "may arrive out of order."),
  .draw = "SELECT {object}.NEXTVAL FROM TABLE(GENERATOR(ROWCOUNT => {count}))",
  .draw_one = "SELECT {object}.NEXTVAL",
  .create = "CREATE SEQUENCE {object} START = {start} INCREMENT = {increment} {order}",
  .recreate = "CREATE OR REPLACE SEQUENCE {object} START = {next} INCREMENT = {increment} {order}",
  .set_default = "ALTER TABLE {table} ALTER COLUMN {column} SET DEFAULT {expression}",
  .default_limit = N_("Snowflake takes this only for a column whose default is a sequence already."),
  .dependents =
      "SELECT table_schema, table_name, column_name, column_default FROM information_schema.columns "
      "WHERE column_default ILIKE '%.NEXTVAL%' ORDER BY 1, 2, 3",
  .default_pattern = SEQ_DOTTED_NEXTVAL_PATTERN,
};

static const SeqFaultRule faults[] = {
  { .state = "42S02", .code = SEQ_ERROR_NOT_FOUND },
  { .state = "42501", .code = SEQ_ERROR_REFUSED },
  { .native = 625, .code = SEQ_ERROR_BUSY },
  { NULL },
};

const SeqDialect seq_snowflake_dialect = {
  .id = "snowflake",
  .title = "Snowflake",
  .marks = "snowflake",
  .driver = "SnowflakeDSIIDriver",
  .form = (const char *const[]){ "Server", "{server}", "Database", "{database}", "Uid", "{user}", NULL },
  .quotes = "\"\"",
  .has_backslash_escapes = TRUE,
  .options = "login_timeout={seconds};tracing=0",
  .setup = (const char *const[]){ "ALTER SESSION SET LOCK_TIMEOUT = {lock_seconds}, "
                                  "STATEMENT_TIMEOUT_IN_SECONDS = {seconds}",
                                  NULL },
  .ping = "SELECT 1",
  .faults = faults,
  .read_cell = "SELECT {column} FROM {table} WHERE ({filter}) LIMIT 2",
  .integer = "NUMBER(19)",
  .cast_integer = "NUMBER(38)",
  .schemas = "SELECT schema_name FROM information_schema.schemata WHERE schema_name <> 'INFORMATION_SCHEMA'",
  .own_schema = "CURRENT_SCHEMA()",
  .sequences = &sequences,
};
