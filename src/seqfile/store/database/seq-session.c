#include "seqfile/store/database/seq-session-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/store/database/seq-pool-private.h"

#define PING_AFTER G_TIME_SPAN_SECOND

void
seq_session_close(SeqSession *self)
{
  g_clear_pointer(&self->line, seq_line_close);
  g_clear_object(&self->connection);
  g_free(self->product);
  g_free(self);
}

static gboolean
fail_silent(SeqConnection *connection, GError **error)
{
  return seq_fail(error, SEQ_ERROR_DATABASE,
                  ngettext("Connection “%s”: no answer within %u second. Check the server, or raise the "
                           "connection’s time-out.",
                           "Connection “%s”: no answer within %u seconds. Check the server, or raise the "
                           "connection’s time-out.",
                           connection->timeout),
                  connection->name, connection->timeout);
}

static SeqError
classify(const SeqDialect *dialect, const SeqOdbcFault *fault)
{
  for (const SeqFaultRule *rule = dialect->faults; rule->state != NULL || rule->native != 0; rule++) {
    if ((rule->state == NULL || g_str_equal(rule->state, fault->state)) &&
        (rule->native == 0 || rule->native == fault->native) &&
        (rule->text == NULL || strstr(fault->message, rule->text) != NULL))
      return rule->code;
  }
  return SEQ_ERROR_DATABASE;
}

/* One line, without the tags and the boilerplate that drivers put around the server's words. */
static char *
dup_plain_message(const SeqOdbcFault *fault)
{
  g_autofree char *valid = g_utf8_make_valid(fault->message, -1);
  g_auto(GStrv) words = g_regex_split_simple(
      "^(?:\\[[^]]*\\])+|\\bERROR: |;\\s*Error while (?:executing|preparing).*|\\s+", valid, 0, 0);
  g_autofree char *joined = g_strstrip(g_strjoinv(" ", words));

  return g_strdup(*joined != '\0' ? joined : fault->state);
}

static void
fail_driver(SeqSession *self, const SeqOdbcFault *fault, GError **error)
{
  g_autofree char *message = dup_plain_message(fault);
  const char *name = self->connection->name;
  SeqError code = classify(self->dialect, fault);

  self->broken |= code == SEQ_ERROR_DATABASE;
  if (code == SEQ_ERROR_REFUSED)
    seq_fail(error, code, _("Connection “%s”: not permitted: %s"), name, message);
  else if (code == SEQ_ERROR_BUSY)
    seq_fail(error, code, _("Connection “%s”: another transaction holds a lock: %s"), name, message);
  else
    seq_fail(error, code, _("Connection “%s”: %s"), name, message);
}

/* Takes `cause`. */
static SeqRows *
conclude(SeqSession *self, SeqRows *rows, const SeqOdbcFault *fault, GError *cause, GError **error)
{
  self->broken |= seq_line_is_abandoned(self->line);
  if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT)) {
    g_error_free(cause);
    seq_pool_note_silence(self->connection);
    fail_silent(self->connection, error);
  } else if (cause != NULL) {
    g_propagate_error(error, cause);
  } else if (rows == NULL) {
    fail_driver(self, fault, error);
  }
  return rows;
}

SeqRows *
seq_session_query(SeqSession *self, const char *sql, GError **error)
{
  SeqOdbcFault fault;
  GError *cause = NULL;
  SeqRows *rows = seq_line_execute(self->line, sql, &fault, self->cancellable, &cause);

  return conclude(self, rows, &fault, cause, error);
}

gboolean
seq_session_execute(SeqSession *self, const char *sql, GError **error)
{
  g_autoptr(SeqRows) rows = seq_session_query(self, sql, error);

  return rows != NULL;
}

static gboolean
set_up(SeqSession *self, GError **error)
{
  /* The embedded repository needs no trust, and the driver adds functions that read and write any file. A
   * view or trigger that came with the project must not call those. */
  if (self->connection->embedded && !seq_session_execute(self, "PRAGMA trusted_schema = OFF", error))
    return FALSE;
  for (const char *const *pattern = self->dialect->setup; pattern != NULL && *pattern != NULL; pattern++) {
    g_autofree char *sql = seq_connection_fill_timeouts(self->connection, self->dialect, *pattern);

    if (!seq_session_execute(self, sql, error))
      return FALSE;
  }
  return TRUE;
}

static void
hush_driver(SeqConnection *connection)
{
  g_autofree char *login = seq_connection_dup_hush(connection);
  SeqLine *line = login != NULL ? seq_line_new(seq_odbc_load(NULL), connection->timeout) : NULL;
  g_autoptr(SeqRows) rows =
      line != NULL ? seq_line_connect(line, login, &(SeqOdbcFault){ 0 }, NULL, NULL) : NULL;

  g_clear_pointer(&line, seq_line_close);
}

/* Returns whether the connection is to a file that exists. */
static gboolean
stat_file(SeqSession *self, struct stat *out_info)
{
  g_autofree char *path = seq_connection_dup_file(self->connection);

  return path != NULL && stat(path, out_info) == 0;
}

/* An open file would go on being used after it was deleted or replaced. */
static gboolean
has_same_file(SeqSession *self, struct stat *out_info)
{
  return stat_file(self, out_info) && out_info->st_dev == self->file.st_dev &&
         out_info->st_ino == self->file.st_ino;
}

static gboolean
is_still_good(SeqSession *self)
{
  struct stat now;

  if (self->dialect->is_file)
    return has_same_file(self, &now) && now.st_ctim.tv_sec == self->file.st_ctim.tv_sec &&
           now.st_ctim.tv_nsec == self->file.st_ctim.tv_nsec;
  return g_get_monotonic_time() - self->idle_since < PING_AFTER ||
         seq_session_execute(self, self->dialect->ping, NULL);
}

static gboolean
log_in(SeqSession *self, GError **error)
{
  SeqOdbcFault fault;
  GError *cause = NULL;
  g_autoptr(SeqRows) product = NULL;
  g_autofree char *login = seq_connection_dup_login(self->connection, self->cancellable, error);

  if (login == NULL)
    return FALSE;
  hush_driver(self->connection);
  stat_file(self, &self->file);
  self->dialect = seq_connection_get_dialect(self->connection);
  self->line = seq_line_new(seq_odbc_load(NULL), self->connection->timeout);
  product = seq_line_connect(self->line, login, &fault, self->cancellable, &cause);
  if (conclude(self, product, &fault, cause, error) == NULL)
    return FALSE;
  self->product = g_strjoin(" ", seq_rows_get(product, 0, 0), seq_rows_get(product, 0, 1), NULL);
  if (self->dialect == &seq_standard_dialect)
    self->dialect = seq_dialect_recognize(self->product);
  return set_up(self, error);
}

static SeqSession *
reuse(SeqConnection *connection, GCancellable *cancellable)
{
  SeqSession *self;

  while (!seq_pool_was_silent(connection) && (self = seq_pool_take(connection)) != NULL) {
    g_object_unref(self->connection);
    self->connection = g_object_ref(connection);
    self->cancellable = cancellable;
    if (is_still_good(self))
      return self;
    seq_session_close(self);
  }
  return NULL;
}

SeqSession *
seq_session_open(SeqConnection *connection, GCancellable *cancellable, GError **error)
{
  SeqSession *self;

  if (!seq_connection_check_trust(connection, error))
    return NULL;
  if ((self = reuse(connection, cancellable)) != NULL)
    return self;
  if (seq_pool_was_silent(connection)) {
    fail_silent(connection, error);
    return NULL;
  }
  self = g_new0(SeqSession, 1);
  self->connection = g_object_ref(connection);
  self->cancellable = cancellable;
  if (!log_in(self, error))
    g_clear_pointer(&self, seq_session_close);
  return self;
}

void
seq_session_free(SeqSession *self)
{
  struct stat now = { 0 };

  seq_session_rollback(self);
  if (self->broken || !(self->dialect->is_file ? has_same_file(self, &now) : self->dialect->ping != NULL)) {
    seq_session_close(self);
    return;
  }
  self->file = now;
  self->cancellable = NULL;
  self->idle_since = g_get_monotonic_time();
  seq_pool_keep(self);
}

static gboolean
transact(SeqSession *self, SeqOdbcTransact action, const char *sql, GError **error)
{
  SeqOdbcFault fault;
  GError *cause = NULL;
  g_autoptr(SeqRows) rows = NULL;

  if (self->dialect->begin != NULL)
    return seq_session_execute(self, sql, error);
  rows = seq_line_transact(self->line, action, &fault, self->cancellable, &cause);
  return conclude(self, rows, &fault, cause, error) != NULL;
}

gboolean
seq_session_begin(SeqSession *self, GError **error)
{
  self->in_transaction = transact(self, SEQ_ODBC_BEGIN, self->dialect->begin, error);
  return self->in_transaction;
}

gboolean
seq_session_commit(SeqSession *self, GError **error)
{
  if (!transact(self, SEQ_ODBC_COMMIT, "COMMIT", error))
    return FALSE;
  self->in_transaction = FALSE;
  return self->dialect->settle == NULL || self->dialect->settle(self, TRUE, error);
}

void
seq_session_rollback(SeqSession *self)
{
  if (self->in_transaction && !seq_line_is_abandoned(self->line) &&
      !transact(self, SEQ_ODBC_ROLLBACK, "ROLLBACK", NULL))
    self->broken = TRUE;
  self->in_transaction = FALSE;
}

gboolean
seq_session_settle(SeqSession *self, GError **error)
{
  return self->dialect->settle == NULL || self->dialect->settle(self, FALSE, error);
}

gboolean
seq_session_check_name(SeqSession *self, const char *name, GError **error)
{
  return name == NULL || self->dialect->name_limit == 0 || strlen(name) <= self->dialect->name_limit ||
         seq_fail(error, SEQ_ERROR_INVALID, _("The name “%s” is longer than the %u bytes that %s keeps."),
                  name, (guint)self->dialect->name_limit, self->dialect->title);
}
