#pragma once

#include "seqfile/store/database/seq-session-private.h"

/* The highest or, if `descending`, lowest number in a column. `names` are the schema, which may be empty, the
 * table and the column. It fails rather than overlook a key. */
gboolean seq_find_furthest_key(SeqSession *session, char **names, gboolean descending, gboolean *out_found,
                               gint64 *out_key, GError **error);
