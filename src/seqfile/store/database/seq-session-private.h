/* A connection in use, by one thread, for one operation. Freeing it rolls back an open transaction and
 * keeps the line for the next operation. */
#pragma once

#include <sys/stat.h>

#include "seqfile/store/database/seq-connection-private.h"
#include "seqfile/store/database/seq-line-private.h"

struct _SeqSession {
  SeqConnection *connection;
  const SeqDialect *dialect; /* by what the server says that it is */
  char *product;
  GCancellable *cancellable;

  /* private */
  SeqLine *line;
  gboolean in_transaction;
  gboolean broken;
  gint64 idle_since;
  struct stat file; /* an SQLite file, as it was left */
};

SeqSession *seq_session_open(SeqConnection *connection, GCancellable *cancellable, GError **error);
void seq_session_free(SeqSession *self);
/* Disconnects at once. */
void seq_session_close(SeqSession *self);

/* SEQ_ERROR_NOT_FOUND is a missing object, SEQ_ERROR_REFUSED a missing right, SEQ_ERROR_BUSY a lock. */
SeqRows *seq_session_query(SeqSession *self, const char *sql, GError **error);
gboolean seq_session_execute(SeqSession *self, const char *sql, GError **error);

gboolean seq_session_begin(SeqSession *self, GError **error);
/* Returns once the transaction will outlast a crash of the server. After a failure it may or may not. */
gboolean seq_session_commit(SeqSession *self, GError **error);
void seq_session_rollback(SeqSession *self);

/* The same guarantee for values drawn from a native sequence. */
gboolean seq_session_settle(SeqSession *self, GError **error);

/* Refuses a name that the database would cut short, and so take for another. */
gboolean seq_session_check_name(SeqSession *self, const char *name, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqSession, seq_session_free)
