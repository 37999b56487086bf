#include "seqfile/store/database/seq-session-private.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "seqfile/base/seq-error-private.h"

#define IDLE_AT_MOST 8
#define PING_AFTER G_TIME_SPAN_SECOND
/* For this long after a server kept silent, the rest of a list does not wait for it again. */
#define SILENCE_REMEMBERED (2 * G_TIME_SPAN_SECOND)

static struct {
  GMutex mutex;
  GQueue idle;
  pid_t process; /* a forked child must not talk on its parent's sockets */
  char *silent_odbc;
  gint64 silent_since;
} pool;

static void
destroy(SeqSession *self)
{
  g_clear_pointer(&self->line, seq_line_close);
  g_clear_object(&self->connection);
  g_free(self->product);
  g_free(self);
}

static void
close_idle(void)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pool.mutex);

  for (GList *link = pool.idle.head; link != NULL && pool.process == getpid(); link = link->next) {
    SeqSession *session = link->data;

    if (!session->dialect->logs_disconnect)
      g_clear_pointer(&session->line, seq_line_close);
  }
}

/* The name counts, since it chooses the password's variable. */
static gboolean
logs_in_alike(const SeqConnection *a, const SeqConnection *b)
{
  return g_str_equal(a->odbc, b->odbc) && g_str_equal(a->name, b->name) && a->timeout == b->timeout &&
         g_strcmp0(a->password, b->password) == 0;
}

static SeqSession *
take_idle(SeqConnection *connection)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pool.mutex);

  for (GList *link = pool.idle.head; link != NULL && pool.process == getpid(); link = link->next) {
    SeqSession *session = link->data;

    if (session->line != NULL && logs_in_alike(session->connection, connection)) {
      g_queue_delete_link(&pool.idle, link);
      return session;
    }
  }
  return NULL;
}

/* Returns the session that has to make room, if any. */
static SeqSession *
keep_idle(SeqSession *self)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pool.mutex);

  if (pool.process != getpid()) {
    if (pool.process == 0)
      atexit(close_idle);
    pool.process = getpid();
    g_queue_clear(&pool.idle);
  }
  self->cancellable = NULL;
  self->idle_since = g_get_monotonic_time();
  g_queue_push_head(&pool.idle, self);
  return pool.idle.length > IDLE_AT_MOST ? g_queue_pop_tail(&pool.idle) : NULL;
}

static void
note_silence(SeqConnection *connection)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pool.mutex);

  g_free(pool.silent_odbc);
  pool.silent_odbc = g_strdup(connection->odbc);
  pool.silent_since = g_get_monotonic_time();
}

static gboolean
was_silent(SeqConnection *connection)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pool.mutex);

  return g_strcmp0(pool.silent_odbc, connection->odbc) == 0 &&
         g_get_monotonic_time() - pool.silent_since < SILENCE_REMEMBERED;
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
    note_silence(self->connection);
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
  for (const char *const *pattern = self->dialect->setup; pattern != NULL && *pattern != NULL; pattern++) {
    g_autofree char *sql = seq_connection_fill_timeouts(self->connection, self->dialect, *pattern);

    if (!seq_session_execute(self, sql, error))
      return FALSE;
  }
  return TRUE;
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

  while (!was_silent(connection) && (self = take_idle(connection)) != NULL) {
    g_object_unref(self->connection);
    self->connection = g_object_ref(connection);
    self->cancellable = cancellable;
    if (g_get_monotonic_time() - self->idle_since < PING_AFTER ||
        seq_session_execute(self, self->dialect->ping, NULL))
      return self;
    destroy(self);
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
  if (was_silent(connection)) {
    fail_silent(connection, error);
    return NULL;
  }
  self = g_new0(SeqSession, 1);
  self->connection = g_object_ref(connection);
  self->cancellable = cancellable;
  if (!log_in(self, error))
    g_clear_pointer(&self, destroy);
  return self;
}

void
seq_session_free(SeqSession *self)
{
  seq_session_rollback(self);
  /* An open SQLite file would go on being used after it was deleted or replaced. */
  if (!self->broken && self->dialect->ping != NULL)
    self = keep_idle(self);
  g_clear_pointer(&self, destroy);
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
