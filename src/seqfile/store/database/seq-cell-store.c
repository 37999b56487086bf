#include "seqfile/store/database/seq-database-stores-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/store/database/seq-cell-private.h"

struct _SeqCellStore {
  SeqStore parent_instance;

  int table_is_checked; /* atomic */
};

G_DEFINE_FINAL_TYPE(SeqCellStore, seq_cell_store, SEQ_TYPE_STORE)

/* The next value minus what the cell holds. */
static gint64
get_lead(const SeqCell *cell)
{
  return cell->is_ours ? 0 : cell->definition->step;
}

static gboolean
set_position(SeqStore *store, const SeqCell *cell, gint64 value, SeqPosition *position, GError **error)
{
  position->exists = TRUE;
  position->exact = TRUE;
  position->known = !__builtin_add_overflow(value, get_lead(cell), &position->next);
  return position->known || seq_store_fail_exhausted(store, 1, 0, error);
}

static gboolean
write_next(SeqStore *store, SeqCell *cell, gint64 next, GError **error)
{
  g_autofree char *text = seq_number_format(next);
  gint64 value;

  if (__builtin_sub_overflow(next, get_lead(cell), &value))
    return seq_fail(error, SEQ_ERROR_INVALID,
                    _("%s keeps the last value given, and the one before %s does not fit in 64 bits."),
                    seq_store_get_label(store), text);
  return seq_cell_write(cell, value, error);
}

static SeqCell *
open_to_write(SeqStore *store, gboolean creates, GCancellable *cancellable, GError **error)
{
  SeqCellStore *self = SEQ_CELL_STORE(store);
  g_autoptr(SeqCell) cell = seq_cell_open(seq_store_get_definition(store), creates, cancellable, error);

  if (cell == NULL || (!g_atomic_int_get(&self->table_is_checked) && !seq_cell_check_table(cell, error)))
    return NULL;
  g_atomic_int_set(&self->table_is_checked, TRUE);
  return g_steal_pointer(&cell);
}

static gboolean
seq_cell_store_peek(SeqStore *store, SeqPosition *out_position, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqCell) cell = seq_cell_open(seq_store_get_definition(store), FALSE, cancellable, error);
  gint64 value;

  return cell != NULL && seq_cell_read(cell, &value, error) &&
         set_position(store, cell, value, out_position, error);
}

static gboolean
seq_cell_store_reserve(SeqStore *store, guint64 count, GArray *runs, GCancellable *cancellable,
                       GError **error)
{
  const SeqDefinition *definition = seq_store_get_definition(store);
  g_autoptr(SeqCell) cell = open_to_write(store, FALSE, cancellable, error);
  SeqRun run = { .step = definition->step, .count = count };
  gint64 value;
  gint64 after;

  if (cell == NULL || !seq_cell_lock(cell, &value, error))
    return FALSE;
  if (!seq_definition_skip(definition, value, count, &after))
    return seq_store_fail_exhausted(store, count, seq_definition_count_left(definition, value) - 1, error);
  if (!seq_cell_write(cell, after, error))
    return FALSE;
  run.first = value + get_lead(cell);
  g_array_append_val(runs, run);
  return TRUE;
}

static gboolean
seq_cell_store_advance(SeqStore *store, gint64 next, SeqPosition *out_before, GCancellable *cancellable,
                       GError **error)
{
  g_autoptr(SeqCell) cell = open_to_write(store, FALSE, cancellable, error);
  gint64 value;

  if (cell == NULL || !seq_cell_lock(cell, &value, error) ||
      !set_position(store, cell, value, out_before, error))
    return FALSE;
  return !seq_definition_is_ahead(cell->definition, next, out_before->next) ||
         write_next(store, cell, next, error);
}

static gboolean
seq_cell_store_reset(SeqStore *store, gint64 next, SeqPosition *out_before, GCancellable *cancellable,
                     GError **error)
{
  g_autoptr(SeqCell) cell = open_to_write(store, TRUE, cancellable, error);
  g_autoptr(GError) cause = NULL;
  gint64 value;

  if (cell == NULL)
    return FALSE;
  if (seq_cell_lock(cell, &value, &cause)) {
    set_position(store, cell, value, out_before, NULL);
  } else if (cell->is_ours && g_error_matches(cause, SEQ_ERROR, SEQ_ERROR_NOT_FOUND)) {
    return seq_cell_insert(cell, next, error);
  } else if (!g_error_matches(cause, SEQ_ERROR, SEQ_ERROR_CORRUPT_STATE)) {
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
  }
  return write_next(store, cell, next, error);
}

static gboolean
seq_cell_store_explain(SeqStore *store, gint64 next, gboolean reset, GPtrArray *notes, GPtrArray *warnings,
                       GCancellable *cancellable, GError **error)
{
  g_ptr_array_add(notes, seq_database_describe_blocks());
  return TRUE;
}

static void
seq_cell_store_class_init(SeqCellStoreClass *klass)
{
  SeqStoreClass *store_class = SEQ_STORE_CLASS(klass);

  store_class->peek = seq_cell_store_peek;
  store_class->reserve = seq_cell_store_reserve;
  store_class->advance = seq_cell_store_advance;
  store_class->reset = seq_cell_store_reset;
  store_class->explain = seq_cell_store_explain;
}

static void
seq_cell_store_init(SeqCellStore *self)
{
}
