#include "seqfile/store/seq-generator-private.h"

#include <glib/gi18n-lib.h>
#include <pthread.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/store/seq-stock-private.h"
#include "seqfile/store/seq-store-private.h"

/* Values that are not kept cost nothing to reserve. */
#define UNKEPT_CACHE 4096
#define CANCEL_CHECK_US (50 * G_TIME_SPAN_MILLISECOND)

/* A thread's wish for values. One thread at a time goes to the store, for all that wait by then. */
typedef struct {
  GList link;
  guint64 count;
  GArray *runs;     /* nullable */
  gboolean covered; /* by the reservation under way */
  gboolean done;
  gint64 last;
  GError *error;
} Order;

struct _SeqGenerator {
  GObject parent_instance;

  guint forks;
  SeqStock stock;

  SeqStore *store;
  SeqResetFunc reset;
  GObject *reset_data;
  pthread_mutex_t mutex; /* not GLib's, which ThreadSanitizer cannot follow in callers' programs */
  pthread_cond_t changed;
  GQueue orders;
  guint64 cached;
  gboolean at_store; /* a thread is using the store, without the mutex */
  gboolean held;
  gboolean closed;
};

G_DEFINE_FINAL_TYPE(SeqGenerator, seq_generator, G_TYPE_OBJECT)

/* A child of fork() has a copy of each stock, and must not hand that out again. */
static guint forks;

static void
count_fork(void)
{
  forks++;
}

static void
enter(SeqGenerator *self)
{
  pthread_mutex_lock(&self->mutex);
  seq_stock_shut(&self->stock);
}

static void
leave(SeqGenerator *self)
{
  seq_stock_open(&self->stock);
  pthread_mutex_unlock(&self->mutex);
}

static void
await_change(SeqGenerator *self, GCancellable *cancellable)
{
  gint64 end = g_get_monotonic_time() + CANCEL_CHECK_US;
  struct timespec deadline = { end / G_USEC_PER_SEC, end % G_USEC_PER_SEC * 1000 };

  seq_stock_open(&self->stock);
  if (cancellable != NULL)
    pthread_cond_clockwait(&self->changed, &self->mutex, CLOCK_MONOTONIC, &deadline);
  else
    pthread_cond_wait(&self->changed, &self->mutex);
  seq_stock_shut(&self->stock);
}

static gboolean
check_process(SeqGenerator *self, GError **error)
{
  return self->forks == forks ||
         seq_fail(error, SEQ_ERROR_REFUSED,
                  _("The generator of “%s” belongs to the parent process. Open a new one after fork()."),
                  seq_store_get_name(self->store));
}

static gboolean
check_open(SeqGenerator *self, GError **error)
{
  return !self->closed || seq_fail(error, SEQ_ERROR_REFUSED, _("The generator of “%s” has been closed"),
                                   seq_store_get_name(self->store));
}

static void
set_held(SeqGenerator *self, gboolean held)
{
  if (held != self->held)
    seq_store_hold(self->store, held);
  self->held = held;
}

static void
finish(SeqGenerator *self, Order *order)
{
  g_queue_unlink(&self->orders, &order->link);
  order->done = TRUE;
}

/* Fills every order that the stock suffices for, oldest first. */
static void
serve(SeqGenerator *self)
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
cover_orders(SeqGenerator *self)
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
fail_covered(SeqGenerator *self, const GError *cause)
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
restock(SeqGenerator *self, guint64 count, GCancellable *cancellable, GError **error)
{
  g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(SeqRun));
  gboolean reserved;

  self->at_store = TRUE;
  leave(self);
  reserved = seq_store_reserve(self->store, count, runs, cancellable, error);
  enter(self);
  self->at_store = FALSE;
  if (reserved)
    seq_stock_add(&self->stock, runs);
  return reserved;
}

/* One reservation, and so one sync, for every order that waits now. */
static void
lead(SeqGenerator *self, Order *own, GCancellable *cancellable)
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
  pthread_cond_broadcast(&self->changed);
}

G_GNUC_NO_INLINE static gboolean
place_order(SeqGenerator *self, guint64 count, GArray *runs, gint64 *out_last, GCancellable *cancellable,
            GError **error)
{
  Order order = { .link.data = &order, .count = count, .runs = runs };

  if (!check_process(self, error))
    return FALSE;
  enter(self);
  g_queue_push_tail_link(&self->orders, &order.link);
  if (self->stock.count > 0 && !self->at_store)
    serve(self);
  while (!order.done) {
    if (!check_open(self, &order.error) || g_cancellable_set_error_if_cancelled(cancellable, &order.error))
      finish(self, &order);
    else if (self->at_store)
      await_change(self, cancellable);
    else
      lead(self, &order, cancellable);
  }
  if (!self->at_store && self->stock.count == 0)
    set_held(self, FALSE);
  leave(self);

  if (order.error != NULL) {
    g_propagate_error(error, order.error);
    return FALSE;
  }
  *out_last = order.last;
  return TRUE;
}

/**
 * seq_generator_new:
 * @definition: a sequence
 * @error: return location for an error
 *
 * Opens nothing until the first draw. A sequence whose position is not kept starts afresh. For a sequence
 * of a project, use seq_project_open_generator().
 *
 * Returns: (transfer full): a generator
 */
SeqGenerator *
seq_generator_new(const SeqDefinition *definition, GError **error)
{
  SeqStore *store = seq_store_new(definition, error);
  SeqGenerator *self;

  if (store == NULL)
    return NULL;
  self = g_object_new(SEQ_TYPE_GENERATOR, NULL);
  self->store = store;
  seq_generator_set_cached(self, definition->store_key != NULL ? definition->cached : UNKEPT_CACHE);
  return self;
}

void
seq_generator_set_reset_func(SeqGenerator *self, SeqResetFunc reset, GObject *data)
{
  self->reset = reset;
  g_set_object(&self->reset_data, data);
}

/**
 * seq_generator_get_definition:
 * @self: a generator
 *
 * Returns: (transfer none): what it draws from
 */
const SeqDefinition *
seq_generator_get_definition(SeqGenerator *self)
{
  return seq_store_get_definition(self->store);
}

/**
 * seq_generator_set_cached:
 * @self: a generator
 * @cached: how many values to reserve at a time, in place of the definition's number
 *
 * With 1, the generator reserves exactly what is drawn.
 */
void
seq_generator_set_cached(SeqGenerator *self, gint64 cached)
{
  enter(self);
  self->cached = (guint64)MAX(cached, 1);
  leave(self);
}

/**
 * seq_generator_next:
 * @self: a generator
 * @out_value: (out): the value
 * @cancellable: (nullable): cancels a wait for the store
 * @error: return location for an error
 *
 * Draws one value. Fails with %SEQ_ERROR_BUSY while a graph runs on the state file, and with
 * %SEQ_ERROR_EXHAUSTED at the end of the range.
 *
 * Returns: whether a value was drawn
 */
gboolean
seq_generator_next(SeqGenerator *self, gint64 *out_value, GCancellable *cancellable, GError **error)
{
  if (G_LIKELY(self->forks == forks && seq_stock_try_take(&self->stock, out_value)))
    return TRUE;
  return place_order(self, 1, NULL, out_value, cancellable, error);
}

/**
 * seq_generator_draw:
 * @self: a generator
 * @count: how many values
 * @cancellable: (nullable): cancels a wait for the store
 * @error: return location for an error
 *
 * Draws @count values or none, with at most one sync.
 *
 * Returns: (transfer full) (element-type SeqRun): the values, in order
 */
GArray *
seq_generator_draw(SeqGenerator *self, guint64 count, GCancellable *cancellable, GError **error)
{
  g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(SeqRun));
  gint64 last;

  g_return_val_if_fail(SEQ_IS_GENERATOR(self), NULL);

  if (count > 0 && !place_order(self, count, runs, &last, cancellable, error))
    return NULL;
  return g_steal_pointer(&runs);
}

/* Enters once no thread is at the store. */
static void
enter_alone(SeqGenerator *self)
{
  enter(self);
  while (self->at_store)
    await_change(self, NULL);
}

/**
 * seq_generator_current:
 * @self: a generator
 * @out_value: (out): the last value drawn; before any draw, or after a reset, the next one
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Draws nothing, like `current()` in CTL2.
 *
 * Returns: whether the value is known
 */
gboolean
seq_generator_current(SeqGenerator *self, gint64 *out_value, GCancellable *cancellable, GError **error)
{
  SeqPosition position = { 0 };
  gboolean known;

  g_return_val_if_fail(SEQ_IS_GENERATOR(self), FALSE);

  if (!check_process(self, error))
    return FALSE;
  enter_alone(self);
  position.next = self->stock.last;
  known = self->stock.has_last || seq_store_peek(self->store, &position, cancellable, error);
  leave(self);
  *out_value = position.next;
  return known;
}

static gboolean
give_back(SeqGenerator *self, GCancellable *cancellable, GError **error)
{
  SeqRun unused = seq_stock_drain(&self->stock);
  gboolean released = unused.count == 0 || seq_store_release(self->store, &unused, cancellable, error);

  set_held(self, FALSE);
  return released;
}

static gboolean
reset_store(SeqGenerator *self, GCancellable *cancellable, GError **error)
{
  SeqPosition before;

  if (self->reset != NULL)
    return self->reset(self->reset_data, cancellable, error);
  return seq_store_reset(self->store, seq_generator_get_definition(self)->start, &before, cancellable, error);
}

/**
 * seq_generator_reset:
 * @self: a generator
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Takes the sequence back to its start, for all who share it, so **its numbers repeat**. Fails with
 * %SEQ_ERROR_BUSY while a graph runs on the state file or another generator holds unused values.
 *
 * Returns: whether the next value is now the start
 */
gboolean
seq_generator_reset(SeqGenerator *self, GCancellable *cancellable, GError **error)
{
  gboolean done;

  g_return_val_if_fail(SEQ_IS_GENERATOR(self), FALSE);

  if (!check_process(self, error))
    return FALSE;
  enter_alone(self);
  done =
      check_open(self, error) && give_back(self, cancellable, error) && reset_store(self, cancellable, error);
  if (done)
    self->stock.has_last = FALSE;
  leave(self);
  return done;
}

/**
 * seq_generator_close:
 * @self: a generator
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Ends drawing, and gives unused values back to a state file if nobody has reserved since. Dropping the
 * last reference does the same.
 *
 * Returns: %FALSE if the store could not be reached, which leaves the unused values as a gap
 */
gboolean
seq_generator_close(SeqGenerator *self, GCancellable *cancellable, GError **error)
{
  gboolean released;

  g_return_val_if_fail(SEQ_IS_GENERATOR(self), FALSE);

  if (!check_process(self, NULL))
    return TRUE;
  enter_alone(self);
  self->closed = TRUE;
  released = give_back(self, cancellable, error);
  leave(self);
  return released;
}

static void
seq_generator_finalize(GObject *object)
{
  SeqGenerator *self = SEQ_GENERATOR(object);

  /* In a child of fork(), the store's connections and locks are still the parent's. */
  if (self->store != NULL && self->forks == forks) {
    seq_generator_close(self, NULL, NULL);
    g_object_unref(self->store);
  }
  g_clear_object(&self->reset_data);
  seq_stock_clear(&self->stock);
  G_OBJECT_CLASS(seq_generator_parent_class)->finalize(object);
}

static void
seq_generator_class_init(SeqGeneratorClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = seq_generator_finalize;
  pthread_atfork(NULL, NULL, count_fork);
}

static void
seq_generator_init(SeqGenerator *self)
{
  self->forks = forks;
  self->mutex = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  self->changed = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
  seq_stock_init(&self->stock);
}
