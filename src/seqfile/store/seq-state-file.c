#include "seqfile/store/seq-state-file-private.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "seqfile/base/seq-file-private.h"
#include "seqfile/base/seq-os-private.h"

/* Our own processes keep the lock for microseconds, or for one sync. */
#define LOCK_PATIENCE_US (10 * G_USEC_PER_SEC)
#define LOCK_FIRST_PAUSE_US 20
#define LOCK_LONGEST_PAUSE_US 2000

/* Asking for no times matters: it would make each later write stamp the inode anew. */
static gboolean
identify(int fd, const char *path, struct statx *out_info)
{
  return statx(fd, path, *path == '\0' ? AT_EMPTY_PATH : 0, STATX_TYPE | STATX_INO | STATX_SIZE, out_info) ==
         0;
}

static guint64
device_of(const struct statx *info)
{
  return (guint64)info->stx_dev_major << 32 | info->stx_dev_minor;
}

static gboolean
close_and_fail(SeqStateFile *self)
{
  int cause = errno;

  seq_state_file_close(self);
  errno = cause;
  return FALSE;
}

static gboolean
adopt(SeqStateFile *self, int fd)
{
  struct statx info;

  self->fd = fd;
  if (fd < 0 || !identify(fd, "", &info))
    return close_and_fail(self);
  self->device = device_of(&info);
  self->inode = info.stx_ino;
  self->size = info.stx_size;
  return TRUE;
}

char *
seq_state_file_dup_folder(const char *path)
{
  g_autofree char *real = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? seq_path_real(path) : NULL;

  return g_path_get_dirname(real != NULL ? real : path);
}

gboolean
seq_state_file_open(SeqStateFile *self, const char *path, gboolean writable)
{
  struct statx info;

  /* Looked at before it is opened, since opening a device can already have effects. */
  if (!identify(AT_FDCWD, path, &info))
    return FALSE;
  if (!S_ISREG(info.stx_mode)) {
    errno = EINVAL;
    return FALSE;
  }
  return adopt(self, open(path, (writable ? O_RDWR : O_RDONLY) | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
}

void
seq_state_file_close(SeqStateFile *self)
{
  if (self->mapped != NULL)
    munmap(self->mapped, SEQ_STATE_BYTES);
  if (self->fd >= 0)
    close(self->fd);
  if (self->folder_fd >= 0)
    close(self->folder_fd);
  *self = SEQ_STATE_FILE_INIT;
}

/* A file without a name leaves nothing behind in a crash, but not every file system has them. */
static int
open_temporary(const char *folder, char **out_name)
{
  int fd = seq_os_create_unnamed_like(folder, NULL);

  if (fd >= 0 || errno != EOPNOTSUPP)
    return fd;
  *out_name = g_build_filename(folder, ".seqedit-XXXXXX", NULL);
  return g_mkstemp_full(*out_name, O_RDWR | O_CLOEXEC, 0666);
}

/* Never replaces a file. */
static gboolean
publish(int fd, const char *temporary, const char *path)
{
  if (temporary == NULL)
    return seq_os_give_name(fd, path);
  return renameat2(AT_FDCWD, temporary, AT_FDCWD, path, RENAME_NOREPLACE) == 0 || link(temporary, path) == 0;
}

gboolean
seq_state_file_create(SeqStateFile *self, const char *path, gint64 value, gboolean marked)
{
  g_autofree char *real = seq_path_real(path);
  g_autofree char *folder = g_path_get_dirname(real);
  g_autofree char *temporary = NULL;
  /* The lock keeps others from drawing until the file's name is durable too. */
  gboolean created = adopt(self, open_temporary(folder, &temporary)) && seq_state_file_lock(self, NULL) &&
                     seq_state_file_set_mark(self, real, marked) && seq_state_file_write(self, value) &&
                     seq_state_file_sync(self) && publish(self->fd, temporary, real) &&
                     seq_os_sync_folder(folder);
  int cause = errno;

  if (temporary != NULL)
    unlink(temporary);
  errno = cause;
  return created || close_and_fail(self);
}

gboolean
seq_state_file_lock(SeqStateFile *self, GCancellable *cancellable)
{
  gulong pause = LOCK_FIRST_PAUSE_US;

  for (gint64 waited = 0; flock(self->fd, LOCK_EX | LOCK_NB) != 0; waited += (gint64)pause) {
    if (errno != EWOULDBLOCK && errno != EINTR)
      return FALSE;
    if (g_cancellable_is_cancelled(cancellable) || waited > LOCK_PATIENCE_US) {
      errno = waited > LOCK_PATIENCE_US ? ETIMEDOUT : ECANCELED;
      return FALSE;
    }
    pause = MIN(pause * 2, LOCK_LONGEST_PAUSE_US);
    g_usleep(pause);
  }
  self->locked = TRUE;
  return TRUE;
}

void
seq_state_file_unlock(SeqStateFile *self)
{
  if (self->locked)
    flock(self->fd, LOCK_UN);
  self->locked = FALSE;
}

gboolean
seq_state_file_is_current(SeqStateFile *self, const char *path)
{
  struct statx info;

  if (!identify(AT_FDCWD, path, &info) || info.stx_ino != self->inode || device_of(&info) != self->device)
    return FALSE;
  self->size = info.stx_size;
  return TRUE;
}

gboolean
seq_state_file_has_engine(SeqStateFile *self)
{
  struct flock range = { .l_type = F_WRLCK, .l_whence = SEEK_SET };

  return fcntl(self->fd, F_OFD_GETLK, &range) != 0 || range.l_type != F_UNLCK;
}

/* The mark is a read lock on the folder, on the byte at the file's inode number. */
static gboolean
control_mark(SeqStateFile *self, const char *path, int command, short *type)
{
  struct flock range = {
    .l_type = *type, .l_whence = SEEK_SET, .l_start = (off_t)(self->inode % G_MAXINT64), .l_len = 1
  };

  if (self->folder_fd < 0) {
    g_autofree char *folder = seq_state_file_dup_folder(path);

    self->folder_fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  }
  if (self->folder_fd < 0 || fcntl(self->folder_fd, command, &range) != 0)
    return FALSE;
  *type = range.l_type;
  return TRUE;
}

gboolean
seq_state_file_set_mark(SeqStateFile *self, const char *path, gboolean marked)
{
  short type = marked ? F_RDLCK : F_UNLCK;

  if (marked != self->marked && !control_mark(self, path, F_OFD_SETLK, &type))
    return FALSE;
  self->marked = marked;
  return TRUE;
}

gboolean
seq_state_file_has_mark(SeqStateFile *self, const char *path)
{
  short type = F_WRLCK;

  return control_mark(self, path, F_OFD_GETLK, &type) && type != F_UNLCK;
}

static gboolean
is_whole(gssize transferred, int short_cause)
{
  if (transferred >= 0 && transferred != SEQ_STATE_BYTES)
    errno = short_cause;
  return transferred == SEQ_STATE_BYTES;
}

gboolean
seq_state_file_read(SeqStateFile *self, gint64 *out_value)
{
  gint64 bytes = 0;

  if (!is_whole(pread(self->fd, &bytes, SEQ_STATE_BYTES, 0), ENODATA))
    return FALSE;
  *out_value = GINT64_FROM_BE(bytes);
  return TRUE;
}

gboolean
seq_state_file_write(SeqStateFile *self, gint64 value)
{
  gint64 bytes = GINT64_TO_BE(value);

  return is_whole(pwrite(self->fd, &bytes, SEQ_STATE_BYTES, 0), ENOSPC);
}

gboolean
seq_state_file_truncate(SeqStateFile *self, guint64 size)
{
  return ftruncate(self->fd, (off_t)size) == 0;
}

gboolean
seq_state_file_sync(SeqStateFile *self)
{
  return fdatasync(self->fd) == 0;
}

gboolean
seq_state_file_map(SeqStateFile *self)
{
  if (self->mapped == NULL) {
    void *mapped = mmap(NULL, SEQ_STATE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, self->fd, 0);

    if (mapped == MAP_FAILED)
      return FALSE;
    self->mapped = mapped;
  }
  /* Takes the page fault now, where a full or failing disk gives an error and not SIGBUS. Kernels before
   * 5.14 answer EINVAL. */
  if (madvise(self->mapped, SEQ_STATE_BYTES, MADV_POPULATE_WRITE) == 0 || errno == EINVAL)
    return TRUE;
  if (errno == EFAULT)
    errno = EIO;
  return FALSE;
}

gint64
seq_state_file_load(SeqStateFile *self)
{
  guint64 bytes = __atomic_load_n(self->mapped, __ATOMIC_SEQ_CST);

  return (gint64)GUINT64_FROM_BE(bytes);
}

gboolean
seq_state_file_swap(SeqStateFile *self, gint64 expected, gint64 value)
{
  guint64 bytes = GUINT64_TO_BE((guint64)expected);

  return __atomic_compare_exchange_n(self->mapped, &bytes, GUINT64_TO_BE((guint64)value), FALSE,
                                     __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}
