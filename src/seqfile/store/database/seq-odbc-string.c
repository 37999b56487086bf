#include "seqfile/store/database/seq-odbc-string-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/store/database/seq-dialect-private.h"

/* clang-format off */
static const char *const accepted_keys[] = {
  "Driver", "DSN", "Server", "Port", "Database", "Uid", "Host", "Hostname", "Socket", "DBQ", "Schema",
  "ServiceName", "Instance", "Protocol", "Description", "App", "Charset", "ReadOnly", "Timeout",
  /* PostgreSQL */
  "SSLmode", "KeepaliveTime", "KeepaliveInterval", "CommLog", "UseServerSidePrepare", "UseDeclareFetch",
  /* MariaDB */
  "CONN_TIMEOUT", "TCPIP", "FORCETLS", "SSLVERIFY", "SSLCA", "SSLCAPATH", "SSLCERT", "SSLKEY", "SSLCIPHER",
  "TLSVERSION", "TLSPEERFP",
  /* SQLite */
  "NoCreat", "SyncPragma", "BigInt",
  /* SQL Server */
  "Encrypt", "TrustServerCertificate", "HostnameInCertificate", "Trusted_Connection", "Authentication",
  "MultiSubnetFailover", "ApplicationIntent", "TDS_Version",
  /* Snowflake */
  "Account", "Warehouse", "Role", "Authenticator", "login_timeout",
};

static const struct {
  const char *synonym;
  const char *key;
} synonyms[] = {
  { "Servername", "Server" }, { "DB", "Database" }, { "User", "Uid" }, { "Username", "Uid" }, { "User ID", "Uid" },
};
/* clang-format on */

static const char *
find_key(const char *written)
{
  for (gsize i = 0; i < G_N_ELEMENTS(accepted_keys); i++) {
    if (g_ascii_strcasecmp(written, accepted_keys[i]) == 0)
      return accepted_keys[i];
  }
  for (gsize i = 0; i < G_N_ELEMENTS(synonyms); i++) {
    if (g_ascii_strcasecmp(written, synonyms[i].synonym) == 0)
      return synonyms[i].key;
  }
  return NULL;
}

static gboolean
matches(const char *pattern, const char *text)
{
  return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

static gboolean
refuse_password(GError **error)
{
  return seq_fail(error, SEQ_ERROR_INVALID,
                  _("An ODBC string cannot hold a password. Take it out, and save it in the keyring or set "
                    "SEQEDIT_PASSWORD_<NAME>."));
}

static gboolean
refuse_key(const char *written, GError **error)
{
  if (matches("pwd|pass|secret|token", written))
    return refuse_password(error);
  return seq_fail(error, SEQ_ERROR_INVALID,
                  _("The ODBC key “%s” is not accepted, because keys that are not known can load code or "
                    "write files. Put it in a data source of your odbc.ini, and name that with DSN=."),
                  written);
}

/* Reads up to the next ";", and moves `cursor` past it. */
static char *
read_value(const char **cursor)
{
  g_autoptr(GString) value = g_string_new(NULL);
  const char *at = *cursor + strspn(*cursor, " ");

  if (*at != '{') {
    gsize length = strcspn(at, ";");

    *cursor = at + length + (at[length] == ';');
    return g_strchomp(g_strndup(at, length));
  }
  for (at++; *at != '}' || at[1] == '}'; at += 1 + (*at == '}')) {
    if (*at == '\0')
      return NULL;
    g_string_append_c(value, *at);
  }
  at += 1 + strspn(at + 1, " ");
  if (*at != ';' && *at != '\0')
    return NULL;
  *cursor = at + (*at == ';');
  return g_strdup(value->str);
}

static gboolean
read_pair(const char **cursor, SeqFields *keys, GError **error)
{
  gsize length = strcspn(*cursor, "=;");
  g_autofree char *written = g_strstrip(g_strndup(*cursor, length));
  const char *key = find_key(written);
  g_autofree char *value = NULL;

  if ((*cursor)[length] != '=' || (key == NULL && !matches("^[a-z][a-z0-9_ ]*$", written)))
    return seq_fail(error, SEQ_ERROR_INVALID,
                    _("An ODBC string is a list of KEY=VALUE, such as “Driver={PostgreSQL "
                      "Unicode};Server=db1;Database=shop;Uid=etl”."));
  if (key == NULL)
    return refuse_key(written, error);
  *cursor += length + 1;
  if ((value = read_value(cursor)) == NULL)
    return seq_fail(error, SEQ_ERROR_INVALID, _("The braces around the value of %s do not close."), key);
  if (seq_fields_get(keys, key) != NULL)
    return seq_fail(error, SEQ_ERROR_INVALID, _("The ODBC string gives %s twice. Keep one."), key);
  if (*value != '\0')
    seq_fields_set(keys, key, value);
  return TRUE;
}

static gboolean
has_control(const char *text)
{
  while (*text != '\0' && !g_ascii_iscntrl(*text))
    text++;
  return *text != '\0';
}

/* Drivers disagree on braces, so a value that needs them could pass a key of its own. */
static gboolean
check_value(const char *key, const char *value, gboolean is_path, GError **error)
{
  if ((strpbrk(value, "=@") != NULL && matches("(pwd|password)\\s*=|://[^/]*:[^/]*@", value)) ||
      (g_str_equal(key, "DBQ") && matches("/.*@", value)))
    return refuse_password(error);
  if (has_control(value) || (!is_path && strpbrk(value, ";{}") != NULL))
    return seq_fail(error, SEQ_ERROR_INVALID,
                    _("The value of %s cannot hold a semicolon, a brace or a control character."), key);
  if (g_str_equal(key, "Driver") && strpbrk(value, "/\\.") != NULL &&
      matches("[/\\\\]|\\.(so|dll|dylib)\\b", value))
    return seq_fail(error, SEQ_ERROR_INVALID,
                    _("Driver must be the name of an installed driver, not a path. “odbcinst -q -d” lists "
                      "them."));
  if (g_str_equal(key, "CommLog") && !g_str_equal(value, "0"))
    return refuse_key(key, error);
  return TRUE;
}

static gboolean
check_keys(const SeqFields *keys, GError **error)
{
  const char *driver = seq_fields_get(keys, "Driver");
  gboolean is_file = driver != NULL && seq_dialect_recognize(driver)->is_file;

  if ((driver == NULL) == (seq_fields_get(keys, "DSN") == NULL))
    return seq_fail(error, SEQ_ERROR_INVALID, _("An ODBC string needs either Driver= or DSN=."));
  if (is_file && seq_fields_get(keys, "Database") == NULL)
    return seq_fail(error, SEQ_ERROR_INVALID, _("SQLite needs its file, as Database=."));
  for (guint i = 0; i < seq_fields_get_count(keys); i++) {
    const char *key = seq_fields_get_key(keys, i);

    if (!check_value(key, seq_fields_get(keys, key), is_file && g_str_equal(key, "Database"), error))
      return FALSE;
  }
  return TRUE;
}

SeqFields *
seq_odbc_string_parse(const char *text, GError **error)
{
  g_autoptr(SeqFields) keys = seq_fields_new();

  if (strlen(text) > 4096 || !g_utf8_validate(text, -1, NULL)) {
    seq_fail(error, SEQ_ERROR_INVALID, _("An ODBC string must be UTF-8 text of at most 4,096 bytes."));
    return NULL;
  }
  while (*(text += strspn(text, "; \t\r\n")) != '\0') {
    if (!read_pair(&text, keys, error))
      return NULL;
  }
  return check_keys(keys, error) ? g_steal_pointer(&keys) : NULL;
}

void
seq_odbc_string_append_braced(GString *out, const char *key, const char *value)
{
  g_autoptr(GString) doubled = g_string_new(value);

  g_string_replace(doubled, "}", "}}", 0);
  g_string_append_printf(out, "%s%s={%s}", out->len > 0 ? ";" : "", key, doubled->str);
}

static void
append_key(GString *out, const char *key, const char *value)
{
  if (g_str_equal(key, "Driver") || strpbrk(value, ";{}") != NULL)
    seq_odbc_string_append_braced(out, key, value);
  else
    g_string_append_printf(out, "%s%s=%s", out->len > 0 ? ";" : "", key, value);
}

/* In one order, with the driver first as the driver manager wants it. */
char *
seq_odbc_string_format(const SeqFields *keys)
{
  GString *out = g_string_new(NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(accepted_keys); i++) {
    if (seq_fields_is_filled(keys, accepted_keys[i]))
      append_key(out, accepted_keys[i], seq_fields_get(keys, accepted_keys[i]));
  }
  return g_string_free(out, FALSE);
}
