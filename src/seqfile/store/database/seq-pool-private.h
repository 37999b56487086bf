/* The sessions that wait for the next operation, and the server that last kept silent. Thread-safe. */
#pragma once

#include "seqfile/store/database/seq-session-private.h"

/* Takes the session, and may close the oldest to make room. */
void seq_pool_keep(SeqSession *session);
/* One that logged in as `connection` would; or NULL. */
SeqSession *seq_pool_take(SeqConnection *connection);

/* For a moment after a server kept silent, the rest of a list need not wait for it again. */
void seq_pool_note_silence(SeqConnection *connection);
gboolean seq_pool_was_silent(SeqConnection *connection);
