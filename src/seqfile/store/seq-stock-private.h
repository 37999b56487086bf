/* The values that a generator has reserved and not yet handed out. While the stock is open, any thread may
 * take one without a lock. All other calls need the generator's mutex, and the stock shut. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "seqfile/store/seq-store.h"

/* GCC loses the hint in G_UNLIKELY(), and each jump taken adds a tenth to a draw. */
#define SEQ_SELDOM(condition) __builtin_expect((condition), 0)

/* In place of a thread. */
#define SEQ_TAKER_NONE 0
#define SEQ_TAKER_ANY 1

typedef struct {
  /* Who may take without the mutex: nobody, then at most one thread, and then any, for good. The one thread
   * needs no locked instruction, and no barrier either: whoever ends its privilege sends it one. */
  _Atomic guintptr taker;
  atomic_bool taking; /* the one thread is at it */

  /* Ticket t below `limit` is worth base + t × step. Tickets never repeat, so whoever gets one has read the
   * three fields as they were set for it. */
  _Atomic guint64 ticket;
  _Atomic guint64 limit;
  _Atomic guint64 base;
  _Atomic guint64 step;
  /* The ticket after one that was taken. Reading `ticket` itself would wait for the last locked write to it. */
  _Atomic guint64 guess;

  guint64 first_ticket;
  GArray *runs; /* SeqRun; those before `head` are used up */
  guint head;
  guint64 count;
  gboolean has_last;
  gint64 last; /* the last value handed out */
} SeqStock;

void seq_stock_init(SeqStock *self);
void seq_stock_clear(SeqStock *self);

/* The last value is never on offer, so the generator learns when the stock runs out. */
void seq_stock_open(SeqStock *self);
void seq_stock_shut(SeqStock *self);

/* Lets the calling thread take without the mutex from now on; others too, unless it seems to be `alone`. */
void seq_stock_admit(SeqStock *self, gboolean alone);
/* Spares the barrier, when no other thread can reach the stock any more. */
void seq_stock_abandon(SeqStock *self);

void seq_stock_add(SeqStock *self, const GArray *runs);
/* Hands out `count` values, which it must have, and appends them to `runs` (nullable). */
void seq_stock_take(SeqStock *self, guint64 count, GArray *runs);
/* Drops every value, and returns the last run of them. */
SeqRun seq_stock_drain(SeqStock *self);

/* A call would cost more than all the rest of a draw. */
static inline guintptr
seq_stock_get_thread(void)
{
#if defined(__x86_64__) || defined(__aarch64__)
  return (guintptr)__builtin_thread_pointer();
#else
  return (guintptr)pthread_self();
#endif
}

static inline gint64
seq_stock_value_of(SeqStock *self, guint64 ticket)
{
  return (gint64)(atomic_load_explicit(&self->base, memory_order_relaxed) +
                  ticket * atomic_load_explicit(&self->step, memory_order_relaxed));
}

/* Takes a value if this is the one thread. */
static inline gboolean
seq_stock_take_alone(SeqStock *self, gint64 *out_value)
{
  guintptr thread = seq_stock_get_thread();
  guint64 ticket;
  gint64 value;

  if (SEQ_SELDOM(atomic_load_explicit(&self->taker, memory_order_relaxed) != thread))
    return FALSE;
  ticket = atomic_load_explicit(&self->ticket, memory_order_relaxed);
  if (SEQ_SELDOM(ticket >= atomic_load_explicit(&self->limit, memory_order_relaxed)))
    return FALSE;
  value = seq_stock_value_of(self, ticket);

  /* If it is still the taker here, nobody else has touched what it read. */
  atomic_store_explicit(&self->taking, TRUE, memory_order_relaxed);
  atomic_signal_fence(memory_order_seq_cst);
  if (SEQ_SELDOM(atomic_load_explicit(&self->taker, memory_order_relaxed) != thread)) {
    atomic_store_explicit(&self->taking, FALSE, memory_order_release);
    return FALSE;
  }
  atomic_store_explicit(&self->ticket, ticket + 1, memory_order_relaxed);
  atomic_store_explicit(&self->taking, FALSE, memory_order_release);
  *out_value = value;
  return TRUE;
}

/* Takes a value if any thread may. */
static inline gboolean
seq_stock_take_among_others(SeqStock *self, gint64 *out_value)
{
  guint64 ticket;

  if (atomic_load_explicit(&self->taker, memory_order_acquire) != SEQ_TAKER_ANY)
    return FALSE;
  ticket = atomic_load_explicit(&self->guess, memory_order_acquire);
  while (G_LIKELY(ticket < atomic_load_explicit(&self->limit, memory_order_relaxed))) {
    gint64 value = seq_stock_value_of(self, ticket);

    if (G_LIKELY(atomic_compare_exchange_weak(&self->ticket, &ticket, ticket + 1))) {
      atomic_store_explicit(&self->guess, ticket + 1, memory_order_release);
      *out_value = value;
      return TRUE;
    }
  }
  return FALSE;
}
