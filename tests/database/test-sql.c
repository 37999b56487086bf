/* SQL and connection strings as text. For Oracle, SQL Server and Snowflake this is all that is tested. */
#include <string.h>

#include "seqfile/store/database/seq-connection-form-private.h"
#include "seqfile/store/database/seq-native-private.h"
#include "seqfile/store/database/seq-odbc-string-private.h"
#include "seqfile/store/database/seq-sql-text-private.h"

static void
assert_text(char *text, const char *expected)
{
  g_assert_cmpstr(text, ==, expected);
  g_free(text);
}

static void
test_filters(void)
{
  static const char *const accepted[] = {
    "",
    "id = 'a;b' AND (n - 1 > 2 OR \"x;\"\"\" = 'it''s -- ok')",
    "`key` = 1",
    "[my key] = 1 AND a[1] = 2",
  };
  static const char *const refused[] = {
    "1=1; DROP TABLE t",
    "1=1) OR (1=1",
    "(1=1",
    "a = 'open",
    "1=1 -- x",
    "1=1 /* x */",
    "1=1 # x",
    "a = '\\'; b = ''",
    "a = $$'$$; SELECT '",
    "[a'] = 1; SELECT ['] ",
    "`;` = 1",
    "a = ?",
    "{call p}",
    "a = q'[']'",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(accepted); i++)
    g_assert_true(seq_sql_check_filter(accepted[i], NULL));
  for (gsize i = 0; i < G_N_ELEMENTS(refused); i++)
    g_assert_false(seq_sql_check_filter(refused[i], NULL));
}

static char *
make_text(GRand *random, const char *alphabet)
{
  GString *text = g_string_new(NULL);

  for (int left = g_rand_int_range(random, 1, 7); left > 0; left--)
    g_string_append_c(text, alphabet[g_rand_int_range(random, 0, (int)strlen(alphabet))]);
  return g_string_free(text, FALSE);
}

static void
test_any_name_reads_back(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(6);

  for (int i = 0; i < 20000; i++) {
    g_autofree char *schema = make_text(random, "aB.\" ;'");
    g_autofree char *name = make_text(random, "aB.\" ;'");
    g_autofree char *joined = seq_sql_name_join(schema, name);
    g_autofree char *read_schema = NULL;
    g_autofree char *read_name = NULL;

    g_assert_true(seq_sql_name_resolve(NULL, joined, &read_schema, &read_name, NULL));
    g_assert_cmpstr(read_schema, ==, schema);
    g_assert_cmpstr(read_name, ==, name);
  }
}

/* Whatever is accepted reaches a driver as the same keys, however that reads braces. */
static void
test_no_value_passes_a_key(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(6);
  guint accepted = 0;

  for (int i = 0; i < 3000; i++) {
    g_autofree char *value = make_text(random, "aaa=;{} ");
    g_autofree char *text = g_strconcat("DSN=d;Server=", value, NULL);
    g_autoptr(SeqFields) keys = seq_odbc_string_parse(text, NULL);
    g_autofree char *written = keys != NULL ? seq_odbc_string_format(keys) : NULL;
    g_auto(GStrv) pairs = written != NULL ? g_strsplit(written, ";", -1) : NULL;

    if (written == NULL)
      continue;
    accepted++;
    g_assert_cmpuint(g_strv_length(pairs), ==, seq_fields_get_count(keys));
    g_assert_null(strpbrk(written, "{}"));
  }
  g_assert_cmpuint(accepted, >, 100);
}

static void
test_refused_strings(void)
{
  static const char *const refused[] = {
    "Server=h",
    "DSN=d;Driver=x",
    "DSN=d; p w d =x",
    "DSN=d;Password=x",
    "DSN=d;Database=postgres://u:p@h/d",
    "DSN=d;DBQ=u/p@h",
    "Driver=libx.so",
    "Driver=..\\x",
    "DSN=d;SAVEFILE=f",
    "FILEDSN=f",
    "DSN=d;TraceFile=f",
    "DSN=d;PLUGIN_DIR=f",
    "DSN=d;pqopt={passfile=f}",
    "DSN=d;ConnSettings=x",
    "DSN=d;OPTION=4",
    "DSN=d;CommLog=1",
    "DSN=d;Server=a;Servername=b",
    "DSN=d;Server={a",
    "DSN=d;Server=a\nb",
    "DSN=d;Database={a;LoadExt=x}",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(refused); i++)
    g_assert_null(seq_odbc_string_parse(refused[i], NULL));
}

static void
test_forms(void)
{
  g_auto(GStrv) types = seq_connection_form_dup_types();

  for (char **type = types; *type != NULL; type++) {
    g_autoptr(SeqFields) form = seq_connection_form_make(*type);
    g_autoptr(SeqFields) again = NULL;
    g_autofree char *odbc = NULL;
    g_autofree char *more = NULL;

    for (guint i = 1; i < seq_fields_get_count(form); i++) {
      g_autofree char *key = g_strdup(seq_fields_get_key(form, i));

      seq_fields_set(form, key, g_str_equal(key, SEQ_FORM_PORT) ? "77" : key);
    }
    odbc = seq_connection_form_to_odbc(form, NULL);
    again = seq_connection_form_from_odbc(odbc);
    for (guint i = 0; i < seq_fields_get_count(form); i++)
      g_assert_cmpstr(seq_fields_get(again, seq_fields_get_key(form, i)), ==,
                      seq_fields_get(form, seq_fields_get_key(form, i)));
    more = g_strconcat(odbc, ";SSLmode=require", NULL);
    g_assert_null(seq_connection_form_from_odbc(more));
  }
}

static void
test_jdbc(void)
{
  static const char *const cases[][2] = {
    { "jdbc:mysql://h/d?useSSL=true",
      "Driver={MariaDB Unicode};Server=h;Port=3306;Database=d;Uid=u;SSLVERIFY=1" },
    { "jdbc:sqlserver://h:14;databaseName=d;password=p",
      "Driver={ODBC Driver 18 for SQL Server};Server=h,14;Database=d;Uid=u" },
    { "jdbc:oracle:thin:scott/tiger@h:15:xe", "Driver={Oracle};Uid=scott;DBQ=(DESCRIPTION=(ADDRESS=(PROTOCOL="
                                              "TCP)(HOST=h)(PORT=15))(CONNECT_DATA=(SID=xe)))" },
    { "jdbc:sqlserver://h;instanceName=two;databaseName=d",
      "Driver={ODBC Driver 18 for SQL Server};Server=h\\two;Database=d;Uid=u" },
    { "jdbc:snowflake://a.example/?db=d&warehouse=w",
      "Driver={SnowflakeDSIIDriver};Server=a.example;Database=d;Uid=u;Warehouse=w" },
    { "jdbc:sqlite:./data/a.db", "Driver={SQLite3};Database=./data/a.db" },
    { "jdbc:postgresql://a,b/d", NULL },
    { "jdbc:h2:mem:x", NULL },
    { "", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_text(seq_connection_form_jdbc_to_odbc(cases[i][0], "u", NULL), cases[i][1]);
}

static const SeqNativeSequence odd = {
  (char *)"S", (char *)"a'\"]b", .start = 1, .increment = 1, .min = 1,
  .max = 999,  .cache = 1,       .next = 1,  .known = TRUE,
};

/* Scenarios 15 and 16. */
static void
test_snowflake(void)
{
  const SeqDialect *dialect = &seq_snowflake_dialect;

  assert_text(seq_native_write_advance(dialect, &odd, 701),
              "SELECT \"S\".\"a'\"\"]b\".NEXTVAL FROM TABLE(GENERATOR(ROWCOUNT => 700))");
  assert_text(seq_native_write_reset(dialect, &odd, 701),
              "CREATE OR REPLACE SEQUENCE \"S\".\"a'\"\"]b\" START = 701 INCREMENT = 1 NOORDER");
  assert_text(seq_native_write(dialect, dialect->sequences->create,
                               &(SeqNativeSequence){ (char *)"", (char *)"N", 5, 2, .ordered = TRUE }, NULL,
                               0),
              "CREATE SEQUENCE \"N\" START = 5 INCREMENT = 2 ORDER");
  g_assert_nonnull(strstr(dialect->sequences->advice, "out of order"));
}

static void
test_oracle_and_sql_server(void)
{
  assert_text(seq_native_write_reset(&seq_oracle_dialect, &odd, 7),
              "ALTER SEQUENCE \"S\".\"a'\"\"]b\" RESTART START WITH 7");
  assert_text(seq_native_write_advance(&seq_oracle_dialect, &odd, 7),
              "SELECT \"S\".\"a'\"\"]b\".NEXTVAL FROM dual CONNECT BY LEVEL <= 6");
  assert_text(
      seq_native_write_advance(&seq_sql_server_dialect, &odd, 7),
      "SET NOCOUNT ON; DECLARE @first sql_variant; EXEC sys.sp_sequence_get_range N'[S].[a''\"]]b]', 6, "
      "@first OUTPUT; SET NOCOUNT OFF; SELECT CAST(@first AS decimal(38)), 6, 6");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sql/filters", test_filters);
  g_test_add_func("/sql/any-name-reads-back", test_any_name_reads_back);
  g_test_add_func("/sql/snowflake", test_snowflake);
  g_test_add_func("/sql/oracle-and-sql-server", test_oracle_and_sql_server);
  g_test_add_func("/odbc/no-value-passes-a-key", test_no_value_passes_a_key);
  g_test_add_func("/odbc/refused", test_refused_strings);
  g_test_add_func("/odbc/forms", test_forms);
  g_test_add_func("/odbc/jdbc", test_jdbc);
  return g_test_run();
}
