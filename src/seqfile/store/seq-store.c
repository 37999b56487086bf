#include "seqfile/store/seq-store-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"

typedef struct {
  SeqDefinition *definition;
  GPtrArray *unsynced; /* borrowed */
} SeqStorePrivate;

static const SeqStoreKind local_kinds[] = {
  { SEQ_KIND_FILE, seq_file_store_get_type },
  { SEQ_KIND_COUNTER, seq_memory_store_get_type },
  { "group", seq_memory_store_get_type }, /* a counter that its job restarts when fields change */
  { NULL },
};

static SeqRun *
run_copy(const SeqRun *run)
{
  return g_memdup2(run, sizeof *run);
}

static SeqPosition *
position_copy(const SeqPosition *position)
{
  return g_memdup2(position, sizeof *position);
}

G_DEFINE_BOXED_TYPE(SeqRun, seq_run, run_copy, g_free)
G_DEFINE_BOXED_TYPE(SeqPosition, seq_position, position_copy, g_free)
G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(SeqStore, seq_store, G_TYPE_OBJECT)

static void
seq_store_finalize(GObject *object)
{
  SeqStorePrivate *priv = seq_store_get_instance_private(SEQ_STORE(object));

  g_clear_pointer(&priv->definition, seq_definition_free);
  G_OBJECT_CLASS(seq_store_parent_class)->finalize(object);
}

static void
seq_store_class_init(SeqStoreClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = seq_store_finalize;
}

static void
seq_store_init(SeqStore *self)
{
}

static const SeqStoreKind *
find_kind(const char *name)
{
  const SeqStoreKind *tables[] = { local_kinds, seq_database_store_kinds };

  for (gsize i = 0; i < G_N_ELEMENTS(tables); i++) {
    for (const SeqStoreKind *kind = tables[i]; kind->name != NULL; kind++) {
      if (g_strcmp0(kind->name, name) == 0)
        return kind;
    }
  }
  return NULL;
}

static const char *
name_of(const SeqDefinition *definition)
{
  if (definition->name != NULL && *definition->name != '\0')
    return definition->name;
  return definition->store_label != NULL ? definition->store_label : _("unnamed");
}

SeqStore *
seq_store_new(const SeqDefinition *definition, GError **error)
{
  const SeqStoreKind *kind;
  SeqStorePrivate *priv;
  SeqStore *self;

  g_return_val_if_fail(definition != NULL, NULL);

  kind = find_kind(definition->kind);
  if (kind == NULL) {
    seq_fail(error, SEQ_ERROR_REFUSED, _("“%s” gets its values from %s, which only its own tool can ask"),
             name_of(definition),
             definition->store_label != NULL ? definition->store_label : definition->kind);
    return NULL;
  }
  self = g_object_new(kind->get_type(), NULL);
  priv = seq_store_get_instance_private(self);
  priv->definition = seq_definition_copy(definition);
  return self;
}

gboolean
seq_store_needs_connection(const SeqDefinition *definition)
{
  const SeqStoreKind *kind = find_kind(definition->kind);

  return kind != NULL && kind->needs_connection != NULL && kind->needs_connection(definition);
}

const SeqDefinition *
seq_store_get_definition(SeqStore *self)
{
  SeqStorePrivate *priv = seq_store_get_instance_private(self);

  return priv->definition;
}

void
seq_store_defer_syncs(SeqStore *self, GPtrArray *unsynced)
{
  SeqStorePrivate *priv = seq_store_get_instance_private(self);

  priv->unsynced = unsynced;
}

GPtrArray *
seq_store_get_unsynced(SeqStore *self)
{
  SeqStorePrivate *priv = seq_store_get_instance_private(self);

  return priv->unsynced;
}

const char *
seq_store_get_name(SeqStore *self)
{
  return name_of(seq_store_get_definition(self));
}

const char *
seq_store_get_label(SeqStore *self)
{
  const char *label = seq_store_get_definition(self)->store_label;

  return label != NULL ? label : seq_store_get_name(self);
}

/* Gives the position a start and a step, unless the store did, and passes `result` on. */
static gboolean
complete(SeqStore *self, SeqPosition *position, gboolean result)
{
  if (position->step == 0) {
    position->start = seq_store_get_definition(self)->start;
    position->step = seq_store_get_definition(self)->step;
  }
  return result;
}

gboolean
seq_store_peek(SeqStore *self, SeqPosition *out_position, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail(SEQ_IS_STORE(self), FALSE);

  *out_position = (SeqPosition){ 0 };
  return complete(self, out_position,
                  SEQ_STORE_GET_CLASS(self)->peek(self, out_position, cancellable, error));
}

/**
 * seq_definition_peek:
 * @self: a sequence
 * @out_position: (out caller-allocates): where it stands; on failure, as much as is known
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Reads the position, connecting to its database if it has one. It changes nothing and is never busy.
 *
 * Returns: (skip): whether the position is sound
 */
gboolean
seq_definition_peek(const SeqDefinition *self, SeqPosition *out_position, GCancellable *cancellable,
                    GError **error)
{
  g_autoptr(SeqStore) store = seq_store_new(self, error);

  *out_position = (SeqPosition){ 0 };
  return store != NULL && seq_store_peek(store, out_position, cancellable, error);
}

gboolean
seq_store_reserve(SeqStore *self, guint64 count, GArray *runs, GCancellable *cancellable, GError **error)
{
  if (seq_store_get_definition(self)->step == 0)
    return seq_fail(error, SEQ_ERROR_INVALID,
                    _("“%s” has a step of 0, so it would give one number for ever. Set another step."),
                    seq_store_get_name(self));
  return SEQ_STORE_GET_CLASS(self)->reserve(self, count, runs, cancellable, error);
}

gboolean
seq_store_release(SeqStore *self, const SeqRun *unused, GCancellable *cancellable, GError **error)
{
  SeqStoreClass *klass = SEQ_STORE_GET_CLASS(self);

  return klass->release == NULL || klass->release(self, unused, cancellable, error);
}

void
seq_store_hold(SeqStore *self, gboolean held)
{
  SeqStoreClass *klass = SEQ_STORE_GET_CLASS(self);

  if (klass->hold != NULL)
    klass->hold(self, held);
}

gboolean
seq_store_advance(SeqStore *self, gint64 next, SeqPosition *out_before, GCancellable *cancellable,
                  GError **error)
{
  *out_before = (SeqPosition){ 0 };
  return complete(self, out_before,
                  SEQ_STORE_GET_CLASS(self)->advance(self, next, out_before, cancellable, error));
}

gboolean
seq_store_reset(SeqStore *self, gint64 next, SeqPosition *out_before, GCancellable *cancellable,
                GError **error)
{
  *out_before = (SeqPosition){ 0 };
  return complete(self, out_before,
                  SEQ_STORE_GET_CLASS(self)->reset(self, next, out_before, cancellable, error));
}

gboolean
seq_store_explain(SeqStore *self, gint64 next, gboolean reset, GPtrArray *notes, GPtrArray *warnings,
                  GCancellable *cancellable, GError **error)
{
  SeqStoreClass *klass = SEQ_STORE_GET_CLASS(self);

  return klass->explain == NULL || klass->explain(self, next, reset, notes, warnings, cancellable, error);
}

gboolean
seq_store_forget(SeqStore *self, SeqPosition *out_before, GCancellable *cancellable, GError **error)
{
  SeqStoreClass *klass = SEQ_STORE_GET_CLASS(self);

  *out_before = (SeqPosition){ 0 };
  if (klass->forget == NULL)
    return seq_fail(error, SEQ_ERROR_REFUSED, _("The position in %s cannot be deleted. Reset it instead."),
                    seq_store_get_label(self));
  return complete(self, out_before, klass->forget(self, out_before, cancellable, error));
}

gboolean
seq_store_fail_exhausted(SeqStore *self, guint64 count, guint64 left, GError **error)
{
  g_autofree char *asked = g_strdup_printf("%" G_GUINT64_FORMAT, count);
  g_autofree char *available = g_strdup_printf("%" G_GUINT64_FORMAT, left);

  if (left == 0)
    return seq_fail(error, SEQ_ERROR_EXHAUSTED, _("“%s” has no values left: the 64-bit range ends here"),
                    seq_store_get_name(self));
  return seq_fail(error, SEQ_ERROR_EXHAUSTED,
                  _("“%s” cannot give %s values: the 64-bit range ends after %s more. None was drawn."),
                  seq_store_get_name(self), asked, available);
}

gboolean
seq_store_fail_in_use(const char *label, GError **error)
{
  return seq_fail(error, SEQ_ERROR_BUSY,
                  _("%s is busy: it is in use by a running graph or program. Try again when that has ended."),
                  label);
}
