#include "seqfile/base/seq-transaction-private.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "seqfile/base/seq-compare-private.h"
#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-file-private.h"
#include "seqfile/base/seq-intent-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/base/seq-locks-private.h"
#include "seqfile/base/seq-os-private.h"
#include "seqfile/base/seq-path.h"

#define PIECE_BYTES (4 * SEQ_MIB)

struct _SeqTransaction {
  char *root;         /* real */
  GPtrArray *edits;   /* SeqFileEdit, in the order of `files` */
  GArray *files;      /* SeqIntentFile, in the order of the renames */
  GPtrArray *folders; /* those that it writes in */
  GPtrArray *created_folders;
  SeqLocks *locks;
  gboolean has_record;
};

static SeqTransaction *
transaction_new(const char *root)
{
  SeqTransaction *self = g_new0(SeqTransaction, 1);

  self->root = seq_path_real(root);
  self->edits = g_ptr_array_new();
  self->files = seq_intent_new_files();
  self->folders = g_ptr_array_new_with_free_func(g_free);
  self->created_folders = g_ptr_array_new_with_free_func(g_free);
  self->locks = seq_locks_new();
  return self;
}

void
seq_transaction_free(SeqTransaction *self)
{
  if (self->has_record)
    seq_intent_discard(self->root, self->files);
  for (guint i = self->created_folders->len; i-- > 0;)
    rmdir(self->created_folders->pdata[i]);
  seq_locks_free(self->locks);
  g_free(self->root);
  g_ptr_array_unref(self->edits);
  g_array_unref(self->files);
  g_ptr_array_unref(self->folders);
  g_ptr_array_unref(self->created_folders);
  g_free(self);
}

static const SeqIntentFile *
file_at(const SeqTransaction *self, guint position)
{
  return &g_array_index(self->files, SeqIntentFile, position);
}

static const char *
label_of(const SeqTransaction *self, const char *path)
{
  return seq_path_relative(self->root, path);
}

static gboolean
lock_folders(SeqTransaction *self, GHashTable *grounds, GCancellable *cancellable, GError **error)
{
  g_autoptr(GList) read = grounds != NULL ? g_hash_table_get_keys(grounds) : NULL;

  seq_locks_want(self->locks, g_strdup(self->root), TRUE);
  for (guint i = 0; i < self->files->len; i++)
    seq_locks_want(self->locks, g_path_get_dirname(file_at(self, i)->path), TRUE);
  for (const GList *path = read; path != NULL; path = path->next) {
    g_autofree char *real = seq_path_real(path->data);

    seq_locks_want(self->locks, g_path_get_dirname(real), FALSE);
  }
  return seq_locks_take(self->locks, self->folders, cancellable, error);
}

static gboolean
sync_folders(const SeqTransaction *self, GError **error)
{
  guint failed;

  return seq_os_sync_all(self->folders, &failed) ||
         seq_fail_errno(error, errno, _("The folder %s cannot be written"),
                        (const char *)self->folders->pdata[failed]);
}

static gboolean
check_target(const SeqTransaction *self, guint position, GError **error)
{
  const SeqSource *expected = ((const SeqFileEdit *)self->edits->pdata[position])->before;

  /* A rename would get past the file's own protection. */
  return seq_compare_source(expected, error) &&
         (expected->bytes == NULL || access(expected->path, W_OK) == 0 ||
          seq_fail_errno(error, errno, _("Nothing was changed, because %s is read-only"),
                         label_of(self, file_at(self, position)->path)));
}

static gboolean
fail_to_write(const SeqTransaction *self, const char *path, GError **error)
{
  return seq_fail_errno(error, errno, _("Nothing was changed, because %s cannot be written"),
                        label_of(self, path));
}

static gboolean
sync_temporaries(const SeqTransaction *self, guint first, guint count, GError **error)
{
  g_autoptr(GPtrArray) temporaries = g_ptr_array_new_with_free_func(g_free);
  guint failed;

  for (guint i = first; i < first + count; i++)
    g_ptr_array_add(temporaries, seq_intent_dup_temporary(file_at(self, i)->path));
  return seq_os_sync_all(temporaries, &failed) ||
         fail_to_write(self, file_at(self, first + failed)->path, error);
}

/* The disk takes one piece while the next is copied. */
static gboolean
write_in_pieces(int fd, const char *data, gsize size)
{
  for (gsize done = 0; done < size; done += PIECE_BYTES) {
    if (!seq_os_write_all(fd, data + done, MIN(size - done, PIECE_BYTES)))
      return FALSE;
    if (size - done > PIECE_BYTES)
      seq_os_start_sync(fd, (gint64)done, PIECE_BYTES);
  }
  return TRUE;
}

static gboolean
write_temporary(const SeqTransaction *self, const char *path, GBytes *bytes, GError **error)
{
  g_autofree char *temporary = seq_intent_dup_temporary(path);
  gsize size = 0;
  gconstpointer data = bytes != NULL ? g_bytes_get_data(bytes, &size) : NULL;
  gboolean written;
  int fd;

  unlink(temporary);
  fd = seq_os_create_like(temporary, path);
  written = fd >= 0 && write_in_pieces(fd, data, size);
  if (!written)
    fail_to_write(self, path, error);
  if (fd >= 0 && close(fd) != 0 && written)
    return fail_to_write(self, path, error);
  return written;
}

static gboolean
put_in_place(const SeqTransaction *self, const char *path, gboolean deletes, GError **error)
{
  g_autofree char *temporary = seq_intent_dup_temporary(path);

  if (deletes ? unlink(path) == 0 : rename(temporary, path) == 0)
    return TRUE;
  return seq_fail_errno(error, errno, _("%s cannot be replaced"), label_of(self, path));
}

/* Puts the remaining temporaries of an interrupted change in place. */
static gboolean
finish_interrupted(const SeqTransaction *self, GError **error)
{
  for (guint i = 0; i < self->files->len; i++) {
    const SeqIntentFile *file = file_at(self, i);
    g_autofree char *temporary = seq_intent_dup_temporary(file->path);
    g_autofree char *checksum = NULL;
    g_autoptr(GBytes) found = NULL;

    if (!g_file_test(temporary, G_FILE_TEST_IS_REGULAR))
      continue;
    if (!seq_compare_read(file->path, label_of(self, file->path), &found, error))
      return FALSE;
    if (found == NULL && file->deletes)
      continue;
    checksum = seq_intent_checksum(found);
    if (strcmp(checksum, file->old_content) != 0) {
      /* The later files count on this one, so they stay as they are too. */
      seq_intent_discard(self->root, self->files);
      return seq_fail(error, SEQ_ERROR_REFUSED,
                      _("An interrupted change was given up part way, because %s has been edited since; "
                        "check the project, then try again"),
                      label_of(self, file->path));
    }
    if (!put_in_place(self, file->path, file->deletes, error))
      return FALSE;
  }
  return sync_folders(self, error);
}

gboolean
seq_transaction_recover(const char *root, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqTransaction) self = NULL;
  g_autoptr(GArray) locked_files = NULL;
  SeqIntentStage stage;

  if (seq_intent_get_stage(root) == SEQ_INTENT_NONE)
    return TRUE;

  /* The record says which folders to lock, but counts only once they are locked. */
  self = transaction_new(root);
  locked_files = seq_intent_read(self->root, NULL);
  if (locked_files != NULL) {
    g_array_unref(self->files);
    self->files = g_steal_pointer(&locked_files);
  }
  if (!lock_folders(self, NULL, cancellable, error))
    return FALSE;
  stage = seq_intent_get_stage(root);
  if (stage == SEQ_INTENT_NONE)
    return TRUE;
  locked_files = seq_intent_read(self->root, error);
  if (locked_files == NULL)
    return FALSE;
  g_array_unref(self->files);
  self->files = g_steal_pointer(&locked_files);

  if (stage == SEQ_INTENT_COMMITTED && !finish_interrupted(self, error))
    return FALSE;
  seq_intent_discard(self->root, self->files);
  if (seq_intent_get_stage(root) != SEQ_INTENT_NONE)
    return seq_fail(error, SEQ_ERROR_IO,
                    _("An interrupted change cannot be cleared up, because the folder %s is read-only"),
                    root);
  return TRUE;
}

gboolean
seq_transaction_was_interrupted(const char *root)
{
  return seq_intent_get_stage(root) == SEQ_INTENT_COMMITTED && !seq_os_folder_is_locked(root) &&
         seq_intent_get_stage(root) == SEQ_INTENT_COMMITTED;
}

static int
rename_rank(const SeqFileEdit *edit)
{
  return edit->before->bytes == NULL ? 0 : edit->deletes ? 2 : 1;
}

static int
compare_edits(gconstpointer a, gconstpointer b)
{
  return rename_rank(*(const SeqFileEdit *const *)a) - rename_rank(*(const SeqFileEdit *const *)b);
}

static gboolean
make_folder(SeqTransaction *self, const char *folder, GError **error)
{
  if (seq_os_make_folders(folder, self->created_folders))
    return TRUE;
  return seq_fail_errno(error, errno, _("Nothing was changed, because the folder %s cannot be created"),
                        label_of(self, folder));
}

static SeqTransaction *
lock_targets(const char *root, SeqEdits *edits, GHashTable *grounds, GCancellable *cancellable,
             GError **error)
{
  g_autoptr(SeqTransaction) self = transaction_new(root);

  if (edits->files->len > 0 && !make_folder(self, self->root, error))
    return NULL;
  for (guint i = 0; i < edits->folders->len; i++) {
    if (!make_folder(self, edits->folders->pdata[i], error))
      return NULL;
  }
  g_ptr_array_extend(self->edits, edits->files, NULL, NULL);
  g_ptr_array_sort(self->edits, compare_edits);
  for (guint i = 0; i < self->edits->len; i++) {
    const SeqFileEdit *edit = self->edits->pdata[i];
    SeqIntentFile file = { seq_path_real(edit->before->path), NULL, edit->deletes };
    g_autofree char *folder = g_path_get_dirname(file.path);

    file.old_content = seq_intent_checksum(self->edits->len > 1 ? edit->before->bytes : NULL);
    g_array_append_val(self->files, file);
    if (edit->before->bytes == NULL && !make_folder(self, folder, error))
      return NULL;
  }
  return lock_folders(self, grounds, cancellable, error) ? g_steal_pointer(&self) : NULL;
}

SeqTransaction *
seq_transaction_prepare(const char *root, SeqEdits *edits, GHashTable *grounds, GCancellable *cancellable,
                        GError **error)
{
  g_autoptr(SeqTransaction) self = NULL;

  /* The holder of the lock that we waited for may have been killed too. */
  do {
    g_clear_pointer(&self, seq_transaction_free);
    if (!seq_transaction_recover(root, cancellable, error) ||
        (self = lock_targets(root, edits, grounds, cancellable, error)) == NULL)
      return NULL;
  } while (seq_intent_get_stage(root) != SEQ_INTENT_NONE);

  for (guint i = 0; i < self->files->len; i++) {
    if (!check_target(self, i, error))
      return NULL;
  }
  if (!seq_compare_grounds(root, edits, grounds, error))
    return NULL;
  if (self->files->len == 0)
    return g_steal_pointer(&self);

  self->has_record = TRUE;
  if (!seq_intent_write(self->root, self->files, error))
    return NULL;
  for (guint i = 0; i < self->files->len; i++) {
    const SeqFileEdit *edit = self->edits->pdata[i];

    if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
        !write_temporary(self, file_at(self, i)->path, edit->after->bytes, error))
      return NULL;
  }
  /* Only now, so that the file system can commit them all at once. */
  return sync_temporaries(self, 0, self->files->len, error) ? g_steal_pointer(&self) : NULL;
}

static void
roll_back(SeqTransaction *self, guint done, GError **error)
{
  if (self->files->len > 1)
    seq_intent_set_stage(self->root, SEQ_INTENT_PREPARING, NULL);
  while (done-- > 0) {
    const char *path = file_at(self, done)->path;
    GBytes *old = ((const SeqFileEdit *)self->edits->pdata[done])->before->bytes;

    /* Stops at a failure, since the files before this one are those that it may link to. */
    if ((old != NULL && !(write_temporary(self, path, old, NULL) && sync_temporaries(self, done, 1, NULL))) ||
        !put_in_place(self, path, old == NULL, NULL)) {
      g_prefix_error(error, _("The change is only partly made, up to %s: "), label_of(self, path));
      return;
    }
  }
  sync_folders(self, NULL);
  g_prefix_error_literal(error, _("Nothing was changed: "));
}

gboolean
seq_transaction_commit(SeqTransaction *self, GError **error)
{
  guint done = 0;

  if (self->files->len > 1 &&
      !(sync_folders(self, error) && seq_intent_set_stage(self->root, SEQ_INTENT_COMMITTED, error)))
    return FALSE;

  for (; done < self->files->len; done++) {
    /* A power cut must not keep a link and lose its new file, nor a deletion and lose the unlinking. */
    gboolean next_rank = done > 0 && compare_edits(&self->edits->pdata[done - 1], &self->edits->pdata[done]);

    if ((next_rank && !sync_folders(self, error)) ||
        !put_in_place(self, file_at(self, done)->path, file_at(self, done)->deletes, error))
      break;
  }
  if (done < self->files->len || (done > 0 && !sync_folders(self, error))) {
    roll_back(self, done, error);
    return FALSE;
  }
  g_ptr_array_set_size(self->created_folders, 0);
  return TRUE;
}
