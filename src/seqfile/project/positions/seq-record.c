#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-number.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/project/positions/seq-history-private.h"

G_DEFINE_BOXED_TYPE(SeqRecord, seq_record, seq_record_copy, seq_record_free)

/**
 * seq_record_copy:
 * @self: a record
 *
 * Returns: (transfer full): the same record
 */
SeqRecord *
seq_record_copy(const SeqRecord *self)
{
  SeqRecord *copy = g_memdup2(self, sizeof *self);

  copy->time = g_date_time_ref(self->time);
  copy->user = g_strdup(self->user);
  copy->action = g_strdup(self->action);
  copy->name = g_strdup(self->name);
  return copy;
}

void
seq_record_free(SeqRecord *self)
{
  g_clear_pointer(&self->time, g_date_time_unref);
  g_free(self->user);
  g_free(self->action);
  g_free(self->name);
  g_free(self);
}

/**
 * seq_record_get_title:
 * @self: a record
 *
 * Returns: its action, in the user's language
 */
const char *
seq_record_get_title(const SeqRecord *self)
{
  static const char *const titles[][2] = {
    { SEQ_ACTION_RESET, NC_("history", "Reset") },
    { SEQ_ACTION_ADVANCE, NC_("history", "Moved forward") },
    { SEQ_ACTION_RESTORE, NC_("history", "Restored") },
    { SEQ_ACTION_REPAIR, NC_("history", "Repaired") },
    { SEQ_ACTION_CARRY, NC_("history", "Carried over") },
    { SEQ_ACTION_UNDO, NC_("history", "Reset undone") },
    { SEQ_ACTION_CREATE, NC_("history", "Created") },
    { SEQ_ACTION_DROP, NC_("history", "Dropped") },
  };

  if (self->unfinished)
    return C_("history", "Unfinished move");
  for (gsize i = 0; i < G_N_ELEMENTS(titles); i++) {
    if (g_str_equal(titles[i][0], self->action))
      return g_dpgettext2(GETTEXT_PACKAGE, "history", titles[i][1]);
  }
  return self->action;
}

gboolean
seq_position_is_beyond(const SeqPosition *position, gint64 next, gint64 step)
{
  return position->exists && position->known &&
         seq_definition_is_ahead(&(SeqDefinition){ .step = step }, position->next, next);
}

/**
 * seq_history_find_undoable:
 * @history: (element-type SeqRecord): a sequence's moves, oldest first
 * @now: where it stands
 *
 * Returns: (transfer none) (nullable): the latest move that went back, from a position that the sequence has
 *   not reached again
 */
const SeqRecord *
seq_history_find_undoable(GPtrArray *history, const SeqPosition *now)
{
  for (guint i = history->len; now->known && i-- > 0;) {
    const SeqRecord *record = history->pdata[i];

    if (seq_position_is_beyond(&record->before, now->next, now->step) &&
        (!record->after.known || seq_position_is_beyond(&record->before, record->after.next, now->step)))
      return record;
  }
  return NULL;
}

/**
 * seq_position_describe:
 * @self: a position
 *
 * Returns: (transfer full): its next value, or a word for why none is stored
 */
char *
seq_position_describe(const SeqPosition *self)
{
  if (!self->exists)
    return g_strdup(C_("position", "not stored"));
  return self->known ? seq_number_format(self->next) : g_strdup(C_("position", "damaged"));
}

char *
seq_store_key_dup_portable(const char *real_root, const char *store_key)
{
  return g_utf8_make_valid(seq_path_relative(real_root, store_key), -1);
}
