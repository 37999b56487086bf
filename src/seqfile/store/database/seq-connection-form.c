#include "seqfile/store/database/seq-connection-form-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/store/database/seq-dialect-private.h"
#include "seqfile/store/database/seq-odbc-string-private.h"

static const char *const form_fields[] = { SEQ_FORM_SERVER, SEQ_FORM_PORT, SEQ_FORM_DATABASE, SEQ_FORM_USER };

/**
 * seq_connection_form_dup_types:
 *
 * Returns: (transfer full): the databases that have a form: "postgresql", "mariadb" and so on
 */
GStrv
seq_connection_form_dup_types(void)
{
  g_autoptr(GStrvBuilder) types = g_strv_builder_new();

  for (const SeqDialect *const *dialect = seq_dialects; *dialect != NULL; dialect++)
    g_strv_builder_add(types, (*dialect)->id);
  return g_strv_builder_end(types);
}

const char *
seq_connection_form_get_title(const char *type)
{
  return seq_dialect_recognize(type)->title;
}

/**
 * seq_connection_form_make:
 * @type: one of seq_connection_form_dup_types()
 *
 * Returns: (transfer full): the fields that this database needs, with their usual values
 */
SeqFields *
seq_connection_form_make(const char *type)
{
  const SeqDialect *dialect = seq_dialect_recognize(type);
  SeqFields *form = seq_fields_new();

  seq_fields_set(form, SEQ_FORM_TYPE, dialect->id);
  seq_fields_set(form, SEQ_FORM_SERVER, dialect->is_file ? NULL : "");
  seq_fields_set(form, SEQ_FORM_PORT, dialect->port);
  seq_fields_set(form, SEQ_FORM_DATABASE, "");
  seq_fields_set(form, SEQ_FORM_USER, dialect->is_file ? NULL : "");
  return form;
}

/* The values with the usual port filled in, and without what this database has no use for. */
static SeqFields *
dup_values(const SeqDialect *dialect, const SeqFields *form)
{
  SeqFields *values = seq_connection_form_make(dialect->id);

  for (gsize i = 0; i < G_N_ELEMENTS(form_fields); i++) {
    g_autofree char *value = g_strdup(seq_fields_get(form, form_fields[i]));

    if (value != NULL && *g_strstrip(value) != '\0' && seq_fields_get(values, form_fields[i]) != NULL)
      seq_fields_set(values, form_fields[i], value);
  }
  return values;
}

static gboolean
check_values(const SeqDialect *dialect, const SeqFields *values, GError **error)
{
  const char *port = seq_fields_get(values, SEQ_FORM_PORT);

  if (dialect->is_file && !seq_fields_is_filled(values, SEQ_FORM_DATABASE))
    return seq_fail(error, SEQ_ERROR_INVALID, _("The connection needs a file."));
  if (!dialect->is_file && !seq_fields_is_filled(values, SEQ_FORM_SERVER))
    return seq_fail(error, SEQ_ERROR_INVALID, _("The connection needs a server."));
  if (port != NULL && !g_ascii_string_to_unsigned(port, 10, 1, G_MAXUINT16, NULL, NULL))
    return seq_fail(error, SEQ_ERROR_INVALID, _("The port must be a number from 1 to 65535, not “%s”."),
                    port);
  return TRUE;
}

static char *
format_form(const SeqFields *form, const SeqFields *more_keys, GError **error)
{
  const char *type = seq_fields_is_filled(form, SEQ_FORM_TYPE) ? seq_fields_get(form, SEQ_FORM_TYPE) : "";
  const SeqDialect *dialect = seq_dialect_recognize(type);
  g_autoptr(SeqFields) values = dup_values(dialect, form);
  g_autoptr(SeqFields) keys = seq_fields_new();
  g_autoptr(SeqFields) checked = NULL;
  g_autofree char *odbc = NULL;

  if (dialect->form == NULL) {
    seq_fail(error, SEQ_ERROR_REFUSED, _("There is no form for the database “%s”. Give an ODBC string."),
             type);
    return NULL;
  }
  if (!check_values(dialect, values, error))
    return NULL;
  seq_fields_set(keys, "Driver", dialect->driver);
  for (const char *const *pair = dialect->form; *pair != NULL; pair += 2) {
    g_autofree char *value = seq_sql_fill(dialect, pair[1], values);

    seq_fields_set(keys, pair[0], value);
  }
  /* Beside a port, SQL Server's driver would ignore the name of an instance. */
  if (dialect == &seq_sql_server_dialect && strchr(seq_fields_get(values, SEQ_FORM_SERVER), '\\') != NULL &&
      g_str_equal(seq_fields_get(values, SEQ_FORM_PORT), dialect->port))
    seq_fields_set(keys, "Server", seq_fields_get(values, SEQ_FORM_SERVER));
  if (more_keys != NULL)
    seq_fields_update(keys, more_keys);
  odbc = seq_odbc_string_format(keys);
  checked = seq_odbc_string_parse(odbc, error);
  return checked != NULL ? g_steal_pointer(&odbc) : NULL;
}

/**
 * seq_connection_form_to_odbc:
 * @form: the type and the other fields of a form; a missing port is the usual one
 * @error: return location for an error
 *
 * Returns: (transfer full): the ODBC string
 */
char *
seq_connection_form_to_odbc(const SeqFields *form, GError **error)
{
  return format_form(form, NULL, error);
}

/* Sets the fields that the pattern's named groups match. */
static gboolean
read_groups(SeqFields *form, const char *pattern, const char *text)
{
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_DUPNAMES, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;

  if (text == NULL || !g_regex_match(regex, text, 0, &match))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS(form_fields); i++) {
    g_autofree char *value = g_match_info_fetch_named(match, form_fields[i]);

    if (value != NULL && *value != '\0')
      seq_fields_set(form, form_fields[i], value);
  }
  return TRUE;
}

/**
 * seq_connection_form_from_odbc:
 * @odbc: an ODBC string
 *
 * Returns: (transfer full) (nullable): its form, or %NULL if no form can hold all of it
 */
SeqFields *
seq_connection_form_from_odbc(const char *odbc)
{
  g_autoptr(SeqFields) keys = seq_odbc_string_parse(odbc, NULL);
  const char *driver = keys != NULL ? seq_fields_get(keys, "Driver") : NULL;
  const SeqDialect *dialect = seq_dialect_recognize(driver != NULL ? driver : "");
  g_autoptr(SeqFields) form = seq_connection_form_make(dialect->id);
  g_autofree char *given = NULL;
  g_autofree char *again = NULL;

  if (dialect->form == NULL)
    return NULL;
  for (const char *const *pair = dialect->form; *pair != NULL; pair += 2) {
    g_autoptr(GString) pattern = g_string_new(pair[1]);

    g_string_replace(pattern, "{", "(?<", 0);
    g_string_replace(pattern, "}", ">.*)", 0);
    read_groups(form, pattern->str, seq_fields_get(keys, pair[0]));
    if (g_str_equal(pair[0], "Port") && !seq_fields_is_filled(keys, "Port"))
      seq_fields_set(keys, "Port", dialect->port);
  }
  given = seq_odbc_string_format(keys);
  again = seq_connection_form_to_odbc(form, NULL);
  return g_strcmp0(given, again) == 0 ? g_steal_pointer(&form) : NULL;
}

/* The URL's properties that say which data is meant, or that insist on a protected line. */
static SeqFields *
dup_jdbc_keys(const char *url, SeqFields *form)
{
  static const struct {
    const char *pattern;
    const char *key;
    const char *value;
  } properties[] = {
    { "^jdbc:postgresql.*[?&]ssl=true", "SSLmode", "verify-full" },
    { "^jdbc:postgresql.*[?&]sslmode=([^&]*)", "SSLmode" },
    /* The driver's FORCETLS alone goes on in the clear where a server has no TLS. */
    { "^jdbc:m.*[?&]((useSSL|requireSSL|verifyServerCertificate)=true|sslMode=(required|trust|verify))",
      "SSLVERIFY", "1" },
    { ";encrypt=true", "Encrypt", "yes" },
    { ";trustServerCertificate=true", "TrustServerCertificate", "yes" },
    { "^jdbc:snowflake.*[?&]warehouse=([^&]*)", "Warehouse" },
    { "^jdbc:snowflake.*[?&]schema=([^&]*)", "Schema" },
    { "^jdbc:snowflake.*[?&]role=([^&]*)", "Role" },
  };
  SeqFields *keys = seq_fields_new();

  for (gsize i = 0; i < G_N_ELEMENTS(properties); i++) {
    g_auto(GStrv) parts = g_regex_split_simple(properties[i].pattern, url, G_REGEX_CASELESS, 0);

    if (g_strv_length(parts) > 1)
      seq_fields_set(keys, properties[i].key, properties[i].value != NULL ? properties[i].value : parts[1]);
  }
  read_groups(form, "[?&;](databaseName|database|db)=(?<database>[^&;]*)", url);
  read_groups(form, "[?&;]user=(?<user>[^&;]*)", url);
  return keys;
}

/* One machine may run several databases that are told apart by name: Oracle's SID, SQL Server's instance. */
static void
add_instance(const char *url, SeqFields *form, SeqFields *keys)
{
  g_auto(GStrv) sid =
      g_regex_split_simple("^jdbc:oracle.*@([\\w.-]+):(\\d+):([\\w$#.]+)", url, G_REGEX_CASELESS, 0);
  g_auto(GStrv) instance = g_regex_split_simple(";instance(?:Name)?=([^;]+)", url, G_REGEX_CASELESS, 0);
  g_autofree char *address = NULL;

  if (g_strv_length(sid) > 3) {
    address =
        g_strdup_printf("(DESCRIPTION=(ADDRESS=(PROTOCOL=TCP)(HOST=%s)(PORT=%s))(CONNECT_DATA=(SID=%s)))",
                        sid[1], sid[2], sid[3]);
    seq_fields_set(keys, "DBQ", address);
  } else if (g_strv_length(instance) > 1) {
    address = g_strjoin("\\", seq_fields_get(form, SEQ_FORM_SERVER), instance[1], NULL);
    seq_fields_set(form, SEQ_FORM_SERVER, address);
  }
}

char *
seq_connection_form_jdbc_to_odbc(const char *url, const char *user, GError **error)
{
  static const char pattern[] =
      "^jdbc:(?:sqlite:(?<database>[^?]+)"
      "|oracle:\\w+:(?:(?<user>[^/@]+)/.*)?@(?://)?(?<server>[\\w.-]+)(?::(?<port>\\d+))?[:/"
      "](?<database>[^?]+)"
      "|(?:jtds:)?\\w+://(?<server>[\\w.\\\\-]+)(?::(?<port>\\d+))?(?:/(?<database>[^?;]*))?(?:[?;]|$))";
  g_auto(GStrv) scheme = g_regex_split_simple("^jdbc:(?:jtds:)?(\\w+):", url, G_REGEX_CASELESS, 0);
  g_autoptr(SeqFields) form = seq_fields_new();
  g_autoptr(SeqFields) keys = NULL;

  seq_fields_set(form, SEQ_FORM_USER, user);
  if (g_strv_length(scheme) < 2 ||
      (seq_dialect_recognize(scheme[1])->form != NULL && !read_groups(form, pattern, url))) {
    seq_fail(error, SEQ_ERROR_INVALID,
             _("Its JDBC URL does not have the form jdbc:TYPE://SERVER:PORT/DATABASE. Give an ODBC string."));
    return NULL;
  }
  seq_fields_set(form, SEQ_FORM_TYPE, scheme[1]);
  keys = dup_jdbc_keys(url, form);
  add_instance(url, form, keys);
  return format_form(form, keys, error);
}
