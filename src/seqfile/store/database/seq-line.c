#include "seqfile/store/database/seq-line-private.h"

/* How long a cancel or a disconnect may hold the caller up. */
#define GRACE (250 * G_TIME_SPAN_MILLISECOND)

typedef gboolean (*CallFunc)(SeqLine *self);

struct _SeqLine {
  const SeqOdbcModule *module;
  SeqOdbcLink *link;
  guint seconds;

  GMutex mutex;
  GCond changed;
  gboolean running;
  gboolean abandoned;

  /* The call's own while it runs. */
  CallFunc call;
  char *text;
  SeqOdbcTransact action;
  SeqRows *rows;
  SeqOdbcFault fault;
  gboolean succeeded;
};

SeqLine *
seq_line_new(const SeqOdbcModule *module, guint seconds)
{
  SeqLine *self = g_atomic_rc_box_new0(SeqLine);

  self->module = module;
  self->link = module->create();
  self->seconds = seconds;
  g_mutex_init(&self->mutex);
  g_cond_init(&self->changed);
  return self;
}

static void
clear(gpointer data)
{
  SeqLine *self = data;

  g_clear_pointer(&self->link, self->module->destroy);
  g_clear_pointer(&self->rows, seq_rows_free);
  g_mutex_clear(&self->mutex);
  g_cond_clear(&self->changed);
}

static gpointer
call_thread(gpointer data)
{
  SeqLine *self = data;

  self->succeeded = self->call(self);
  g_clear_pointer(&self->text, g_free);
  g_mutex_lock(&self->mutex);
  self->running = FALSE;
  g_cond_broadcast(&self->changed);
  g_mutex_unlock(&self->mutex);
  g_atomic_rc_box_release_full(self, clear);
  return NULL;
}

static gpointer
cancel_thread(gpointer data)
{
  SeqLine *self = data;

  self->module->cancel(self->link);
  g_atomic_rc_box_release_full(self, clear);
  return NULL;
}

static void
spawn(SeqLine *self, GThreadFunc function)
{
  g_thread_unref(g_thread_new("seq-odbc", function, g_atomic_rc_box_acquire(self)));
}

static void
cancelled_cb(GCancellable *cancellable, gpointer data)
{
  SeqLine *self = data;

  g_mutex_lock(&self->mutex);
  g_cond_broadcast(&self->changed);
  g_mutex_unlock(&self->mutex);
}

/* Returns whether the call has ended. */
static gboolean
wait_for_call(SeqLine *self, GTimeSpan span, GCancellable *cancellable)
{
  gint64 deadline = g_get_monotonic_time() + span;
  gulong handler =
      cancellable != NULL ? g_cancellable_connect(cancellable, G_CALLBACK(cancelled_cb), self, NULL) : 0;
  gboolean in_time = TRUE;
  gboolean ended;

  g_mutex_lock(&self->mutex);
  while (self->running && in_time && !g_cancellable_is_cancelled(cancellable))
    in_time = g_cond_wait_until(&self->changed, &self->mutex, deadline);
  ended = !self->running;
  g_mutex_unlock(&self->mutex);
  g_cancellable_disconnect(cancellable, handler);
  return ended;
}

static void
start(SeqLine *self, CallFunc call)
{
  self->call = call;
  self->running = TRUE;
  spawn(self, call_thread);
}

static gboolean
call_connect(SeqLine *self)
{
  /* A second more than we wait, so that a silent server always gets the same message. */
  return self->module->connect(self->link, self->text, self->seconds + 1, self->rows, &self->fault);
}

static gboolean
call_execute(SeqLine *self)
{
  return self->module->execute(self->link, self->text, self->rows, &self->fault);
}

static gboolean
call_transact(SeqLine *self)
{
  return self->module->transact(self->link, self->action, &self->fault);
}

static gboolean
call_destroy(SeqLine *self)
{
  g_clear_pointer(&self->link, self->module->destroy);
  return TRUE;
}

static SeqRows *
give_up(GCancellable *cancellable, GError **error)
{
  if (!g_cancellable_set_error_if_cancelled(cancellable, error))
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, "timed out");
  return NULL;
}

static SeqRows *
run(SeqLine *self, CallFunc call, const char *text, SeqOdbcFault *fault, GCancellable *cancellable,
    GError **error)
{
  g_autoptr(SeqRows) rows = NULL;

  if (self->abandoned || g_cancellable_is_cancelled(cancellable))
    return give_up(cancellable, error);
  self->text = g_strdup(text);
  self->rows = seq_rows_new();
  self->fault = (SeqOdbcFault){ 0 };
  start(self, call);
  if (!wait_for_call(self, self->seconds * G_TIME_SPAN_SECOND, cancellable)) {
    self->abandoned = TRUE;
    if (call == call_execute) {
      spawn(self, cancel_thread);
      wait_for_call(self, GRACE, NULL);
    }
    return give_up(cancellable, error);
  }
  rows = g_steal_pointer(&self->rows);
  *fault = self->fault;
  return self->succeeded ? g_steal_pointer(&rows) : NULL;
}

SeqRows *
seq_line_connect(SeqLine *self, const char *string, SeqOdbcFault *fault, GCancellable *cancellable,
                 GError **error)
{
  return run(self, call_connect, string, fault, cancellable, error);
}

SeqRows *
seq_line_execute(SeqLine *self, const char *sql, SeqOdbcFault *fault, GCancellable *cancellable,
                 GError **error)
{
  return run(self, call_execute, sql, fault, cancellable, error);
}

SeqRows *
seq_line_transact(SeqLine *self, SeqOdbcTransact action, SeqOdbcFault *fault, GCancellable *cancellable,
                  GError **error)
{
  self->action = action;
  return run(self, call_transact, NULL, fault, cancellable, error);
}

gboolean
seq_line_is_abandoned(SeqLine *self)
{
  return self->abandoned;
}

static gpointer
release_thread(gpointer data)
{
  g_atomic_rc_box_release_full(data, clear);
  return NULL;
}

void
seq_line_close(SeqLine *self)
{
  if (self->abandoned) {
    /* Whichever thread lets go last disconnects, and that may hang too. */
    g_thread_unref(g_thread_new("seq-odbc", release_thread, self));
    return;
  }
  start(self, call_destroy);
  wait_for_call(self, GRACE, NULL);
  g_atomic_rc_box_release_full(self, clear);
}
