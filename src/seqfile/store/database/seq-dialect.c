#include "seqfile/store/database/seq-dialect-private.h"

#include <string.h>

const SeqDialect *const seq_dialects[] = {
  &seq_postgresql_dialect,
  &seq_mariadb_dialect,
  &seq_sqlite_dialect,
  &seq_oracle_dialect,
  &seq_sql_server_dialect,
  &seq_snowflake_dialect,
  NULL,
};

static const SeqFaultRule standard_faults[] = {
  { .state = "42S02", .code = SEQ_ERROR_NOT_FOUND },
  { .state = "42501", .code = SEQ_ERROR_REFUSED },
  { NULL },
};

const SeqDialect seq_standard_dialect = {
  .id = "odbc",
  .title = "ODBC",
  .quotes = "\"\"",
  .faults = standard_faults,
  .read_cell = "SELECT {column} FROM {table} WHERE ({filter})",
  .integer = "DECIMAL(19)",
  .cast_integer = "DECIMAL(19)",
};

const SeqDialect *
seq_dialect_recognize(const char *name)
{
  g_autofree char *lower = g_ascii_strdown(name, -1);

  for (const SeqDialect *const *dialect = seq_dialects; *dialect != NULL; dialect++) {
    g_auto(GStrv) marks = g_strsplit((*dialect)->marks, "|", -1);

    for (char **mark = marks; *mark != NULL; mark++) {
      if (strstr(lower, *mark) != NULL)
        return *dialect;
    }
  }
  return &seq_standard_dialect;
}

static void
append_quoted(GString *sql, const char *text, const char *quotes, gboolean doubles_backslash)
{
  g_string_append_c(sql, quotes[0]);
  for (; *text != '\0'; text++) {
    if (*text == quotes[1] || (doubles_backslash && *text == '\\'))
      g_string_append_c(sql, *text);
    g_string_append_c(sql, *text);
  }
  g_string_append_c(sql, quotes[1]);
}

char *
seq_dialect_quote(const SeqDialect *self, const char *name)
{
  return seq_dialect_qualify(self, NULL, name);
}

char *
seq_dialect_qualify(const SeqDialect *self, const char *schema, const char *name)
{
  GString *sql = g_string_new(NULL);

  if (schema != NULL && *schema != '\0') {
    append_quoted(sql, schema, self->quotes, FALSE);
    g_string_append_c(sql, '.');
  }
  append_quoted(sql, name, self->quotes, FALSE);
  return g_string_free(sql, FALSE);
}

static void
append_value(GString *sql, const SeqDialect *dialect, const char *key, const SeqFields *values)
{
  const char *value = seq_fields_get(values, key + (*key == '\'' || *key == '"'));

  g_assert(value != NULL);
  if (*key == '\'') {
    g_string_append(sql, dialect->literal_prefix != NULL ? dialect->literal_prefix : "");
    append_quoted(sql, value, "''", dialect->has_backslash_escapes);
  } else if (*key == '"') {
    append_quoted(sql, value, dialect->quotes, FALSE);
  } else {
    g_string_append(sql, value);
  }
}

char *
seq_sql_fill(const SeqDialect *dialect, const char *pattern, const SeqFields *values)
{
  GString *sql = g_string_new(NULL);
  const char *open;

  while ((open = strchr(pattern, '{')) != NULL) {
    gsize length = strcspn(open + 1, "}");
    g_autofree char *key = g_strndup(open + 1, length);

    g_string_append_len(sql, pattern, open - pattern);
    append_value(sql, dialect, key, values);
    pattern = open + length + 2;
  }
  return g_string_free(g_string_append(sql, pattern), FALSE);
}

char *
seq_sql(const SeqDialect *dialect, const char *pattern, ...)
{
  g_autoptr(SeqFields) values = seq_fields_new();
  const char *key;
  va_list pairs;

  va_start(pairs, pattern);
  while ((key = va_arg(pairs, const char *)) != NULL)
    seq_fields_set(values, key, va_arg(pairs, const char *));
  va_end(pairs);
  return seq_sql_fill(dialect, pattern, values);
}
