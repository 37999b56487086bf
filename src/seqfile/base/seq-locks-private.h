/* The locks of several folders, taken so that two holders never wait for each other. */
#pragma once

#include <gio/gio.h>

typedef struct _SeqLocks SeqLocks;

SeqLocks *seq_locks_new(void);
/* Unlocks. */
void seq_locks_free(SeqLocks *self);

/* Takes over `folder`. One that is missing is passed over, as is a forbidden one that is not `written_in`. */
void seq_locks_want(SeqLocks *self, char *folder, gboolean written_in);

/* Waits for them all, and adds a copy of each that is written in to `out_written_in`. */
gboolean seq_locks_take(SeqLocks *self, GPtrArray *out_written_in, GCancellable *cancellable, GError **error);
