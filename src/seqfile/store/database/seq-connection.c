#include "seqfile/store/database/seq-connection-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-file-private.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/store/database/seq-database-definition-private.h"
#include "seqfile/store/database/seq-odbc-string-private.h"
#include "seqfile/store/database/seq-trust-private.h"

#define TIMEOUT_AT_MOST 86400

G_DEFINE_FINAL_TYPE(SeqConnection, seq_connection, G_TYPE_OBJECT)

static void
seq_connection_finalize(GObject *object)
{
  SeqConnection *self = SEQ_CONNECTION(object);

  g_free(self->name);
  g_free(self->root);
  g_free(self->odbc);
  g_free(self->password);
  seq_fields_free(self->keys);
  G_OBJECT_CLASS(seq_connection_parent_class)->finalize(object);
}

static void
seq_connection_class_init(SeqConnectionClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = seq_connection_finalize;
}

static void
seq_connection_init(SeqConnection *self)
{
}

static SeqConnection *
new_taking_keys(const char *name, const char *root, SeqFields *keys, guint timeout)
{
  SeqConnection *self = g_object_new(SEQ_TYPE_CONNECTION, NULL);

  self->name = g_strdup(name);
  self->root = g_strdup(root);
  self->keys = keys;
  self->odbc = seq_odbc_string_format(keys);
  self->timeout = timeout != 0 ? timeout : SEQ_TIMEOUT_DEFAULT;
  return self;
}

/**
 * seq_connection_new:
 * @name: what the user calls it
 * @root: (type filename): the project that it belongs to, and that a relative SQLite file lies in
 * @odbc: an ODBC string without a password
 * @timeout: the seconds that one call may take, or 0 for the default
 * @error: return location for an error
 *
 * Returns: (transfer full): the connection, or %NULL if the string holds what it must not
 */
SeqConnection *
seq_connection_new(const char *name, const char *root, const char *odbc, guint timeout, GError **error)
{
  SeqFields *keys = seq_odbc_string_parse(odbc, error);

  return keys != NULL ? new_taking_keys(name, root, keys, timeout) : NULL;
}

SeqConnection *
seq_connection_new_embedded(const char *root)
{
  SeqFields *keys = seq_fields_new();
  SeqConnection *self;

  seq_fields_set(keys, "Driver", seq_sqlite_dialect.driver);
  seq_fields_set(keys, "Database", SEQ_EMBEDDED_REPOSITORY);
  self = new_taking_keys(SEQ_EMBEDDED_REPOSITORY, root, keys, 0);
  self->embedded = TRUE;
  return self;
}

/**
 * seq_connection_new_trial:
 * @self: a connection that the user has just typed, or has been shown
 * @password: (nullable): the password to try; %NULL takes the usual one
 *
 * Returns: (transfer full): the same connection, usable without recording trust or saving the password
 */
SeqConnection *
seq_connection_new_trial(SeqConnection *self, const char *password)
{
  SeqConnection *trial = new_taking_keys(self->name, self->root, seq_fields_copy(self->keys), self->timeout);

  trial->trial = TRUE;
  trial->password = g_strdup(password);
  return trial;
}

void
seq_connection_save_in(SeqConnection *self, SeqDefinition *definition)
{
  g_autofree char *timeout = seq_number_format(self->timeout);

  seq_fields_set(definition->settings, SEQ_SETTING_ROOT, self->root);
  seq_fields_set(definition->settings, SEQ_FIELD_CONNECTION, self->embedded ? NULL : self->name);
  seq_fields_set(definition->settings, "odbc", self->odbc);
  seq_fields_set(definition->settings, "timeout", timeout);
}

/**
 * seq_connection_new_for_definition:
 * @definition: a sequence of a database kind
 * @error: return location for an error
 *
 * Returns: (transfer full): the connection that it uses
 */
SeqConnection *
seq_connection_new_for_definition(const SeqDefinition *definition, GError **error)
{
  const SeqFields *settings = definition->settings;
  const char *name = seq_fields_get(settings, SEQ_FIELD_CONNECTION);
  const char *root = seq_fields_get(settings, SEQ_SETTING_ROOT);
  const char *timeout = seq_fields_get(settings, "timeout");

  if (seq_fields_is_filled(settings, SEQ_SETTING_UNREACHABLE)) {
    seq_fail(error, SEQ_ERROR_REFUSED, _("“%s” cannot be read from here: %s"), definition->name,
             seq_fields_get(settings, SEQ_SETTING_UNREACHABLE));
    return NULL;
  }
  if (root == NULL || timeout == NULL || !seq_fields_is_filled(settings, "odbc")) {
    seq_fail(error, SEQ_ERROR_REFUSED, _("“%s” is not kept in a database."), definition->name);
    return NULL;
  }
  if (name == NULL)
    return seq_connection_new_embedded(root);
  return seq_connection_new(name, root, seq_fields_get(settings, "odbc"),
                            (guint)g_ascii_strtoull(timeout, NULL, 10), error);
}

/**
 * seq_connection_parse_timeout:
 * @text: (nullable): seconds as typed; nothing stands for the default
 * @out_seconds: (out): the time-out
 * @error: return location for an error
 *
 * Returns: whether it is one that a connection can have
 */
gboolean
seq_connection_parse_timeout(const char *text, guint *out_seconds, GError **error)
{
  gint64 seconds = SEQ_TIMEOUT_DEFAULT;

  if (text != NULL && *text != '\0' &&
      (!seq_number_parse(text, &seconds, NULL) || seconds < 1 || seconds > TIMEOUT_AT_MOST))
    return seq_fail(error, SEQ_ERROR_INVALID, _("The time-out must be from 1 to %d seconds."),
                    TIMEOUT_AT_MOST);
  *out_seconds = (guint)seconds;
  return TRUE;
}

const char *
seq_connection_get_name(SeqConnection *self)
{
  return self->name;
}

/**
 * seq_connection_get_root:
 * @self: a connection
 *
 * Returns: (type filename): the project that it belongs to
 */
const char *
seq_connection_get_root(SeqConnection *self)
{
  return self->root;
}

const char *
seq_connection_get_odbc(SeqConnection *self)
{
  return self->odbc;
}

guint
seq_connection_get_timeout(SeqConnection *self)
{
  return self->timeout;
}

const SeqDialect *
seq_connection_get_dialect(SeqConnection *self)
{
  const char *source = seq_fields_get(self->keys, "DSN");
  const SeqOdbcModule *module = source != NULL ? seq_odbc_load(NULL) : NULL;
  g_autofree char *driver =
      module != NULL ? module->dup_source_driver(source) : g_strdup(seq_fields_get(self->keys, "Driver"));

  return seq_dialect_recognize(driver != NULL ? driver : "");
}

char *
seq_connection_dup_file(SeqConnection *self)
{
  const char *driver = seq_fields_get(self->keys, "Driver");
  const char *file = seq_fields_get(self->keys, "Database");
  g_autofree char *unescaped = NULL;

  if (driver == NULL || !seq_dialect_recognize(driver)->is_file)
    return NULL;
  if (g_str_has_prefix(file, "file:"))
    unescaped = g_uri_unescape_string(file + strlen("file:"), NULL);
  return g_canonicalize_filename(unescaped != NULL ? unescaped : file, self->root);
}

/* "db1:5432/shop" */
static char *
dup_address(SeqConnection *self, const char *usual_port)
{
  static const char *const keys[] = { "DSN", "Socket",   "Server",      "Host",   "Hostname",
                                      "DBQ", "Instance", "ServiceName", "Account" };
  const char *port = seq_fields_get(self->keys, "Port");
  const char *database = seq_fields_get(self->keys, "Database");
  GString *address = g_string_new(NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
    if (seq_fields_is_filled(self->keys, keys[i]))
      g_string_append_printf(address, "%s%s", address->len > 0 ? " " : "",
                             seq_fields_get(self->keys, keys[i]));
  }
  if (port != NULL && g_strcmp0(port, usual_port) != 0)
    g_string_append_printf(address, ":%s", port);
  if (database != NULL)
    g_string_append_printf(address, "%s%s", address->len > 0 ? "/" : "", database);
  return g_string_free(address, FALSE);
}

char *
seq_connection_dup_place(SeqConnection *self)
{
  const char *driver = seq_fields_get(self->keys, "Driver");
  const SeqDialect *dialect = seq_dialect_recognize(driver != NULL ? driver : "");
  g_autofree char *file = seq_connection_dup_file(self);
  g_autofree char *address = file != NULL ? seq_path_real(file) : dup_address(self, dialect->port);

  return g_strdup_printf("%s://%s", dialect->id, address);
}

gboolean
seq_connection_leads_elsewhere(SeqConnection *self, SeqConnection *other)
{
  g_autofree char *place = seq_connection_dup_place(self);
  g_autofree char *other_place = seq_connection_dup_place(other);
  /* In Oracle, a name without a schema is the user's own. */
  const char *schema_key = seq_connection_get_dialect(self) == &seq_oracle_dialect ? "Uid" : "Schema";

  return !g_str_equal(place, other_place) ||
         g_strcmp0(seq_fields_get(self->keys, schema_key), seq_fields_get(other->keys, schema_key)) != 0;
}

/**
 * seq_connection_dup_summary:
 * @self: a connection
 *
 * Returns: (transfer full): a few words such as "PostgreSQL, etl@db1/shop"
 */
char *
seq_connection_dup_summary(SeqConnection *self)
{
  const char *driver = seq_fields_get(self->keys, "Driver");
  const SeqDialect *dialect = seq_dialect_recognize(driver != NULL ? driver : "");
  const char *user = seq_fields_get(self->keys, "Uid");
  g_autofree char *address = dup_address(self, dialect->port);

  return g_strdup_printf("%s, %s%s%s", dialect->driver == NULL && driver != NULL ? driver : dialect->title,
                         user != NULL ? user : "", user != NULL ? "@" : "", address);
}

static char *
dup_statement(SeqConnection *self)
{
  g_autofree char *root = seq_path_real(self->root);

  return seq_trust_state("connection", root, self->name, self->odbc, NULL);
}

/**
 * seq_connection_is_trusted:
 * @self: a connection
 *
 * Returns: whether the user made or trusted exactly this connection, in this project
 */
gboolean
seq_connection_is_trusted(SeqConnection *self)
{
  g_autofree char *statement = NULL;

  if (self->embedded || self->trial)
    return TRUE;
  statement = dup_statement(self);
  return seq_trust_has(statement);
}

/**
 * seq_connection_trust:
 * @self: a connection whose ODBC string the user has been shown
 * @error: return location for an error
 *
 * Records, outside the project, that it may be used.
 *
 * Returns: whether that was recorded
 */
gboolean
seq_connection_trust(SeqConnection *self, GError **error)
{
  g_autofree char *statement = dup_statement(self);

  return seq_trust_add(statement, error);
}

gboolean
seq_connection_check_trust(SeqConnection *self, GError **error)
{
  return seq_connection_is_trusted(self) ||
         seq_fail(error, SEQ_ERROR_UNTRUSTED,
                  _("The connection “%s” came with these files, or changed in them, and is not trusted yet. "
                    "Review it in the editor, or with “seqctl db trust”."),
                  self->name);
}
