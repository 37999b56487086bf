#include "seqfile/store/seq-stock-private.h"

#include "seqfile/base/seq-os-private.h"

/* Puts a ticket beyond every limit. */
#define SHUT (G_GUINT64_CONSTANT(1) << 63)
#define MAX_OFFER G_MAXUINT32
#define TAKER_PAUSE_US 20
/* A running core shows its writes to the others within microseconds, and one that stops a thread does at once. */
#define WRITES_SEEN_US (100 * G_TIME_SPAN_MILLISECOND)

static gint64
value_at(const SeqRun *run, guint64 position)
{
  return (gint64)((guint64)run->first + position * (guint64)run->step);
}

void
seq_stock_init(SeqStock *self)
{
  self->runs = g_array_new(FALSE, FALSE, sizeof(SeqRun));
}

void
seq_stock_clear(SeqStock *self)
{
  g_clear_pointer(&self->runs, g_array_unref);
}

void
seq_stock_open(SeqStock *self)
{
  guint64 offered = 0;

  if (self->count > 1) {
    const SeqRun *run = &g_array_index(self->runs, SeqRun, self->head);

    offered = MIN(MIN(run->count, self->count - 1), MAX_OFFER);
    atomic_store_explicit(&self->step, (guint64)run->step, memory_order_relaxed);
    atomic_store_explicit(&self->base, (guint64)value_at(run, -self->first_ticket), memory_order_relaxed);
  }
  atomic_store_explicit(&self->limit, self->first_ticket + offered, memory_order_relaxed);
  atomic_store_explicit(&self->ticket, self->first_ticket, memory_order_release);
}

void
seq_stock_admit(SeqStock *self, gboolean alone)
{
  if (self->taker == SEQ_TAKER_NONE && self->count > 1)
    self->taker = alone && seq_os_can_fence_threads() ? seq_stock_get_thread() : SEQ_TAKER_ANY;
}

void
seq_stock_abandon(SeqStock *self)
{
  self->taker = SEQ_TAKER_ANY;
}

/* After the barrier, the one thread either sees that it is no longer the taker, or is seen to be taking. */
static void
end_privilege(SeqStock *self)
{
  self->taker = SEQ_TAKER_NONE;
  /* The program may have entered a sandbox since the barrier was offered. */
  if (!seq_os_fence_threads())
    g_usleep(WRITES_SEEN_US);
  while (self->taking)
    g_usleep(TAKER_PAUSE_US);
  self->taker = SEQ_TAKER_ANY;
}

void
seq_stock_shut(SeqStock *self)
{
  guintptr taker = self->taker;
  guint64 ticket;

  if (taker != SEQ_TAKER_NONE && taker != SEQ_TAKER_ANY && taker != seq_stock_get_thread())
    end_privilege(self);
  ticket = atomic_exchange(&self->ticket, SHUT);
  seq_stock_take(self, ticket - self->first_ticket, NULL);
  self->first_ticket = ticket + 1;
}

static void
append(GArray *runs, SeqRun run)
{
  SeqRun *last = runs->len > 0 ? &g_array_index(runs, SeqRun, runs->len - 1) : NULL;

  if (last != NULL && last->step == run.step && last->first + (__int128)last->count * last->step == run.first)
    last->count += run.count;
  else
    g_array_append_val(runs, run);
}

void
seq_stock_add(SeqStock *self, const GArray *runs)
{
  g_array_remove_range(self->runs, 0, self->head);
  self->head = 0;
  for (guint i = 0; i < runs->len; i++) {
    append(self->runs, g_array_index(runs, SeqRun, i));
    self->count += g_array_index(runs, SeqRun, i).count;
  }
}

void
seq_stock_take(SeqStock *self, guint64 count, GArray *runs)
{
  self->count -= count;
  while (count > 0) {
    SeqRun *run = &g_array_index(self->runs, SeqRun, self->head);
    SeqRun taken = { run->first, run->step, MIN(count, run->count) };

    if (runs != NULL)
      append(runs, taken);
    self->last = value_at(run, taken.count - 1);
    self->has_last = TRUE;
    run->first = value_at(run, taken.count);
    run->count -= taken.count;
    count -= taken.count;
    if (run->count == 0)
      self->head++;
  }
}

SeqRun
seq_stock_drain(SeqStock *self)
{
  SeqRun last = self->count > 0 ? g_array_index(self->runs, SeqRun, self->runs->len - 1) : (SeqRun){ 0 };

  self->head = self->runs->len;
  self->count = 0;
  return last;
}
