/* The members of SeqOdbcModule. */
#pragma once

#include "seqfile/store/database/seq-odbc-private.h"

SeqOdbcLink *odbc_link_create(void);
gboolean odbc_link_connect(SeqOdbcLink *self, const char *string, guint seconds, SeqRows *rows,
                           SeqOdbcFault *fault);
gboolean odbc_link_execute(SeqOdbcLink *self, const char *sql, SeqRows *rows, SeqOdbcFault *fault);
gboolean odbc_link_transact(SeqOdbcLink *self, SeqOdbcTransact action, SeqOdbcFault *fault);
void odbc_link_cancel(SeqOdbcLink *self);
void odbc_link_destroy(SeqOdbcLink *self);

char *odbc_keyring_lookup(const char *server, GCancellable *cancellable, GError **error);
gboolean odbc_keyring_store(const char *server, const char *label, const char *password,
                            GCancellable *cancellable, GError **error);
