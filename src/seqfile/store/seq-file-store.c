/* A position in a Clover state file, taking turns with the engine. docs/positions.md has the protocol. */
#include <errno.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-file-private.h"
#include "seqfile/base/seq-os-private.h"
#include "seqfile/store/seq-state-file-private.h"
#include "seqfile/store/seq-store-private.h"

/* The engine creates a state file empty, a moment before it locks and fills it. */
#define EMPTY_PAUSES 5
#define EMPTY_PAUSE_US 20000

G_DECLARE_FINAL_TYPE(SeqFileStore, seq_file_store, SEQ, FILE_STORE, SeqStore)

struct _SeqFileStore {
  SeqStore parent_instance;

  GMutex mutex; /* the file's lock does not keep threads apart */
  SeqStateFile file;
  gboolean held;
};

G_DEFINE_FINAL_TYPE(SeqFileStore, seq_file_store, SEQ_TYPE_STORE)

typedef enum {
  FAILED,
  DONE,
  AGAIN
} Outcome;

typedef struct {
  guint64 count;         /* for a reservation */
  gint64 next;           /* for a move */
  gboolean forward_only; /* for a move */
  guint pauses;
  SeqPosition before;
} Request;

/* Runs with the file locked, or closed if it is missing. */
typedef Outcome (*Action)(SeqFileStore *self, Request *request, GError **error);

static const SeqDefinition *
definition_of(SeqFileStore *self)
{
  return seq_store_get_definition(SEQ_STORE(self));
}

static const char *
path_of(SeqFileStore *self)
{
  return seq_fields_get(definition_of(self)->settings, SEQ_FIELD_FILE);
}

static const char *
label_of(SeqFileStore *self)
{
  return seq_store_get_label(SEQ_STORE(self));
}

static SeqPosition
unstarted(SeqFileStore *self)
{
  return (SeqPosition){ .next = definition_of(self)->initial, .known = TRUE, .exact = TRUE };
}

static SeqPosition
stored(gint64 next)
{
  return (SeqPosition){ .next = next, .known = TRUE, .exists = TRUE, .exact = TRUE };
}

static gboolean
fail_open(SeqFileStore *self, GError **error)
{
  int cause = errno;

  if (cause == EINVAL)
    return seq_fail(error, SEQ_ERROR_CORRUPT_STATE,
                    _("%s is not a regular file, so it cannot be a state file. Choose another file."),
                    label_of(self));
  return seq_fail_errno(error, cause, _("The state file %s cannot be opened"), label_of(self));
}

static gboolean
fail_write(SeqFileStore *self, GError **error)
{
  int cause = errno;

  if (cause == ETIMEDOUT)
    return seq_store_fail_in_use(label_of(self), error);
  return seq_fail_errno(error, cause, _("The state file %s cannot be written"), label_of(self));
}

static gboolean
fail_size(SeqFileStore *self, guint64 size, GError **error)
{
  if (size > SEQ_STATE_BYTES)
    return seq_fail(error, SEQ_ERROR_CORRUPT_STATE,
                    _("%s is longer than the 8 bytes of a state file, so it may hold something else and is "
                      "never written. Choose another file, or delete this one."),
                    label_of(self));
  return seq_fail(error, SEQ_ERROR_CORRUPT_STATE,
                  _("The state file %s is damaged: it is truncated to %u of its 8 bytes, and the position is "
                    "lost. To repair it, reset the sequence to a value beyond all that were used."),
                  label_of(self), (guint)size);
}

static gboolean
check_folder(SeqFileStore *self, GError **error)
{
  g_autofree char *folder = seq_state_file_dup_folder(path_of(self));

  return g_file_test(folder, G_FILE_TEST_IS_DIR) ||
         seq_fail(error, SEQ_ERROR_NOT_FOUND,
                  _("The folder of the state file %s does not exist, so a graph would not start. Create the "
                    "folder."),
                  label_of(self));
}

static gboolean
peek(SeqStore *store, SeqPosition *out_position, GCancellable *cancellable, GError **error)
{
  SeqFileStore *self = SEQ_FILE_STORE(store);
  g_auto(SeqStateFile) file = SEQ_STATE_FILE_INIT;

  if (!seq_state_file_open(&file, path_of(self), FALSE)) {
    if (errno != ENOENT)
      return fail_open(self, error);
    *out_position = unstarted(self);
    return check_folder(self, error);
  }
  out_position->exists = TRUE;
  out_position->in_use = seq_state_file_has_engine(&file) || seq_state_file_has_mark(&file, path_of(self));
  out_position->exact = !out_position->in_use;
  if (file.size == 0 && out_position->in_use) {
    /* The engine has just created it, and is about to write the start. */
    out_position->next = definition_of(self)->initial;
    out_position->known = TRUE;
    return TRUE;
  }
  out_position->known = seq_state_file_read(&file, &out_position->next);
  if (file.size != SEQ_STATE_BYTES)
    return fail_size(self, file.size, error);
  return out_position->known ||
         seq_fail_errno(error, errno, _("The state file %s cannot be read"), label_of(self));
}

/* Locks the file that the path names now, since git and editors replace files. */
static gboolean
lock_current(SeqFileStore *self, GCancellable *cancellable, GError **error)
{
  while (!g_cancellable_set_error_if_cancelled(cancellable, error)) {
    if (self->file.fd < 0 && !seq_state_file_open(&self->file, path_of(self), TRUE))
      return errno == ENOENT || fail_open(self, error);
    if (!seq_state_file_lock(&self->file, cancellable))
      return fail_write(self, error);
    if (seq_state_file_is_current(&self->file, path_of(self)))
      return TRUE;
    seq_state_file_unlock(&self->file);
    seq_state_file_close(&self->file);
  }
  return FALSE;
}

static gboolean
perform(SeqStore *store, Action action, Request *request, GCancellable *cancellable, GError **error)
{
  SeqFileStore *self = SEQ_FILE_STORE(store);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);
  Outcome outcome = AGAIN;

  while (outcome == AGAIN && lock_current(self, cancellable, error)) {
    outcome = action(self, request, error);
    seq_state_file_unlock(&self->file);
  }
  return outcome == DONE;
}

static Outcome
create(SeqFileStore *self, gint64 next, GError **error)
{
  if (seq_state_file_create(&self->file, path_of(self), next, self->held))
    return DONE;
  if (errno == EEXIST)
    return AGAIN;
  fail_write(self, error);
  return FAILED;
}

static gboolean
check_engine(SeqFileStore *self, GError **error)
{
  return !seq_state_file_has_engine(&self->file) || seq_store_fail_in_use(label_of(self), error);
}

/* Reads the position of a whole file that no engine has, ready for replace(). */
static gboolean
load(SeqFileStore *self, SeqPosition *out_position, GError **error)
{
  if (self->file.size != SEQ_STATE_BYTES)
    return check_engine(self, error) && fail_size(self, self->file.size, error);
  if (!seq_state_file_map(&self->file))
    return fail_write(self, error);
  if (!check_engine(self, error))
    return FALSE;
  *out_position = stored(seq_state_file_load(&self->file));
  return TRUE;
}

/* An engine that started meanwhile may have read the old value. It then either still has its lock, or has
 * left another value behind. */
static Outcome
replace(SeqFileStore *self, gint64 old, gint64 next, GError **error)
{
  if (!seq_state_file_swap(&self->file, old, next))
    return AGAIN;
  if (!check_engine(self, error))
    return FAILED;
  return seq_state_file_load(&self->file) == next ? DONE : AGAIN;
}

static Outcome
take_values(SeqFileStore *self, Request *request, GError **error)
{
  const SeqDefinition *definition = definition_of(self);
  gboolean missing = self->file.fd < 0;
  Outcome outcome;
  gint64 end;

  if (!missing && self->file.size == 0 && request->pauses++ < EMPTY_PAUSES) {
    g_usleep(EMPTY_PAUSE_US);
    return AGAIN;
  }
  request->before = unstarted(self);
  if (missing ? !check_folder(self, error) : !load(self, &request->before, error))
    return FAILED;
  /* The file must be able to hold the value after the last one. */
  if (!seq_definition_skip(definition, request->before.next, request->count, &end)) {
    seq_store_fail_exhausted(SEQ_STORE(self), request->count,
                             seq_definition_count_left(definition, request->before.next) - 1, error);
    return FAILED;
  }
  if (missing)
    return create(self, end, error);
  outcome = replace(self, request->before.next, end, error);
  if (outcome != DONE)
    return outcome;
  if (seq_state_file_set_mark(&self->file, path_of(self), self->held)) {
    /* Unlocked first, so that other processes' syncs overlap with this one. */
    seq_state_file_unlock(&self->file);
    if (seq_state_file_sync(&self->file))
      return DONE;
  }
  fail_write(self, error);
  return FAILED;
}

static gboolean
reserve(SeqStore *store, guint64 count, GArray *runs, GCancellable *cancellable, GError **error)
{
  Request request = { .count = count };
  SeqRun run = { .step = seq_store_get_definition(store)->step, .count = count };

  if (!perform(store, take_values, &request, cancellable, error))
    return FALSE;
  run.first = request.before.next;
  g_array_append_val(runs, run);
  return TRUE;
}

/* Needs no sync: if it is lost, the values are a gap. Only the file that they came from has the mark. */
static Outcome
give_back(SeqFileStore *self, Request *request, GError **error)
{
  gint64 end;

  if (self->file.marked && load(self, &request->before, NULL) &&
      seq_definition_skip(definition_of(self), request->next, request->count, &end))
    seq_state_file_swap(&self->file, end, request->next);
  return DONE;
}

static gboolean
release(SeqStore *store, const SeqRun *unused, GCancellable *cancellable, GError **error)
{
  Request request = { .count = unused->count, .next = unused->first };

  return perform(store, give_back, &request, cancellable, error);
}

/* The mark is set by the next reservation, under the lock. */
static void
hold(SeqStore *store, gboolean held)
{
  SeqFileStore *self = SEQ_FILE_STORE(store);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);

  self->held = held;
  if (!held)
    seq_state_file_set_mark(&self->file, path_of(self), FALSE);
}

static gboolean
check_unused(SeqFileStore *self, GError **error)
{
  if (seq_state_file_has_mark(&self->file, path_of(self)))
    return seq_store_fail_in_use(label_of(self), error);
  return check_engine(self, error);
}

static Outcome
move_missing(SeqFileStore *self, Request *request, GError **error)
{
  g_autofree char *real = seq_path_real(path_of(self));
  g_autofree char *folder = g_path_get_dirname(real);

  request->before = unstarted(self);
  if (seq_os_make_folders(folder, NULL))
    return create(self, request->next, error);
  fail_write(self, error);
  return FAILED;
}

static Outcome
repair(SeqFileStore *self, Request *request, GError **error)
{
  request->before = (SeqPosition){ .exists = TRUE };
  if (seq_state_file_write(&self->file, request->next) && seq_state_file_sync(&self->file))
    return DONE;
  fail_write(self, error);
  seq_state_file_truncate(&self->file, self->file.size);
  return FAILED;
}

/* Whether the caller takes on the sync of that file or folder. */
static gboolean
defer_sync(SeqFileStore *self, const char *path)
{
  GPtrArray *unsynced = seq_store_get_unsynced(SEQ_STORE(self));

  if (unsynced != NULL && (unsynced->len == 0 || !g_str_equal(unsynced->pdata[unsynced->len - 1], path)))
    g_ptr_array_add(unsynced, g_strdup(path));
  return unsynced != NULL;
}

/* Keeps the lock through the sync, so that a move that fails can be taken back. */
static Outcome
move(SeqFileStore *self, Request *request, GError **error)
{
  Outcome outcome;

  if (self->file.fd < 0)
    return move_missing(self, request, error);
  if (!check_unused(self, error))
    return FAILED;
  if (self->file.size < SEQ_STATE_BYTES && !request->forward_only)
    return repair(self, request, error);
  if (!load(self, &request->before, error))
    return FAILED;
  if (request->forward_only &&
      !seq_definition_is_ahead(definition_of(self), request->next, request->before.next))
    return DONE;
  outcome = replace(self, request->before.next, request->next, error);
  if (outcome != DONE || defer_sync(self, path_of(self)) || seq_state_file_sync(&self->file))
    return outcome;
  fail_write(self, error);
  if (seq_state_file_map(&self->file) &&
      seq_state_file_swap(&self->file, request->next, request->before.next))
    seq_state_file_sync(&self->file);
  return FAILED;
}

static Outcome
delete_file(SeqFileStore *self, Request *request, GError **error)
{
  g_autofree char *real = seq_path_real(path_of(self));
  g_autofree char *folder = g_path_get_dirname(real);

  request->before = unstarted(self);
  if (self->file.fd < 0)
    return DONE;
  request->before = (SeqPosition){ .exists = TRUE };
  if (!check_unused(self, error) ||
      (self->file.size >= SEQ_STATE_BYTES && !load(self, &request->before, error)))
    return FAILED;
  if (unlink(real) == 0 && (defer_sync(self, folder) || seq_os_sync_folder(folder)))
    return DONE;
  fail_write(self, error);
  return FAILED;
}

static gboolean
perform_move(SeqStore *store, Action action, Request request, SeqPosition *out_before,
             GCancellable *cancellable, GError **error)
{
  gboolean done = perform(store, action, &request, cancellable, error);

  *out_before = request.before;
  return done;
}

static gboolean
advance(SeqStore *store, gint64 next, SeqPosition *out_before, GCancellable *cancellable, GError **error)
{
  return perform_move(store, move, (Request){ .next = next, .forward_only = TRUE }, out_before, cancellable,
                      error);
}

static gboolean
reset(SeqStore *store, gint64 next, SeqPosition *out_before, GCancellable *cancellable, GError **error)
{
  return perform_move(store, move, (Request){ .next = next }, out_before, cancellable, error);
}

static gboolean
forget(SeqStore *store, SeqPosition *out_before, GCancellable *cancellable, GError **error)
{
  return perform_move(store, delete_file, (Request){ 0 }, out_before, cancellable, error);
}

static void
seq_file_store_finalize(GObject *object)
{
  SeqFileStore *self = SEQ_FILE_STORE(object);

  seq_state_file_close(&self->file);
  g_mutex_clear(&self->mutex);
  G_OBJECT_CLASS(seq_file_store_parent_class)->finalize(object);
}

static void
seq_file_store_class_init(SeqFileStoreClass *klass)
{
  SeqStoreClass *store_class = SEQ_STORE_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = seq_file_store_finalize;
  store_class->peek = peek;
  store_class->reserve = reserve;
  store_class->release = release;
  store_class->hold = hold;
  store_class->advance = advance;
  store_class->reset = reset;
  store_class->forget = forget;
}

static void
seq_file_store_init(SeqFileStore *self)
{
  g_mutex_init(&self->mutex);
  self->file = SEQ_STATE_FILE_INIT;
}
