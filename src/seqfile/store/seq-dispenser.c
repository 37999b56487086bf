#include "seqfile/store/seq-dispenser-private.h"

#include <glib/gi18n-lib.h>
#include <semaphore.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/store/seq-store-private.h"

#define CANCEL_CHECK_US (50 * G_TIME_SPAN_MILLISECOND)

/* A thread's wish for values. One thread at a time goes to the store, for all that wait by then. */
typedef struct SeqOrder {
  GList link;
  guint64 count;
  GArray *runs;     /* nullable */
  gboolean covered; /* by the reservation under way */
  gboolean done;
  gint64 last;
  GError *error;

  /* Each thread sleeps alone, and one whose order is done wakes without a fight for the mutex. */
  sem_t bell;
  gboolean asleep;
  gboolean woken_done;
  struct SeqOrder *next_to_wake;
} Order;

static void
enter(SeqDispenser *self)
{
  pthread_mutex_lock(&self->mutex);
  seq_stock_shut(&self->stock);
}

void
seq_dispenser_leave(SeqDispenser *self)
{
  Order *order = g_steal_pointer(&self->to_wake);

  seq_stock_open(&self->stock);
  pthread_mutex_unlock(&self->mutex);
  for (Order *next; order != NULL; order = next) {
    next = order->next_to_wake;
    sem_post(&order->bell);
  }
}

static void
rouse(SeqDispenser *self, Order *order)
{
  if (!order->asleep)
    return;
  order->asleep = FALSE;
  order->woken_done = order->done;
  order->next_to_wake = self->to_wake;
  self->to_wake = order;
}

/* FALSE if the call was cancelled before the bell rang. */
static gboolean
await_bell(Order *order, GCancellable *cancellable)
{
  while (!g_cancellable_is_cancelled(cancellable)) {
    gint64 end = cancellable != NULL ? g_get_real_time() + CANCEL_CHECK_US : 0;
    struct timespec deadline = { end / G_USEC_PER_SEC, end % G_USEC_PER_SEC * 1000 };

    if ((cancellable != NULL ? sem_timedwait(&order->bell, &deadline) : sem_wait(&order->bell)) == 0)
      return TRUE;
  }
  return FALSE;
}

/* Leaves and sleeps. Returns TRUE if the order is done; otherwise it has entered again. */
static gboolean
sleep_on(SeqDispenser *self, Order *order, GCancellable *cancellable)
{
  gboolean rang;

  order->asleep = TRUE;
  seq_dispenser_leave(self);
  rang = await_bell(order, cancellable);
  if (rang && order->woken_done)
    return TRUE;
  enter(self);
  /* Whoever roused it is about to ring, and needs the order until then. */
  if (!rang && !order->asleep)
    await_bell(order, NULL);
  order->asleep = FALSE;
  return FALSE;
}

gboolean
seq_dispenser_check_open(SeqDispenser *self, GError **error)
{
  return !self->closed || seq_fail(error, SEQ_ERROR_REFUSED, _("The generator of “%s” has been closed"),
                                   seq_store_get_name(self->store));
}

static void
set_held(SeqDispenser *self, gboolean held)
{
  if (held != self->held)
    seq_store_hold(self->store, held);
  self->held = held;
}

static void
finish(SeqDispenser *self, Order *order)
{
  g_queue_unlink(&self->orders, &order->link);
  order->done = TRUE;
  rouse(self, order);
}

/* Fills every order that the stock suffices for, oldest first. */
static void
serve(SeqDispenser *self)
{
  for (GList *link = self->orders.head, *next; link != NULL; link = next) {
    Order *order = link->data;

    next = link->next;
    if (order->count <= self->stock.count) {
      seq_stock_take(&self->stock, order->count, order->runs);
      order->last = self->stock.last;
      finish(self, order);
    }
  }
}

/* How many values the waiting orders lack. */
static guint64
cover_orders(SeqDispenser *self)
{
  guint64 total = 0;

  for (GList *link = self->orders.head; link != NULL; link = link->next) {
    Order *order = link->data;

    order->covered = TRUE;
    if (!g_uint64_checked_add(&total, total, order->count))
      total = G_MAXUINT64;
  }
  return total - self->stock.count;
}

static void
fail_covered(SeqDispenser *self, const GError *cause)
{
  for (GList *link = self->orders.head, *next; link != NULL; link = next) {
    Order *order = link->data;

    next = link->next;
    if (order->covered) {
      order->error = g_error_copy(cause);
      finish(self, order);
    }
  }
}

static gboolean
restock(SeqDispenser *self, guint64 count, GCancellable *cancellable, GError **error)
{
  g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(SeqRun));
  gboolean reserved;

  self->at_store = TRUE;
  seq_dispenser_leave(self);
  reserved = self->supervisor != NULL ? self->supervisor->reserve(self->supervisor_data, self->store, count,
                                                                  runs, cancellable, error)
                                      : seq_store_reserve(self->store, count, runs, cancellable, error);
  enter(self);
  self->at_store = FALSE;
  if (reserved)
    seq_stock_add(&self->stock, runs);
  return reserved;
}

/* One reservation, and so one sync, for every order that waits now. */
static void
lead(SeqDispenser *self, Order *own, GCancellable *cancellable)
{
  g_autoptr(GError) cause = NULL;
  guint64 lacking = cover_orders(self);

  if (self->cached > lacking)
    set_held(self, TRUE);
  restock(self, MAX(lacking, self->cached), cancellable, &cause);
  if (g_error_matches(cause, SEQ_ERROR, SEQ_ERROR_EXHAUSTED) ||
      g_error_matches(cause, SEQ_ERROR, SEQ_ERROR_LIMIT)) {
    /* There may still be enough for this order alone. */
    if (!restock(self, own->count - self->stock.count, cancellable, &own->error))
      finish(self, own);
  } else if (cause != NULL && !g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    fail_covered(self, cause);
  }
  serve(self);
  pthread_cond_broadcast(&self->back_from_store);
}

static void
see_through(SeqDispenser *self, Order *order, GCancellable *cancellable)
{
  enter(self);
  g_queue_push_tail_link(&self->orders, &order->link);
  if (self->stock.count > 0 && !self->at_store)
    serve(self);
  while (!order->done) {
    if (!seq_dispenser_check_open(self, &order->error) ||
        g_cancellable_set_error_if_cancelled(cancellable, &order->error))
      finish(self, order);
    else if (!self->at_store)
      lead(self, order, cancellable);
    else if (sleep_on(self, order, cancellable))
      return;
  }
  if (!self->at_store && self->stock.count == 0)
    set_held(self, FALSE);
  if (order->runs == NULL)
    seq_stock_admit(&self->stock, !self->at_store && self->orders.head == NULL);
  /* Roused last, the next leader wakes first, so its sync runs while the others wake. */
  if (!self->at_store && self->orders.head != NULL)
    rouse(self, self->orders.head->data);
  seq_dispenser_leave(self);
}

gboolean
seq_dispenser_order(SeqDispenser *self, guint64 count, GArray *runs, gint64 *out_last,
                    GCancellable *cancellable, GError **error)
{
  Order order = { .link.data = &order, .count = count, .runs = runs };

  sem_init(&order.bell, 0, 0);
  see_through(self, &order, cancellable);
  sem_destroy(&order.bell);
  if (order.error != NULL) {
    g_propagate_error(error, order.error);
    return FALSE;
  }
  *out_last = order.last;
  return TRUE;
}

void
seq_dispenser_enter(SeqDispenser *self)
{
  pthread_mutex_lock(&self->mutex);
  while (self->at_store)
    pthread_cond_wait(&self->back_from_store, &self->mutex);
  seq_stock_shut(&self->stock);
}

gboolean
seq_dispenser_give_back(SeqDispenser *self, GCancellable *cancellable, GError **error)
{
  SeqRun unused = seq_stock_drain(&self->stock);
  gboolean released = unused.count == 0 || seq_store_release(self->store, &unused, cancellable, error);

  set_held(self, FALSE);
  return released;
}

void
seq_dispenser_init(SeqDispenser *self)
{
  self->mutex = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  self->back_from_store = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
  seq_stock_init(&self->stock);
}
