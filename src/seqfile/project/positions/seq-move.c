/* Making moves: all are announced in the history, then made, then synced, and then marked as made. */
#include "seqfile/project/positions/seq-move-private.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-os-private.h"
#include "seqfile/store/seq-store-private.h"

typedef struct {
  SeqMove *move;
  SeqHistory *history;
  guint line; /* 0 if it has none to settle */
} Entry;

gboolean
seq_move_peek_store(const SeqDefinition *definition, gboolean for_reset, SeqPosition *out_position,
                    GCancellable *cancellable, GError **error)
{
  g_autoptr(GError) cause = NULL;

  if (seq_definition_peek(definition, out_position, cancellable, &cause))
    return TRUE;
  /* A state file's missing folder is made by the move, and leaves the position known. */
  if (g_error_matches(cause, SEQ_ERROR, SEQ_ERROR_NOT_FOUND) && (for_reset || out_position->known))
    return TRUE;
  if (for_reset && out_position->exists && !out_position->known &&
      (g_error_matches(cause, SEQ_ERROR, SEQ_ERROR_CORRUPT_STATE) ||
       g_error_matches(cause, SEQ_ERROR, SEQ_ERROR_EXHAUSTED)))
    return TRUE;
  g_propagate_error(error, g_steal_pointer(&cause));
  return FALSE;
}

gboolean
seq_move_peek(SeqSequence *sequence, gboolean for_reset, SeqPosition *out_position, GCancellable *cancellable,
              GError **error)
{
  return (sequence->can_peek || seq_sequence_get_definition(sequence, error) != NULL) &&
         seq_move_peek_store(sequence->definition, for_reset, out_position, cancellable, error);
}

SeqPosition
seq_move_get_after(const SeqMove *move)
{
  gboolean exists = move->way != SEQ_MOVE_DELETE;

  return (SeqPosition){ .next = move->next, .known = exists, .exists = exists };
}

gboolean
seq_move_is_there(const SeqMove *move)
{
  return move->way == SEQ_MOVE_FORWARD &&
         (seq_position_is_beyond(&move->before, move->next, move->before.step) ||
          (move->before.exists && move->before.exact && move->before.next == move->next));
}

gboolean
seq_move_goes_back(const SeqMove *move)
{
  if (move->way == SEQ_MOVE_DELETE)
    return move->before.exists && move->before.known;
  return move->way == SEQ_MOVE_ANY_WAY &&
         seq_position_is_beyond(&move->before, move->next, move->before.step);
}

gboolean
seq_move_is_repair(const SeqMove *move)
{
  return move->way == SEQ_MOVE_ANY_WAY && move->before.exists && !move->before.known;
}

static gboolean
move_store(SeqMove *move, SeqStore *store, SeqPosition *out_before, GCancellable *cancellable, GError **error)
{
  if (move->way == SEQ_MOVE_DELETE)
    return seq_store_forget(store, out_before, cancellable, error);
  if (move->way == SEQ_MOVE_FORWARD)
    return seq_store_advance(store, move->next, out_before, cancellable, error);
  return seq_store_reset(store, move->next, out_before, cancellable, error);
}

static const char *
action_of(const SeqMove *move)
{
  return seq_move_is_repair(move) ? SEQ_ACTION_REPAIR : move->action;
}

static gboolean
is_same(const SeqPosition *a, const SeqPosition *b)
{
  return a->exists == b->exists &&
         (!a->exists || (a->known == b->known && (!a->known || a->next == b->next)));
}

static gboolean
announce(Entry *entry, GHashTable *histories, GError **error)
{
  SeqMove *move = entry->move;
  SeqSequence *sequence = move->sequence;
  SeqPosition after = seq_move_get_after(move);

  if (seq_sequence_get_definition(sequence, error) == NULL)
    return FALSE;
  if ((entry->history = g_hash_table_lookup(histories, sequence->root)) == NULL) {
    if ((entry->history = seq_history_open(sequence->root, error)) == NULL)
      return FALSE;
    g_hash_table_insert(histories, sequence->root, entry->history);
  }
  if (!seq_move_is_there(move))
    entry->line =
        seq_history_announce(entry->history, sequence->definition->store_key,
                             seq_sequence_get_title(sequence), action_of(move), &move->before, &after);
  return TRUE;
}

static gboolean
announce_all(Entry *entries, guint count, GHashTable *histories, GError **error)
{
  for (guint i = 0; i < count; i++) {
    if (!announce(&entries[i], histories, error))
      return FALSE;
  }
  for (guint i = 0; i < count; i++) {
    if (!seq_history_write(entries[i].history, error))
      return FALSE;
  }
  return TRUE;
}

/* A draw came between the announcement and the move. An undo needs the position that was really replaced. */
static gboolean
correct(Entry *entry, GError **error)
{
  const SeqMove *move = entry->move;
  SeqPosition after = seq_move_get_after(move);
  guint announced = entry->line;

  entry->line = 0;
  if (!seq_move_is_there(move) && !seq_history_append(entry->history, move->sequence->definition->store_key,
                                                      seq_sequence_get_title(move->sequence), action_of(move),
                                                      &move->before, &after, error))
    return FALSE;
  seq_history_settle(entry->history, announced, FALSE);
  return TRUE;
}

static gboolean
make(Entry *entry, GPtrArray *unsynced, GCancellable *cancellable, GError **error)
{
  SeqMove *move = entry->move;
  g_autoptr(SeqStore) store = seq_store_new(move->sequence->definition, error);
  SeqPosition announced = move->before;
  SeqPosition found;

  if (store == NULL)
    return FALSE;
  seq_store_defer_syncs(store, unsynced);
  if (move_store(move, store, &found, cancellable, error)) {
    move->before = found;
    return (entry->line != 0 && is_same(&announced, &found)) || correct(entry, error);
  }
  /* It may have been made all the same, as when the answer to a commit is lost. */
  if (!seq_move_peek(move->sequence, TRUE, &found, cancellable, NULL) || !is_same(&announced, &found))
    entry->line = 0;
  return FALSE;
}

static gboolean
sync_all(const GPtrArray *paths, GError **error)
{
  guint failed;

  return paths == NULL || seq_os_sync_all(paths, &failed) ||
         seq_fail_errno(error, errno, _("The state file %s cannot be written"),
                        (const char *)paths->pdata[failed]);
}

gboolean
seq_move_perform_all(GPtrArray *moves, guint *done, GCancellable *cancellable, GError **error)
{
  g_autoptr(GHashTable) histories =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)seq_history_close);
  /* A single move syncs for itself, and so can be taken back if that fails. */
  g_autoptr(GPtrArray) unsynced = moves->len > 1 ? g_ptr_array_new_with_free_func(g_free) : NULL;
  g_autofree Entry *entries = g_new0(Entry, moves->len);
  gboolean sound;
  gboolean synced;
  guint made = 0;

  for (guint i = 0; i < moves->len; i++)
    entries[i].move = moves->pdata[i];
  sound = announce_all(entries, moves->len, histories, error);
  while (sound && made < moves->len && (sound = make(&entries[made], unsynced, cancellable, error)))
    made++;
  synced = sync_all(unsynced, sound ? error : NULL);
  for (guint i = synced ? 0 : made; i < moves->len; i++) {
    if (entries[i].line != 0)
      seq_history_settle(entries[i].history, entries[i].line, i < made);
  }
  *done += made;
  return sound && synced;
}

gboolean
seq_move_perform(SeqMove *self, GCancellable *cancellable, GError **error)
{
  g_autoptr(GPtrArray) moves = g_ptr_array_new();
  guint done = 0;

  g_ptr_array_add(moves, self);
  return seq_move_perform_all(moves, &done, cancellable, error);
}
