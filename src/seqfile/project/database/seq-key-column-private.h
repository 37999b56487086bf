/* The columns whose keys a sequence must stay ahead of: the one that it remembers, as "[key-column REF]" in
 * seqedit.conf, and for a native sequence those that take their default from it. */
#pragma once

#include "seqfile/format/own/seq-key-column-conf-private.h"
#include "seqfile/store/database/seq-session-private.h"

/* Whether it keeps a position and, if it is a shared file or a link, is the first for that file. `seen` is
 * a set of strings. */
gboolean seq_sequence_can_catch_up(SeqSequence *sequence, GHashTable *seen);

/* The furthest key so far, in a sequence's direction. */
typedef struct {
  gboolean descending;
  guint columns; /* how many were read */
  gboolean found;
  gint64 key;
  char *column; /* that has it */
} SeqKeyBound;

void seq_key_bound_clear(SeqKeyBound *self);
/* `names` are the schema, which may be empty, the table and the column. */
gboolean seq_key_bound_add_table_column(SeqKeyBound *self, SeqSession *session, char **names, GError **error);
gboolean seq_key_bound_add_column(SeqKeyBound *self, SeqLoader *loader, const char *root,
                                  const SeqFields *column, GCancellable *cancellable, GError **error);

/* Reads each database's column defaults once, for many sequences. Its thread is in a survey while it lives. */
typedef struct _SeqKeyReader SeqKeyReader;

SeqKeyReader *seq_key_reader_new(SeqLoader *loader, GCancellable *cancellable);
void seq_key_reader_free(SeqKeyReader *self);

/* Goes through all key columns of a sequence. It connects to nothing for one that can have none. */
gboolean seq_key_reader_read(SeqKeyReader *self, SeqSequence *sequence, SeqKeyBound *out_bound,
                             GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SeqKeyBound, seq_key_bound_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqKeyReader, seq_key_reader_free)
