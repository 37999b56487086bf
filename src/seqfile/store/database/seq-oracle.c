/* Written from the documentation of Oracle 18c and later; not run against a server. */
#include "seqfile/store/database/seq-dialect-private.h"

#include <glib/gi18n-lib.h>

#define OWN_SCHEMA "SYS_CONTEXT('USERENV', 'CURRENT_SCHEMA')"

static const SeqSequenceSql sequences = {
  .list = "SELECT sequence_owner, sequence_name, NULL, TO_CHAR(increment_by), TO_CHAR(min_value), "
          "TO_CHAR(max_value), DECODE(cycle_flag, 'Y', 1, 0), TO_CHAR(cache_size), "
          "DECODE(order_flag, 'Y', 1, 0), TO_CHAR(last_number) FROM all_sequences WHERE 1 = 1",
  .schema_column = "sequence_owner",
  .name_column = "sequence_name",
  .needs_no_schema = "sequence_owner = " OWN_SCHEMA,
  .expression = "{object}.NEXTVAL",
  .advice =
      N_("Oracle refuses NEXTVAL in a query with GROUP BY, DISTINCT or ORDER BY, and in a subquery. Put "
         "it in the outer select or in the insert."),
  .draw = "SELECT {object}.NEXTVAL FROM dual CONNECT BY LEVEL <= {count}",
  .draw_one = "SELECT {object}.NEXTVAL FROM dual",
  .create =
      "CREATE SEQUENCE {object} START WITH {start} INCREMENT BY {increment} MINVALUE {min} MAXVALUE {max} "
      "{cache} {cycle} {order}",
  .no_cache = "NOCACHE",
  .no_cycle = "NOCYCLE",
  .restart = "ALTER SEQUENCE {object} RESTART START WITH {next}",
  .set_default = "ALTER TABLE {table} MODIFY {column} DEFAULT {expression}",
  .dependents = "SELECT owner, table_name, column_name, data_default FROM all_tab_columns "
                "WHERE default_length > 8 ORDER BY 1, 2, 3",
  .default_pattern = SEQ_DOTTED_NEXTVAL_PATTERN,
  /* Each session gets the same values from such a one. */
  .is_volatile = "SELECT 'SESSION' FROM all_sequences WHERE sequence_owner = {'schema} AND "
                 "sequence_name = {'name} AND session_flag = 'Y'",
};

static const SeqFaultRule faults[] = {
  { .native = 942, .code = SEQ_ERROR_NOT_FOUND },
  { .native = 2289, .code = SEQ_ERROR_NOT_FOUND },
  { .native = 1031, .code = SEQ_ERROR_REFUSED },
  { .native = 54, .code = SEQ_ERROR_BUSY },
  { .native = 30006, .code = SEQ_ERROR_BUSY },
  { .native = 8004, .code = SEQ_ERROR_EXHAUSTED },
  { NULL },
};

const SeqDialect seq_oracle_dialect = {
  .id = "oracle",
  .title = "Oracle",
  .marks = "oracle|libsqora",
  .driver = "Oracle",
  .port = "1521",
  .form = (const char *const[]){ "DBQ", "{server}:{port}/{database}", "Uid", "{user}", NULL },
  .ignores_braces = TRUE,
  .quotes = "\"\"",
  .setup = (const char *const[]){ "ALTER SESSION SET COMMIT_WAIT = WAIT", NULL },
  .ping = "SELECT 1 FROM dual",
  .faults = faults,
  .read_cell = "SELECT {column} FROM {table} WHERE ({filter}) AND ROWNUM <= 2",
  .lock_cell = "SELECT {column} FROM {table} WHERE ({filter}) AND ROWNUM <= 2 FOR UPDATE WAIT {lock_seconds}",
  .unsafe_table = "SELECT 'temporary' FROM all_tables WHERE owner = NVL({'schema}, " OWN_SCHEMA ") AND "
                  "table_name = {'name} AND temporary = 'Y'",
  .integer = "NUMBER(19)",
  .cast_integer = "NUMBER(38)",
  .schemas = "SELECT username FROM all_users",
  .own_schema = OWN_SCHEMA,
  .tables = "SELECT table_name FROM all_tables WHERE owner = {schema}",
  .columns = "SELECT column_name FROM all_tab_columns WHERE owner = {schema} AND table_name = {'name}",
  .sequences = &sequences,
};
