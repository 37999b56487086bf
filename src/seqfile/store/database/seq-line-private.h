/* An ODBC link whose calls can always be given up. Drivers ignore time-outs, and their cancel waits for the
 * very server that hangs; so each call runs in a thread, which is left behind when it must be. */
#pragma once

#include "seqfile/store/database/seq-odbc-private.h"

typedef struct _SeqLine SeqLine;

SeqLine *seq_line_new(const SeqOdbcModule *module, guint seconds);
void seq_line_close(SeqLine *self);

/* Whether a call was given up. Every later one fails. */
gboolean seq_line_is_abandoned(SeqLine *self);

/* On failure these set either `error` (G_IO_ERROR_CANCELLED, G_IO_ERROR_TIMED_OUT) or `fault`. */
SeqRows *seq_line_connect(SeqLine *self, const char *string, SeqOdbcFault *fault, GCancellable *cancellable,
                          GError **error);
SeqRows *seq_line_execute(SeqLine *self, const char *sql, SeqOdbcFault *fault, GCancellable *cancellable,
                          GError **error);
SeqRows *seq_line_transact(SeqLine *self, SeqOdbcTransact action, SeqOdbcFault *fault,
                           GCancellable *cancellable, GError **error);
