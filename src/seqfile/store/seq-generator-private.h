#pragma once

#include "seqfile/store/seq-generator.h"
#include "seqfile/store/seq-store-private.h"

/* Stands between a generator and its store, so that a project can vet reservations and record resets. One
 * thread at a time calls it. */
typedef struct SeqSupervisor {
  gboolean (*reserve)(GObject *data, SeqStore *store, guint64 count, GArray *runs, GCancellable *cancellable,
                      GError **error);
  gboolean (*reset)(GObject *data, GCancellable *cancellable, GError **error);
} SeqSupervisor;

/* Takes the reference to `data`. */
void seq_generator_set_supervisor(SeqGenerator *self, const SeqSupervisor *supervisor, GObject *data);
