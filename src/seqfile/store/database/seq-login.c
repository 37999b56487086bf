/* What a driver is given: the user's keys, our own options, and the password. */
#include "seqfile/store/database/seq-connection-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/store/database/seq-odbc-string-private.h"
#include "seqfile/store/database/seq-trust-private.h"

/* It is looked at before the keyring. */
static char *
dup_password_variable(SeqConnection *self)
{
  g_autofree char *name = g_ascii_strup(self->name, -1);

  return g_strconcat("SEQEDIT_PASSWORD_", g_strcanon(name, G_CSET_A_2_Z G_CSET_DIGITS, '_'), NULL);
}

/* What a password is saved for: the server, the user, and how the line to it is protected. */
static char *
dup_server(SeqConnection *self)
{
  g_autoptr(SeqFields) keys = seq_fields_copy(self->keys);

  /* Some drivers take the whole address in this key. */
  if (seq_connection_get_dialect(self) != &seq_standard_dialect)
    seq_fields_set(keys, "Database", NULL);
  return seq_odbc_string_format(keys);
}

/* Noting that a password was saved keeps other connections from asking to unlock the keyring. */
static char *
dup_saved_statement(SeqConnection *self)
{
  g_autofree char *server = dup_server(self);

  return seq_trust_state("keyring", server, NULL);
}

gboolean
seq_connection_has_saved_password(SeqConnection *self)
{
  g_autofree char *statement = dup_saved_statement(self);

  return seq_trust_has(statement);
}

static gboolean
fail_keyring(SeqConnection *self, const GError *cause, GCancellable *cancellable, GError **error)
{
  g_autofree char *variable = dup_password_variable(self);

  return !g_cancellable_set_error_if_cancelled(cancellable, error) &&
         seq_fail(error, SEQ_ERROR_IO, _("The keyring cannot be used (%s). Give the password in %s instead."),
                  cause->message, variable);
}

/**
 * seq_connection_save_password:
 * @self: a connection
 * @password: (nullable): the password, or %NULL to forget it
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Keeps the password in the keyring, for this server and user only.
 *
 * Returns: whether the keyring took it
 */
gboolean
seq_connection_save_password(SeqConnection *self, const char *password, GCancellable *cancellable,
                             GError **error)
{
  const SeqOdbcModule *module = seq_odbc_load(error);
  g_autofree char *server = dup_server(self);
  g_autofree char *statement = dup_saved_statement(self);
  g_autofree char *label = seq_connection_dup_summary(self);
  g_autoptr(GError) cause = NULL;

  if (module == NULL)
    return FALSE;
  if (!module->store_password(server, label, password, cancellable, &cause))
    return fail_keyring(self, cause, cancellable, error);
  if (password != NULL)
    return seq_trust_add(statement, error);
  seq_trust_remove(statement);
  return TRUE;
}

static gboolean
append_password(SeqConnection *self, const SeqOdbcModule *module, GString *login, GCancellable *cancellable,
                GError **error)
{
  g_autofree char *variable = dup_password_variable(self);
  g_autofree char *password = g_strdup(self->password != NULL ? self->password : g_getenv(variable));

  if (password == NULL && seq_connection_has_saved_password(self)) {
    g_autofree char *server = dup_server(self);
    g_autoptr(GError) cause = NULL;

    password = module->lookup_password(server, cancellable, &cause);
    if (cause != NULL)
      return fail_keyring(self, cause, cancellable, error);
  }
  if (password == NULL || *password == '\0')
    return TRUE;
  if (!seq_connection_get_dialect(self)->ignores_braces)
    seq_odbc_string_append_braced(login, "Pwd", password);
  else if (strchr(password, ';') == NULL)
    g_string_append_printf(login, ";Pwd=%s", password);
  else
    return seq_fail(error, SEQ_ERROR_INVALID,
                    _("Connection “%s”: its driver cannot take a password that holds a semicolon."),
                    self->name);
  return TRUE;
}

/* Given a name that it does not know, the driver manager would load a library of that name. */
static gboolean
check_driver(SeqConnection *self, const SeqOdbcModule *module, GError **error)
{
  const char *driver = seq_fields_get(self->keys, "Driver");
  const char *source = seq_fields_get(self->keys, "DSN");
  g_autofree char *found =
      driver != NULL ? module->dup_driver_library(driver) : module->dup_source_driver(source);
  const SeqDialect *dialect = seq_connection_get_dialect(self);

  if (found != NULL)
    return TRUE;
  if (driver == NULL)
    return seq_fail(error, SEQ_ERROR_DATABASE, _("Connection “%s”: odbc.ini has no data source “%s”."),
                    self->name, source);
  if (dialect->package != NULL)
    return seq_fail(error, SEQ_ERROR_DATABASE,
                    _("Connection “%s”: the ODBC driver “%s” is not installed. The package %s has “%s”."),
                    self->name, driver, dialect->package, dialect->driver);
  return seq_fail(error, SEQ_ERROR_DATABASE,
                  _("Connection “%s”: the ODBC driver “%s” is not installed. Get it from the database’s "
                    "maker; “odbcinst -q -d” lists the installed ones."),
                  self->name, driver);
}

/* The driver knows no braces, so the path goes in as a URI. */
static gboolean
set_file(SeqConnection *self, SeqFields *keys, GError **error)
{
  g_autofree char *path = seq_connection_dup_file(self);
  g_autofree char *escaped = NULL;
  g_autofree char *uri = NULL;

  seq_fields_set(keys, "NoCreat", self->creates ? "0" : "1");
  if (path == NULL)
    return TRUE;
  if (g_file_test(path, G_FILE_TEST_EXISTS) ? !g_file_test(path, G_FILE_TEST_IS_REGULAR) : !self->creates)
    return seq_fail(error, SEQ_ERROR_NOT_FOUND, _("There is no SQLite file %s."), path);
  escaped = g_uri_escape_string(path, "/", FALSE);
  uri = g_strconcat("file:", escaped, NULL);
  seq_fields_set(keys, "Database", uri);
  return TRUE;
}

void
seq_connection_add_timeouts(SeqConnection *self, SeqFields *values)
{
  /* A lock wait ends first, so that it is reported as such. */
  g_autofree char *seconds = seq_number_format(self->timeout + 1);
  g_autofree char *lock_seconds = seq_number_format(MAX(1, self->timeout / 3));

  seq_fields_set(values, "seconds", seconds);
  seq_fields_set(values, "lock_seconds", lock_seconds);
}

char *
seq_connection_fill_timeouts(SeqConnection *self, const SeqDialect *dialect, const char *pattern)
{
  g_autoptr(SeqFields) values = seq_fields_new();

  seq_connection_add_timeouts(self, values);
  return seq_sql_fill(dialect, pattern, values);
}

static GString *
format_with_options(SeqConnection *self, const SeqDialect *dialect, SeqFields *keys)
{
  g_autofree char *options =
      seq_connection_fill_timeouts(self, dialect, dialect->options != NULL ? dialect->options : "");
  g_auto(GStrv) pairs = g_strsplit(options, ";", -1);
  g_autofree char *own = NULL;
  GString *login;

  for (char **pair = pairs; *pair != NULL; pair++)
    seq_fields_set(keys, g_strdelimit(*pair, "=", '\0'), NULL);
  if (dialect->tls[0] != NULL && seq_fields_get(keys, dialect->tls[0]) == NULL &&
      seq_fields_get(keys, "DSN") == NULL)
    seq_fields_set(keys, dialect->tls[0], dialect->tls[1]);
  own = seq_odbc_string_format(keys);
  login = g_string_new(own);
  if (*options != '\0')
    g_string_append_printf(login, ";%s", options);
  return login;
}

char *
seq_connection_dup_login(SeqConnection *self, GCancellable *cancellable, GError **error)
{
  const SeqOdbcModule *module = seq_odbc_load(error);
  const SeqDialect *dialect = seq_connection_get_dialect(self);
  g_autoptr(SeqFields) keys = seq_fields_copy(self->keys);
  g_autoptr(GString) login = NULL;

  if (module == NULL || !check_driver(self, module, error) ||
      (dialect->is_file && !set_file(self, keys, error)))
    return NULL;
  login = format_with_options(self, dialect, keys);
  if (!dialect->is_file && !append_password(self, module, login, cancellable, error))
    return NULL;
  return g_strdup(login->str);
}

/* Debian switches the PostgreSQL driver's log in /tmp on, and a login can switch it off only until its own
 * disconnect, which is then logged. A login that failed is never disconnected, and so keeps it off. */
char *
seq_connection_dup_hush(SeqConnection *self)
{
  static GHashTable *given;
  static GMutex mutex;
  const char *hush = seq_connection_get_dialect(self)->hush;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
  g_autoptr(SeqFields) keys = seq_fields_new();
  g_autofree char *driver = NULL;

  seq_fields_set(keys, "Driver", seq_fields_get(self->keys, "Driver"));
  seq_fields_set(keys, "DSN", seq_fields_get(self->keys, "DSN"));
  driver = seq_odbc_string_format(keys);
  if (given == NULL)
    given = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  return hush != NULL && g_hash_table_add(given, g_strdup(driver)) ? g_strjoin(";", driver, hush, NULL)
                                                                   : NULL;
}
