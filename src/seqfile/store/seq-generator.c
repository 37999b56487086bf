#include "seqfile/store/seq-generator-private.h"

#include <glib/gi18n-lib.h>
#include <pthread.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/store/seq-dispenser-private.h"
#include "seqfile/store/seq-store-private.h"

/* Values that are not kept cost nothing to reserve. */
#define UNKEPT_CACHE 4096

struct _SeqGenerator {
  GObject parent_instance;

  guint forks;
  SeqDispenser dispenser;
};

G_DEFINE_FINAL_TYPE(SeqGenerator, seq_generator, G_TYPE_OBJECT)

/* A child of fork() has a copy of each stock, and must not hand that out again. */
static guint forks;

static void
count_fork(void)
{
  forks++;
}

static gboolean
check_process(SeqGenerator *self, GError **error)
{
  return self->forks == forks ||
         seq_fail(error, SEQ_ERROR_REFUSED,
                  _("The generator of “%s” belongs to the parent process. Open a new one after fork()."),
                  seq_store_get_name(self->dispenser.store));
}

G_GNUC_NO_INLINE static gboolean
place_order(SeqGenerator *self, guint64 count, GArray *runs, gint64 *out_last, GCancellable *cancellable,
            GError **error)
{
  return check_process(self, error) &&
         seq_dispenser_order(&self->dispenser, count, runs, out_last, cancellable, error);
}

/* Apart, so that the draw of a single thread is one short run of code without a jump. */
G_GNUC_NO_INLINE static gboolean
draw_among_others(SeqGenerator *self, gint64 *out_value, GCancellable *cancellable, GError **error)
{
  if (G_LIKELY(self->forks == forks && seq_stock_take_among_others(&self->dispenser.stock, out_value)))
    return TRUE;
  return place_order(self, 1, NULL, out_value, cancellable, error);
}

/**
 * seq_generator_new:
 * @definition: a sequence
 * @error: return location for an error
 *
 * Opens nothing until the first draw. A sequence whose position is not kept starts afresh. For a sequence
 * of a project, use seq_project_open_generator().
 *
 * Returns: (transfer full): a generator
 */
SeqGenerator *
seq_generator_new(const SeqDefinition *definition, GError **error)
{
  SeqStore *store = seq_store_new(definition, error);
  SeqGenerator *self;

  if (store == NULL)
    return NULL;
  self = g_object_new(SEQ_TYPE_GENERATOR, NULL);
  self->dispenser.store = store;
  seq_generator_set_cached(self, definition->store_key != NULL ? definition->cached : UNKEPT_CACHE);
  return self;
}

void
seq_generator_set_supervisor(SeqGenerator *self, const SeqSupervisor *supervisor, GObject *data)
{
  self->dispenser.supervisor = supervisor;
  self->dispenser.supervisor_data = data;
}

/**
 * seq_generator_get_definition:
 * @self: a generator
 *
 * Returns: (transfer none): what it draws from
 */
const SeqDefinition *
seq_generator_get_definition(SeqGenerator *self)
{
  return seq_store_get_definition(self->dispenser.store);
}

/**
 * seq_generator_set_cached:
 * @self: a generator
 * @cached: how many values to reserve at a time, in place of the definition's number
 *
 * With 1, the generator reserves exactly what is drawn.
 */
void
seq_generator_set_cached(SeqGenerator *self, gint64 cached)
{
  seq_dispenser_enter(&self->dispenser);
  self->dispenser.cached = (guint64)MAX(cached, 1);
  seq_dispenser_leave(&self->dispenser);
}

/**
 * seq_generator_next:
 * @self: a generator
 * @out_value: (out): the value
 * @cancellable: (nullable): cancels a wait for the store
 * @error: return location for an error
 *
 * Draws one value. Fails with %SEQ_ERROR_BUSY while a graph runs on the state file, and with
 * %SEQ_ERROR_EXHAUSTED at the end of the range.
 *
 * Returns: (skip): whether a value was drawn
 */
gboolean
seq_generator_next(SeqGenerator *self, gint64 *out_value, GCancellable *cancellable, GError **error)
{
  if (SEQ_SELDOM(self->forks != forks) ||
      SEQ_SELDOM(!seq_stock_take_alone(&self->dispenser.stock, out_value)))
    return draw_among_others(self, out_value, cancellable, error);
  return TRUE;
}

/**
 * seq_generator_draw:
 * @self: a generator
 * @count: how many values
 * @cancellable: (nullable): cancels a wait for the store
 * @error: return location for an error
 *
 * Draws @count values or none, with at most one sync.
 *
 * Returns: (transfer container) (element-type SeqRun): the values, in order
 */
GArray *
seq_generator_draw(SeqGenerator *self, guint64 count, GCancellable *cancellable, GError **error)
{
  g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(SeqRun));
  gint64 last;

  g_return_val_if_fail(SEQ_IS_GENERATOR(self), NULL);

  if (count > 0 && !place_order(self, count, runs, &last, cancellable, error))
    return NULL;
  return g_steal_pointer(&runs);
}

/**
 * seq_generator_current:
 * @self: a generator
 * @out_value: (out): the last value drawn; before any draw, or after a reset, the next one
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Draws nothing, like `current()` in CTL2.
 *
 * Returns: (skip): whether the value is known
 */
gboolean
seq_generator_current(SeqGenerator *self, gint64 *out_value, GCancellable *cancellable, GError **error)
{
  SeqPosition position = { 0 };
  gboolean known;

  g_return_val_if_fail(SEQ_IS_GENERATOR(self), FALSE);

  if (!check_process(self, error))
    return FALSE;
  seq_dispenser_enter(&self->dispenser);
  position.next = self->dispenser.stock.last;
  known =
      self->dispenser.stock.has_last || seq_store_peek(self->dispenser.store, &position, cancellable, error);
  seq_dispenser_leave(&self->dispenser);
  *out_value = position.next;
  return known;
}

static gboolean
reset_store(SeqGenerator *self, GCancellable *cancellable, GError **error)
{
  SeqPosition before;

  if (self->dispenser.supervisor != NULL)
    return self->dispenser.supervisor->reset(self->dispenser.supervisor_data, cancellable, error);
  return seq_store_reset(self->dispenser.store, seq_generator_get_definition(self)->start, &before,
                         cancellable, error);
}

/**
 * seq_generator_reset:
 * @self: a generator
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Takes the sequence back to its start, for all who share it, so **its numbers repeat**. Fails with
 * %SEQ_ERROR_BUSY while a graph runs on the state file or another generator holds unused values.
 *
 * Returns: whether the next value is now the start
 */
gboolean
seq_generator_reset(SeqGenerator *self, GCancellable *cancellable, GError **error)
{
  gboolean done;

  g_return_val_if_fail(SEQ_IS_GENERATOR(self), FALSE);

  if (!check_process(self, error))
    return FALSE;
  seq_dispenser_enter(&self->dispenser);
  done = seq_dispenser_check_open(&self->dispenser, error) &&
         seq_dispenser_give_back(&self->dispenser, cancellable, error) &&
         reset_store(self, cancellable, error);
  if (done)
    self->dispenser.stock.has_last = FALSE;
  seq_dispenser_leave(&self->dispenser);
  return done;
}

/**
 * seq_generator_close:
 * @self: a generator
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Ends drawing, and gives unused values back to a state file if nobody has reserved since. Dropping the
 * last reference does the same.
 *
 * Returns: %FALSE if the store could not be reached, which leaves the unused values as a gap
 */
gboolean
seq_generator_close(SeqGenerator *self, GCancellable *cancellable, GError **error)
{
  gboolean released;

  g_return_val_if_fail(SEQ_IS_GENERATOR(self), FALSE);

  if (!check_process(self, NULL))
    return TRUE;
  seq_dispenser_enter(&self->dispenser);
  self->dispenser.closed = TRUE;
  released = seq_dispenser_give_back(&self->dispenser, cancellable, error);
  seq_dispenser_leave(&self->dispenser);
  return released;
}

static void
seq_generator_finalize(GObject *object)
{
  SeqGenerator *self = SEQ_GENERATOR(object);

  /* In a child of fork(), the store's connections and locks are still the parent's. */
  if (self->dispenser.store != NULL && self->forks == forks) {
    seq_stock_abandon(&self->dispenser.stock);
    seq_generator_close(self, NULL, NULL);
    g_object_unref(self->dispenser.store);
  }
  g_clear_object(&self->dispenser.supervisor_data);
  seq_stock_clear(&self->dispenser.stock);
  G_OBJECT_CLASS(seq_generator_parent_class)->finalize(object);
}

static void
seq_generator_class_init(SeqGeneratorClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = seq_generator_finalize;
  pthread_atfork(NULL, NULL, count_fork);
}

static void
seq_generator_init(SeqGenerator *self)
{
  self->forks = forks;
  seq_dispenser_init(&self->dispenser);
}
