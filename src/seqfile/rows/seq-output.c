#include "seqfile/rows/seq-output-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-file-private.h"
#include "seqfile/base/seq-intent-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/base/seq-os-private.h"
#include "seqfile/base/seq-path.h"

#define SYNC_STRIDE ((gint64)(4 * SEQ_MIB))

struct _SeqOutput {
  int fd;
  char *label;
  const char *encoding;

  /* For a regular file */
  char *target;
  char *folder;
  char *temporary;
  gboolean temporary_exists;
  SeqStamp stamp;
  gint64 written;
  gint64 syncing;
};

static gboolean
fail_write(const SeqOutput *self, GError **error)
{
  return seq_fail_errno(error, errno, _("%s cannot be written"), self->label);
}

static int
open_temporary(SeqOutput *self, const char *path)
{
  g_autofree char *unique = NULL;
  int fd;

  self->target = seq_path_real(path);
  self->folder = g_path_get_dirname(self->target);
  self->stamp = seq_stamp_read(self->target);
  /* A rename would get past the file's own protection. */
  if (self->stamp.inode != 0 && access(self->target, W_OK) != 0)
    return -1;
  fd = seq_os_create_unnamed_like(self->folder, self->target);
  if (fd >= 0 || errno != EOPNOTSUPP)
    return fd;
  unique = g_uuid_string_random();
  self->temporary = g_strdup_printf("%s/.seqedit-%s.tmp", self->folder, unique);
  fd = seq_os_create_like(self->temporary, self->target);
  self->temporary_exists = fd >= 0;
  return fd;
}

/* Such as /dev/stdout, which must not replace the file that the shell opened, perhaps to append to it. */
static gboolean
names_standard_output(const char *path)
{
  return path == NULL || g_str_equal(path, "/dev/stdout") || g_str_equal(path, "/dev/fd/1");
}

SeqOutput *
seq_output_open(const char *path, GError **error)
{
  g_autoptr(SeqOutput) self = g_new0(SeqOutput, 1);
  struct stat info;

  self->label = path != NULL ? g_filename_display_name(path) : g_strdup(_("standard output"));
  if (names_standard_output(path))
    self->fd = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
  else if (stat(path, &info) == 0 && !S_ISREG(info.st_mode))
    self->fd = open(path, O_WRONLY | O_CLOEXEC);
  else
    self->fd = open_temporary(self, path);
  if (self->fd < 0) {
    fail_write(self, error);
    return NULL;
  }
  seq_os_widen_pipe(self->fd);
  return g_steal_pointer(&self);
}

void
seq_output_free(SeqOutput *self)
{
  if (self->fd >= 0)
    close(self->fd);
  if (self->temporary_exists)
    unlink(self->temporary);
  g_free(self->label);
  g_free(self->target);
  g_free(self->folder);
  g_free(self->temporary);
  g_free(self);
}

gboolean
seq_output_feeds(const SeqOutput *self, int fd)
{
  struct stat ours, theirs;

  return fstat(self->fd, &ours) == 0 && fstat(fd, &theirs) == 0 && S_ISREG(ours.st_mode) &&
         ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino;
}

void
seq_output_set_encoding(SeqOutput *self, const char *encoding)
{
  self->encoding = encoding;
}

void
seq_output_expect(SeqOutput *self, gint64 size)
{
  /* Blocks that are set aside at once save the file system work on each write. */
  if (self->target != NULL && size >= SYNC_STRIDE)
    fallocate(self->fd, FALLOC_FL_KEEP_SIZE, 0, size);
}

gboolean
seq_output_is_unseen(const SeqOutput *self)
{
  return self->target != NULL && !self->temporary_exists;
}

gboolean
seq_output_start_over(SeqOutput *self, GError **error)
{
  self->written = self->syncing = 0;
  return (ftruncate(self->fd, 0) == 0 && lseek(self->fd, 0, SEEK_SET) == 0) || fail_write(self, error);
}

gboolean
seq_output_write(SeqOutput *self, const char *data, gsize length, GError **error)
{
  g_autofree char *encoded = NULL;

  if (self->encoding != NULL && length > 0) {
    data = encoded = g_convert(data, (gssize)length, self->encoding, "UTF-8", NULL, &length, error);
    if (encoded == NULL)
      return FALSE;
  }
  if (!seq_os_write_all(self->fd, data, length))
    return fail_write(self, error);
  self->written += (gint64)length;
  for (; self->target != NULL && self->written - self->syncing >= SYNC_STRIDE; self->syncing += SYNC_STRIDE)
    seq_os_start_sync(self->fd, self->syncing, SYNC_STRIDE);
  return TRUE;
}

/* Under the folder's lock, so the name can be the same each time, and what a killed run left goes with the next. */
static gboolean
name_temporary(SeqOutput *self)
{
  self->temporary = seq_intent_dup_temporary(self->target);
  unlink(self->temporary);
  return seq_os_give_name(self->fd, self->temporary);
}

static gboolean
replace_target(SeqOutput *self, GError **error)
{
  SeqStamp now = seq_stamp_read(self->target);

  if (seq_stamp_differs(&self->stamp, &now))
    return seq_fail(error, SEQ_ERROR_CHANGED,
                    _("%s was changed by another program meanwhile, so nothing was written; look at it and "
                      "try again"),
                    self->label);
  if (!self->temporary_exists && !name_temporary(self))
    return fail_write(self, error);
  self->temporary_exists = rename(self->temporary, self->target) != 0;
  if (self->temporary_exists)
    return fail_write(self, error);
  return seq_os_sync_folder(self->folder) ||
         seq_fail_errno(error, errno, _("%s was written, but may not outlast a power cut"), self->label);
}

gboolean
seq_output_commit(SeqOutput *self, GCancellable *cancellable, GError **error)
{
  gboolean replaced;
  int lock;

  if (self->target == NULL)
    return TRUE;
  if (fsync(self->fd) != 0 || (lock = seq_os_lock_folder(self->folder, cancellable)) < 0)
    return fail_write(self, error);
  replaced = !g_cancellable_set_error_if_cancelled(cancellable, error) && replace_target(self, error);
  close(lock);
  return replaced;
}

/**
 * seq_file_save:
 * @path: (type filename): a file, which need not exist
 * @data: (array length=length) (element-type guint8): its new content
 * @length: how many bytes that is
 * @error: return location for an error
 *
 * Writes a file whole or not at all, through a crash too. One that it replaces keeps its mode, owner and symlinks.
 *
 * Returns: whether it was written
 */
gboolean
seq_file_save(const char *path, const void *data, gsize length, GError **error)
{
  g_autoptr(SeqOutput) output = seq_output_open(path, error);

  return output != NULL && seq_output_write(output, data, length, error) &&
         seq_output_commit(output, NULL, error);
}
