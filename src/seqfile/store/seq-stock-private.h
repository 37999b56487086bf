/* The values that a generator has reserved and not yet handed out. While the stock is open, any thread may
 * take one without a lock. All other calls need the generator's mutex, and the stock shut. */
#pragma once

#include <stdatomic.h>

#include "seqfile/store/seq-store.h"

typedef struct {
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

void seq_stock_add(SeqStock *self, const GArray *runs);
/* Hands out `count` values, which it must have, and appends them to `runs` (nullable). */
void seq_stock_take(SeqStock *self, guint64 count, GArray *runs);
/* Drops every value, and returns the last run of them. */
SeqRun seq_stock_drain(SeqStock *self);

static inline gboolean
seq_stock_try_take(SeqStock *self, gint64 *out_value)
{
  guint64 ticket = atomic_load_explicit(&self->guess, memory_order_acquire);

  while (G_LIKELY(ticket < atomic_load_explicit(&self->limit, memory_order_relaxed))) {
    guint64 value = atomic_load_explicit(&self->base, memory_order_relaxed) +
                    ticket * atomic_load_explicit(&self->step, memory_order_relaxed);

    if (G_LIKELY(atomic_compare_exchange_weak(&self->ticket, &ticket, ticket + 1))) {
      atomic_store_explicit(&self->guess, ticket + 1, memory_order_release);
      *out_value = (gint64)value;
      return TRUE;
    }
  }
  return FALSE;
}
