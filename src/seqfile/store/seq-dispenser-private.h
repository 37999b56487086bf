/* Fills the orders of many threads from a stock, and the stock from a store. Threads that wait together share
 * one reservation, and so one sync, which begins only after all of them have asked. */
#pragma once

#include <pthread.h>

#include "seqfile/store/seq-generator-private.h"
#include "seqfile/store/seq-stock-private.h"

typedef struct {
  SeqStock stock;
  SeqStore *store;
  const SeqSupervisor *supervisor; /* nullable */
  GObject *supervisor_data;
  guint64 cached;
  gboolean closed;

  /* private */
  pthread_mutex_t mutex; /* not GLib's, which ThreadSanitizer cannot follow */
  pthread_cond_t back_from_store;
  GQueue orders;
  struct SeqOrder *to_wake; /* once the mutex is free */
  gboolean at_store;        /* a thread is using the store, without the mutex */
  gboolean held;
} SeqDispenser;

void seq_dispenser_init(SeqDispenser *self);

/* Hands out `count` values or none, and appends them to `runs` (nullable). */
gboolean seq_dispenser_order(SeqDispenser *self, guint64 count, GArray *runs, gint64 *out_last,
                             GCancellable *cancellable, GError **error);

/* Between these two, the caller alone has the fields and the store, and may make the calls below. */
void seq_dispenser_enter(SeqDispenser *self);
void seq_dispenser_leave(SeqDispenser *self);

gboolean seq_dispenser_check_open(SeqDispenser *self, GError **error);
/* Empties the stock, into the store if that takes values back. */
gboolean seq_dispenser_give_back(SeqDispenser *self, GCancellable *cancellable, GError **error);
