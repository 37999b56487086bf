#include "seqfile/store/database/seq-database-stores-private.h"

#include "seqfile/store/database/seq-native-private.h"

struct _SeqNativeStore {
  SeqStore parent_instance;

  GMutex mutex;
  SeqNativeSequence *drawn; /* as it was for the last draw, which spares the next one the catalog */
};

G_DEFINE_FINAL_TYPE(SeqNativeStore, seq_native_store, SEQ_TYPE_STORE)

static SeqSession *
open_session(SeqStore *store, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqConnection) connection =
      seq_connection_new_for_definition(seq_store_get_definition(store), error);

  return connection != NULL ? seq_session_open(connection, cancellable, error) : NULL;
}

typedef SeqNativeSequence *(*FindFunc)(SeqSession *session, const char *schema, const char *name,
                                       GError **error);

/* `session` may be NULL after a failure. `out_position` is nullable. */
static SeqNativeSequence *
find(SeqStore *store, SeqSession *session, FindFunc how, SeqPosition *out_position, GError **error)
{
  const SeqFields *settings = seq_store_get_definition(store)->settings;
  SeqNativeSequence *sequence = session == NULL ? NULL
                                                : how(session, seq_fields_get(settings, SEQ_FIELD_SCHEMA),
                                                      seq_fields_get(settings, SEQ_FIELD_OBJECT), error);

  if (sequence != NULL && out_position != NULL)
    *out_position = (SeqPosition){
      .next = sequence->next,
      .known = sequence->known,
      .exists = TRUE,
      .exact = sequence->cache <= 1,
      .start = sequence->start,
      .step = sequence->increment,
    };
  return sequence;
}

static gboolean
seq_native_store_peek(SeqStore *store, SeqPosition *out_position, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqSession) session = open_session(store, cancellable, error);
  g_autoptr(SeqNativeSequence) sequence = find(store, session, seq_native_look, out_position, error);

  return sequence != NULL && seq_native_check_known(sequence, error);
}

static gboolean
seq_native_store_reserve(SeqStore *store, guint64 count, GArray *runs, GCancellable *cancellable,
                         GError **error)
{
  SeqNativeStore *self = SEQ_NATIVE_STORE(store);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);
  g_autoptr(SeqSession) session = open_session(store, cancellable, error);
  g_autoptr(SeqNativeSequence) sequence = g_steal_pointer(&self->drawn);

  if (session == NULL)
    return FALSE;
  /* A batch that crosses the end would use up what is left, so look first. */
  if (sequence == NULL || count > 1) {
    g_clear_pointer(&sequence, seq_native_sequence_free);
    if ((sequence = find(store, session, seq_native_find, NULL, error)) == NULL ||
        !seq_native_check_durable(session, sequence, error) || !seq_native_check_room(sequence, count, error))
      return FALSE;
  }
  if (!seq_native_draw(session, sequence, count, runs, error))
    return FALSE;
  self->drawn = g_steal_pointer(&sequence);
  return TRUE;
}

static gboolean
seq_native_store_advance(SeqStore *store, gint64 next, SeqPosition *out_before, GCancellable *cancellable,
                         GError **error)
{
  g_autoptr(SeqSession) session = open_session(store, cancellable, error);
  g_autoptr(SeqNativeSequence) sequence = find(store, session, seq_native_find, out_before, error);

  return sequence != NULL && seq_native_advance(session, sequence, next, error);
}

static gboolean
seq_native_store_reset(SeqStore *store, gint64 next, SeqPosition *out_before, GCancellable *cancellable,
                       GError **error)
{
  g_autoptr(SeqSession) session = open_session(store, cancellable, error);
  g_autoptr(SeqNativeSequence) sequence = find(store, session, seq_native_find, out_before, error);

  return sequence != NULL && seq_native_reset(session, sequence, next, error);
}

static gboolean
seq_native_store_explain(SeqStore *store, gint64 next, gboolean reset, GPtrArray *notes, GPtrArray *warnings,
                         GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqSession) session = open_session(store, cancellable, error);
  g_autoptr(SeqNativeSequence) sequence = find(store, session, seq_native_look, NULL, error);
  g_autofree char *loss = NULL;

  if (sequence == NULL || !seq_native_check_range(sequence, next, error) ||
      (loss = reset ? seq_native_describe_loss(session, sequence, error) : g_strdup("")) == NULL)
    return FALSE;
  if (*loss != '\0')
    g_ptr_array_add(warnings, g_steal_pointer(&loss));
  if (reset)
    g_ptr_array_add(notes, seq_native_write_reset(session->dialect, sequence, next));
  else if (seq_native_advances_by_drawing(session->dialect))
    g_ptr_array_add(notes, seq_native_write_advance(session->dialect, sequence, next));
  g_ptr_array_add(notes, seq_database_describe_blocks());
  return TRUE;
}

static void
seq_native_store_finalize(GObject *object)
{
  SeqNativeStore *self = SEQ_NATIVE_STORE(object);

  g_mutex_clear(&self->mutex);
  g_clear_pointer(&self->drawn, seq_native_sequence_free);
  G_OBJECT_CLASS(seq_native_store_parent_class)->finalize(object);
}

static void
seq_native_store_class_init(SeqNativeStoreClass *klass)
{
  SeqStoreClass *store_class = SEQ_STORE_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = seq_native_store_finalize;
  store_class->peek = seq_native_store_peek;
  store_class->reserve = seq_native_store_reserve;
  store_class->advance = seq_native_store_advance;
  store_class->reset = seq_native_store_reset;
  store_class->explain = seq_native_store_explain;
}

static void
seq_native_store_init(SeqNativeStore *self)
{
  g_mutex_init(&self->mutex);
}
