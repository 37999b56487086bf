#include "seqfile/store/database/seq-pool-private.h"

#include <stdlib.h>
#include <unistd.h>

#define IDLE_AT_MOST 8
#define SILENCE_REMEMBERED (2 * G_TIME_SPAN_SECOND)

static struct {
  GMutex mutex;
  GQueue idle;
  pid_t process; /* a forked child must not talk on its parent's sockets */
  char *silent_odbc;
  gint64 silent_since;
} pool;

static void
close_idle(void)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pool.mutex);

  if (pool.process == getpid())
    g_queue_clear_full(&pool.idle, (GDestroyNotify)seq_session_close);
}

void
seq_pool_keep(SeqSession *session)
{
  SeqSession *oldest;

  g_mutex_lock(&pool.mutex);
  if (pool.process != getpid()) {
    if (pool.process == 0)
      atexit(close_idle);
    pool.process = getpid();
    g_queue_clear(&pool.idle);
  }
  g_queue_push_head(&pool.idle, session);
  oldest = pool.idle.length > IDLE_AT_MOST ? g_queue_pop_tail(&pool.idle) : NULL;
  g_mutex_unlock(&pool.mutex);
  g_clear_pointer(&oldest, seq_session_close);
}

/* The name counts, since it chooses the password's variable, and the root, since a file's path starts there. */
static gboolean
logs_in_alike(const SeqConnection *a, const SeqConnection *b)
{
  return g_str_equal(a->odbc, b->odbc) && g_str_equal(a->name, b->name) && g_str_equal(a->root, b->root) &&
         a->timeout == b->timeout && g_strcmp0(a->password, b->password) == 0;
}

SeqSession *
seq_pool_take(SeqConnection *connection)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pool.mutex);

  for (GList *link = pool.idle.head; link != NULL && pool.process == getpid(); link = link->next) {
    SeqSession *session = link->data;

    if (logs_in_alike(session->connection, connection)) {
      g_queue_delete_link(&pool.idle, link);
      return session;
    }
  }
  return NULL;
}

void
seq_pool_note_silence(SeqConnection *connection)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pool.mutex);

  g_free(pool.silent_odbc);
  pool.silent_odbc = g_strdup(connection->odbc);
  pool.silent_since = g_get_monotonic_time();
}

gboolean
seq_pool_was_silent(SeqConnection *connection)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pool.mutex);

  return g_strcmp0(pool.silent_odbc, connection->odbc) == 0 &&
         g_get_monotonic_time() - pool.silent_since < SILENCE_REMEMBERED;
}
