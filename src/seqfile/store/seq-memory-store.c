/* The position of a counter, which lasts as long as the store. */
#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/store/seq-store-private.h"

/* Each cycle takes a run, so this bounds the memory of one range. */
#define MAX_CYCLES (1U << 22)

G_DECLARE_FINAL_TYPE(SeqMemoryStore, seq_memory_store, SEQ, MEMORY_STORE, SeqStore)

struct _SeqMemoryStore {
  SeqStore parent_instance;

  GMutex mutex;
  gboolean started;
  gboolean spent; /* the last 64-bit value is gone, so there is no `next` */
  gint64 next;
};

G_DEFINE_FINAL_TYPE(SeqMemoryStore, seq_memory_store, SEQ_TYPE_STORE)

static SeqPosition
position_of(SeqMemoryStore *self)
{
  gint64 next = self->started ? self->next : seq_store_get_definition(SEQ_STORE(self))->initial;

  return (SeqPosition){ .next = next, .known = !self->spent, .exact = TRUE };
}

static gboolean
peek(SeqStore *store, SeqPosition *out_position, GCancellable *cancellable, GError **error)
{
  SeqMemoryStore *self = SEQ_MEMORY_STORE(store);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);

  *out_position = position_of(self);
  return out_position->known || seq_store_fail_exhausted(store, 1, 0, error);
}

static gboolean
check_room(SeqMemoryStore *self, guint64 count, GError **error)
{
  SeqStore *store = SEQ_STORE(self);
  const SeqDefinition *definition = seq_store_get_definition(store);
  guint64 left;

  if (seq_definition_cycles(definition)) {
    return count / seq_definition_count_left(definition, definition->start) <= MAX_CYCLES ||
           seq_fail(error, SEQ_ERROR_LIMIT,
                    _("“%s” would cycle more than %u times in one range. Draw fewer values at a time."),
                    seq_store_get_name(store), MAX_CYCLES);
  }
  left = self->spent ? 0 : seq_definition_count_left(definition, position_of(self).next);
  return count <= left || seq_store_fail_exhausted(store, count, left, error);
}

static gboolean
reserve(SeqStore *store, guint64 count, GArray *runs, GCancellable *cancellable, GError **error)
{
  SeqMemoryStore *self = SEQ_MEMORY_STORE(store);
  const SeqDefinition *definition = seq_store_get_definition(store);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);

  if (!check_room(self, count, error))
    return FALSE;
  self->next = position_of(self).next;
  self->started = TRUE;
  while (count > 0) {
    guint64 left = seq_definition_count_left(definition, self->next);
    SeqRun run = { self->next, definition->step, MIN(count, left) };

    if (run.count > 0)
      g_array_append_val(runs, run);
    count -= run.count;
    self->spent = !seq_definition_skip(definition, run.first, run.count, &self->next);
  }
  return TRUE;
}

static gboolean
move(SeqStore *store, gint64 next, gboolean forward_only, SeqPosition *out_before)
{
  SeqMemoryStore *self = SEQ_MEMORY_STORE(store);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);

  *out_before = position_of(self);
  if (!forward_only ||
      (!self->spent && seq_definition_is_ahead(seq_store_get_definition(store), next, out_before->next))) {
    self->next = next;
    self->started = TRUE;
    self->spent = FALSE;
  }
  return TRUE;
}

static gboolean
advance(SeqStore *store, gint64 next, SeqPosition *out_before, GCancellable *cancellable, GError **error)
{
  return move(store, next, TRUE, out_before);
}

static gboolean
reset(SeqStore *store, gint64 next, SeqPosition *out_before, GCancellable *cancellable, GError **error)
{
  return move(store, next, FALSE, out_before);
}

static void
seq_memory_store_finalize(GObject *object)
{
  g_mutex_clear(&SEQ_MEMORY_STORE(object)->mutex);
  G_OBJECT_CLASS(seq_memory_store_parent_class)->finalize(object);
}

static void
seq_memory_store_class_init(SeqMemoryStoreClass *klass)
{
  SeqStoreClass *store_class = SEQ_STORE_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = seq_memory_store_finalize;
  store_class->peek = peek;
  store_class->reserve = reserve;
  store_class->advance = advance;
  store_class->reset = reset;
}

static void
seq_memory_store_init(SeqMemoryStore *self)
{
  g_mutex_init(&self->mutex);
}
