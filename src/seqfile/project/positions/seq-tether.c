#include "seqfile/project/positions/seq-tether-private.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-intent-private.h"
#include "seqfile/base/seq-os-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/base/seq-transaction-private.h"
#include "seqfile/format/seq-document-private.h"
#include "seqfile/project/seq-project-private.h"
#include "seqfile/store/seq-store-private.h"

/* The look before a reservation only spares a gap, so a busy generator seldom takes it. */
#define LOOK_AHEAD_EVERY_US (10 * G_TIME_SPAN_MILLISECOND)

typedef struct {
  const char *path;
  SeqStamp stamp;
  char *temporary; /* there from before a change reads any position until it has replaced the file */
} Origin;

struct _SeqTether {
  GObject parent_instance;

  SeqLoader *loader; /* for the launch settings that the generator was opened with */
  SeqSequence *sequence;
  Origin origins[2]; /* its own file, and the one that it links */
  guint origin_count;
  gint64 checked_at; /* 0 before the first check */
};

G_DEFINE_FINAL_TYPE(SeqTether, seq_tether, G_TYPE_OBJECT)

static void
add_origin(SeqTether *self, const char *path, SeqStamp stamp)
{
  g_autofree char *real = seq_path_real(path);

  self->origins[self->origin_count++] = (Origin){ path, stamp, seq_intent_dup_temporary(real) };
}

static void
untie(SeqTether *self)
{
  while (self->origin_count > 0)
    g_free(self->origins[--self->origin_count].temporary);
  g_clear_object(&self->sequence);
}

static void
tie(SeqTether *self, SeqSequence *sequence)
{
  untie(self);
  self->sequence = g_object_ref(sequence);
  add_origin(self, sequence->path, sequence->stamp);
  if (sequence->config_path != NULL)
    add_origin(self, sequence->config_path, sequence->config_stamp);
}

SeqTether *
seq_tether_new(SeqProject *project, SeqSequence *sequence)
{
  SeqTether *self = g_object_new(seq_tether_get_type(), NULL);

  self->loader = seq_project_new_loader(project, NULL);
  tie(self, sequence);
  return self;
}

static gboolean
is_pending(const Origin *origin)
{
  return access(origin->temporary, F_OK) == 0;
}

/* A change holds the lock of each folder that it writes in. */
static gboolean
pass_through_lock(const Origin *origin, GCancellable *cancellable, GError **error)
{
  g_autofree char *folder = g_path_get_dirname(origin->temporary);
  int lock = seq_os_lock_folder(folder, cancellable);

  if (lock >= 0)
    close(lock);
  return lock >= 0 || errno == ENOENT ||
         seq_fail_errno(error, errno, _("The folder %s cannot be locked"), folder);
}

/* A killed change that is bound to be finished has carried its positions already. */
static gboolean
finish_killed(SeqTether *self, GCancellable *cancellable, GError **error)
{
  for (guint i = 0; i < self->origin_count; i++) {
    const char *root = seq_loader_find_root_of_file(self->loader, self->origins[i].path);

    if (seq_intent_get_stage(root) == SEQ_INTENT_COMMITTED &&
        !seq_transaction_recover(root, cancellable, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
await_changes(SeqTether *self, GCancellable *cancellable, GError **error)
{
  /* The change that has just written this definition may yet fail, and take it back. */
  gboolean unsure = self->checked_at == 0 && seq_intent_get_stage(self->sequence->root) != SEQ_INTENT_NONE;

  for (guint i = 0; i < self->origin_count; i++) {
    const Origin *origin = &self->origins[i];

    if (!unsure && !is_pending(origin))
      continue;
    if (!pass_through_lock(origin, cancellable, error) ||
        (is_pending(origin) && !finish_killed(self, cancellable, error)))
      return FALSE;
  }
  return TRUE;
}

/* A change replaces a file, which shows even in a stamp that has not settled; another editor may not. */
static gboolean
is_untouched(const SeqTether *self, gboolean by_anyone)
{
  for (guint i = 0; i < self->origin_count; i++) {
    const SeqStamp *earlier = &self->origins[i].stamp;
    SeqStamp now = seq_stamp_read(self->origins[i].path);

    if (by_anyone ? !seq_stamp_matches(earlier, &now) : seq_stamp_differs(earlier, &now))
      return FALSE;
  }
  return TRUE;
}

static gboolean
read_again(SeqTether *self, GError **error)
{
  g_autoptr(SeqLoader) loader = seq_loader_new(seq_loader_get_launch(self->loader), NULL);
  g_autoptr(SeqDocument) document = seq_document_load(loader, self->sequence->path, NULL);
  SeqSequence *fresh = document != NULL ? seq_document_find_counterpart(document, self->sequence) : NULL;
  const SeqDefinition *old = self->sequence->definition;

  if (fresh == NULL || g_strcmp0(fresh->definition->store_key, old->store_key) != 0 ||
      (fresh->definition->step < 0) != (old->step < 0))
    return seq_sequence_fail(self->sequence, error, SEQ_ERROR_CHANGED,
                             _("“%s” was edited or removed after it was opened, so going on in %s could "
                               "repeat numbers. Open it again."),
                             seq_sequence_get_title(self->sequence), old->store_label);
  tie(self, fresh);
  return TRUE;
}

SeqSequence *
seq_tether_check(SeqTether *self, GCancellable *cancellable, GError **error)
{
  if (!await_changes(self, cancellable, error) || (!is_untouched(self, TRUE) && !read_again(self, error)))
    return NULL;
  self->checked_at = g_get_monotonic_time();
  return self->sequence;
}

gboolean
seq_tether_reserve(SeqTether *self, SeqStore *store, guint64 count, GArray *runs, GCancellable *cancellable,
                   GError **error)
{
  gboolean recent = self->checked_at != 0 && g_get_monotonic_time() - self->checked_at < LOOK_AHEAD_EVERY_US;
  guint length = runs->len;

  for (; recent || seq_tether_check(self, cancellable, error) != NULL; recent = FALSE) {
    if (!seq_store_reserve(store, count, runs, cancellable, error) ||
        !await_changes(self, cancellable, error))
      break;
    if (is_untouched(self, FALSE))
      return TRUE;
    /* Even if the store is the same now: the position may have been elsewhere and come back. */
    g_array_set_size(runs, length);
  }
  g_array_set_size(runs, length);
  return FALSE;
}

static void
seq_tether_finalize(GObject *object)
{
  untie(SEQ_TETHER(object));
  seq_loader_unref(SEQ_TETHER(object)->loader);
  G_OBJECT_CLASS(seq_tether_parent_class)->finalize(object);
}

static void
seq_tether_class_init(SeqTetherClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = seq_tether_finalize;
}

static void
seq_tether_init(SeqTether *self)
{
}
