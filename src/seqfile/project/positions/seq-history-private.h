/* Writing .seqedit/history. A move is on record before it is made, so that no crash can hide it. */
#pragma once

#include "seqfile/project/positions/seq-history.h"

#define SEQ_ACTION_RESET "reset"
#define SEQ_ACTION_ADVANCE "advance"
#define SEQ_ACTION_RESTORE "restore"
#define SEQ_ACTION_REPAIR "repair"
#define SEQ_ACTION_CARRY "carry"
#define SEQ_ACTION_UNDO "undo"
#define SEQ_ACTION_CREATE "create"
#define SEQ_ACTION_DROP "drop"

typedef struct _SeqHistory SeqHistory;

SeqHistory *seq_history_open(const char *root, GError **error);
void seq_history_close(SeqHistory *self);

/* Drafts the line of a move that is about to be made, and returns its number, from 1. */
guint seq_history_announce(SeqHistory *self, const char *store_key, const char *name, const char *action,
                           const SeqPosition *before, const SeqPosition *after);

/* Puts the drafted lines on disk, as unfinished: all of them or none. */
gboolean seq_history_write(SeqHistory *self, GError **error);

/* Marks a line as made or not made. One that is left alone, or cannot be marked, stays unfinished. */
void seq_history_settle(SeqHistory *self, guint line, gboolean made);

/* All three at once, for a move that turned out otherwise than it was announced. */
gboolean seq_history_append(SeqHistory *self, const char *store_key, const char *name, const char *action,
                            const SeqPosition *before, const SeqPosition *after, GError **error);

/* Reads each project's history once, for however many sequences. */
GHashTable *seq_histories_new(void);
/* As seq_sequence_read_history(). */
GPtrArray *seq_histories_read(GHashTable *histories, SeqSequence *sequence, GError **error);

/* What our files call a store: relative to the project, so that it survives a move or a copy of that. */
char *seq_store_key_dup_portable(const char *real_root, const char *store_key);

/* Whether `position` is stored and lies beyond `next`, going by `step`. */
gboolean seq_position_is_beyond(const SeqPosition *position, gint64 next, gint64 step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqHistory, seq_history_close)
