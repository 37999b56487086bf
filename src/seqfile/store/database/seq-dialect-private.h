/* All that differs between databases. Statements are templates for seq_sql(); NULL is "there is none". */
#pragma once

#include "seqfile/base/seq-error.h"
#include "seqfile/store/database/seq-catalog.h"
#include "seqfile/store/database/seq-odbc-private.h"

typedef struct _SeqSession SeqSession;

/* A `default_pattern` for [DATABASE.][SCHEMA.]NAME.NEXTVAL. */
#define SEQ_NAME_PATTERN "\"(?:[^\"]|\"\")+\"|[\\w$#]+"
#define SEQ_DOTTED_NEXTVAL_PATTERN "(?:(" SEQ_NAME_PATTERN ")\\.)?(" SEQ_NAME_PATTERN ")\\.\"?NEXTVAL"

/* A driver's error, by SQLSTATE, native code and text (each optional), and what it means. */
typedef struct {
  const char *state;
  gint64 native;
  const char *text;
  SeqError code;
} SeqFaultRule;

/* {object} is the quoted schema and name; {schema} and {name} are the parts as they are. */
typedef struct {
  /* Rows of schema, name, start, increment, min, max, cycles, cache, ordered, next. It ends in a WHERE
   * clause, to which conditions on the two columns are added. */
  const char *list;
  const char *schema_column;
  const char *name_column;
  const char *needs_no_schema; /* a condition: the bare name means this one */
  /* Optional: fills in what `list` cannot give, for the SeqNativeSequence of each row. */
  gboolean (*complete)(SeqSession *session, GPtrArray *sequences, const SeqRows *rows, GError **error);

  const char *expression;
  const char *advice; /* N_(): where the expression may go, and what its values are like */
  const char *draw;   /* {count} rows of one value */
  const char *draw_one;
  const char *draw_runs; /* optional: rows of first, count and count again; {increment} */

  const char *create;        /* {start} {increment} {min} {max} {cache} {cycle} {order} */
  gint64 margin;             /* how far the bounds must stay from the ends of the 64-bit range */
  const char *no_cache;      /* for {cache} */
  const char *no_cycle;      /* for {cycle} */
  const char *recreate;      /* as `create`, where there is no `restart` */
  const char *restart;       /* {next} */
  const char *forward;       /* atomic and forward only; {next} */
  const char *lock;          /* in a transaction, keeps others from drawing; {increment} */
  const char *set_default;   /* {table} {column} {expression} */
  const char *default_limit; /* N_(): which columns take it, where it does not replace any default */
  /* Rows of schema, table and column; then the sequence's schema and name, or the text of the default if
   * there is a pattern whose two groups find them in it. */
  const char *dependents;
  const char *default_pattern;
  gboolean guards_drop;    /* a sequence with dependents cannot be dropped */
  const char *is_volatile; /* gives a row if a crash would lose the position */
} SeqSequenceSql;

typedef struct {
  const char *id;
  const char *title;
  const char *marks; /* lower-case words, split by "|", one of which is in its drivers' and product's names */
  const char *driver;  /* the usual one's name */
  const char *package; /* the Debian package that has it */
  const char *port;
  const char *const *form; /* pairs of ODBC key and a template of the form's fields; ends with NULL */
  gboolean is_file;
  gboolean ignores_braces; /* the driver takes them for part of a value */
  const char *tls[2]; /* a key and value that try TLS, for a string with neither that key nor a data source */
  const char *hush;   /* keys for a login that reaches no server; see seq_connection_dup_hush() */

  const char *quotes; /* the opening and closing one */
  gboolean has_backslash_escapes;
  const char *literal_prefix;
  gsize name_limit; /* in bytes, where longer names are cut without an error */

  /* Both have {seconds}, for the whole call, and {lock_seconds}. */
  const char *options; /* for the ODBC string; they replace the user's */
  const char *const *setup;
  const char *ping;           /* without one, only a file's sessions are kept */
  const SeqFaultRule *faults; /* ends with an empty row */
  /* Optional: makes sure that a crash keeps what was drawn or, if `committed`, written. */
  gboolean (*settle)(SeqSession *session, gboolean committed, GError **error);

  /* {table} is quoted with its schema, and {column} is quoted; {schema} and {name} are as they are. */
  const char *begin;        /* NULL leaves transactions to the driver */
  const char *read_cell;    /* at least two rows, if there are; {filter} */
  const char *lock_cell;    /* the same under a lock; {lock_seconds}; NULL takes it with an UPDATE */
  const char *unsafe_table; /* gives a row if the table has no locks or a crash would empty it */
  const char *integer;      /* a type for 64-bit numbers */
  const char *cast_integer; /* the same in a CAST */
  const char *table_options;
  /* The {furthest} (MIN or MAX) of a column; then whether a policy hides rows; then, where the column's type
   * does not tell, whether it holds text. NULL asks for the first alone. */
  const char *furthest_key;
  const char
      *non_number; /* gives a value of the column that CAST would take for a number, though it is none */

  const char *schemas;
  const char *own_schema; /* an expression */
  const char *tables;     /* {schema} is an expression here; NULL asks information_schema */
  const char *columns;    /* the same, with {name} */
  const SeqSequenceSql *sequences;
} SeqDialect;

extern const SeqDialect seq_postgresql_dialect;
extern const SeqDialect seq_mariadb_dialect;
extern const SeqDialect seq_sqlite_dialect;
extern const SeqDialect seq_oracle_dialect;
extern const SeqDialect seq_sql_server_dialect;
extern const SeqDialect seq_snowflake_dialect;
/* Standard SQL, for any other database. */
extern const SeqDialect seq_standard_dialect;

/* The named ones; ends with NULL. */
extern const SeqDialect *const seq_dialects[];

/* By the name of a driver, a product or a JDBC scheme; the standard one if none fits. */
const SeqDialect *seq_dialect_recognize(const char *name);

char *seq_dialect_quote(const SeqDialect *self, const char *name);
/* `schema` may be NULL or empty. */
char *seq_dialect_qualify(const SeqDialect *self, const char *schema, const char *name);

/* Fills in a template from pairs of key and value. {key} is replaced by the value as it is, {'key} by a
 * string literal and {"key} by a quoted name. */
char *seq_sql(const SeqDialect *dialect, const char *pattern, ...) G_GNUC_NULL_TERMINATED;
char *seq_sql_fill(const SeqDialect *dialect, const char *pattern, const SeqFields *values);
