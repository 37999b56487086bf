#include "seqfile/base/seq-os-private.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/membarrier.h>
#include <linux/openat2.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <unistd.h>

#define LOCK_RETRY_US 2000
/* From here on, writing out all that a file system has waiting is likely to beat writing each file. */
#define MANY_SYNCS 200
/* The only way to give a name to a file that has none. */
#define DESCRIPTORS "/proc/self/fd"
#define LARGE_PAGE ((gsize)2 * 1024 * 1024)

static int
close_keeping_errno(int fd)
{
  int cause = errno;

  close(fd);
  errno = cause;
  return -1;
}

static int
open_folder(const char *folder)
{
  return open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

gboolean
seq_os_write_all(int fd, const void *data, gsize length)
{
  const char *rest = data;

  while (length > 0) {
    gssize count = write(fd, rest, length);

    if (count < 0 && errno != EINTR)
      return FALSE;
    if (count > 0) {
      rest += count;
      length -= (gsize)count;
    }
  }
  return TRUE;
}

gboolean
seq_os_write_in_place(const char *path, const char *text)
{
  int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0666);
  gboolean written = fd >= 0 && seq_os_write_all(fd, text, strlen(text));

  if (fd >= 0)
    close_keeping_errno(fd);
  return written;
}

gboolean
seq_os_is_free_of_symlinks(const char *path)
{
  struct open_how how = { .flags = O_PATH | O_CLOEXEC, .resolve = RESOLVE_NO_SYMLINKS };
  long fd = syscall(SYS_openat2, AT_FDCWD, path, &how, sizeof how);

  if (fd < 0)
    return errno == ENOENT;
  close((int)fd);
  return TRUE;
}

static gboolean
sync_path(const char *path)
{
  int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  gboolean synced;

  if (fd < 0)
    return FALSE;
  /* EINVAL: this file system has no way to sync a folder. */
  synced = fsync(fd) == 0 || (errno == EINVAL && g_file_test(path, G_FILE_TEST_IS_DIR));
  close_keeping_errno(fd);
  return synced;
}

gboolean
seq_os_sync_folder(const char *folder)
{
  return sync_path(folder);
}

gboolean
seq_os_sync_all(const GPtrArray *paths, guint *out_failed)
{
  int fd = paths->len >= MANY_SYNCS ? open(paths->pdata[0], O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;

  /* This only leaves less to do below: not every file system promises with it what it does with fsync(). */
  if (fd >= 0) {
    syncfs(fd);
    close(fd);
  }
  for (*out_failed = 0; *out_failed < paths->len; ++*out_failed) {
    if (!sync_path(paths->pdata[*out_failed]))
      return FALSE;
  }
  return TRUE;
}

gboolean
seq_os_make_folders(const char *folder, GPtrArray *created)
{
  g_autofree char *parent = NULL;

  if (g_file_test(folder, G_FILE_TEST_IS_DIR))
    return TRUE;
  parent = g_path_get_dirname(folder);
  if (!seq_os_make_folders(parent, created))
    return FALSE;
  if (mkdir(folder, 0777) == 0) {
    if (created != NULL)
      g_ptr_array_add(created, g_strdup(folder));
  } else if (errno != EEXIST || !g_file_test(folder, G_FILE_TEST_IS_DIR)) {
    return FALSE;
  }
  return seq_os_sync_folder(parent);
}

int
seq_os_lock_folder(const char *folder, GCancellable *cancellable)
{
  int fd = open_folder(folder);

  if (fd < 0)
    return -1;
  while (flock(fd, cancellable != NULL ? LOCK_EX | LOCK_NB : LOCK_EX) != 0) {
    if (errno != EWOULDBLOCK && errno != EINTR)
      return close_keeping_errno(fd);
    if (g_cancellable_is_cancelled(cancellable)) {
      errno = ECANCELED;
      return close_keeping_errno(fd);
    }
    g_usleep(LOCK_RETRY_US);
  }
  return fd;
}

gboolean
seq_os_folder_is_locked(const char *folder)
{
  int fd = open_folder(folder);
  gboolean locked;

  if (fd < 0)
    return FALSE;
  locked = flock(fd, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  close(fd);
  return locked;
}

void
seq_os_allow_descriptors(guint count)
{
  struct rlimit limit;

  if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && count > limit.rlim_cur / 2) {
    limit.rlim_cur = MIN(limit.rlim_cur + count, limit.rlim_max);
    setrlimit(RLIMIT_NOFILE, &limit);
  }
}

/* Best effort: some attributes, such as security labels, are not ours to set. */
static void
copy_extended_attributes(const char *model, int fd)
{
  gssize size = listxattr(model, NULL, 0);
  g_autofree char *names = size > 0 ? g_malloc((gsize)size) : NULL;

  size = names != NULL ? listxattr(model, names, (gsize)size) : 0;
  for (gssize at = 0; at < size; at += (gssize)strlen(names + at) + 1) {
    gssize length = getxattr(model, names + at, NULL, 0);
    g_autofree char *value = g_malloc((gsize)MAX(length, 1));

    length = length >= 0 ? getxattr(model, names + at, value, (gsize)length) : -1;
    if (length >= 0)
      fsetxattr(fd, names + at, value, (gsize)length, 0);
  }
}

static int
open_like(const char *path, int flags, const char *model)
{
  struct stat info;
  gboolean has_model = model != NULL && stat(model, &info) == 0;
  int fd = open(path, flags | O_RDWR | O_CLOEXEC, has_model ? 0600 : 0666);

  if (fd < 0 || !has_model)
    return fd;
  /* Only root may give a file away. A team member who edits another's file at least keeps its group. */
  if (fchown(fd, info.st_uid, info.st_gid) != 0 && fchown(fd, (uid_t)-1, info.st_gid) != 0 &&
      errno != EPERM && errno != EINVAL)
    return close_keeping_errno(fd);
  if (fchmod(fd, info.st_mode & 07777) != 0 && errno != EPERM)
    return close_keeping_errno(fd);
  copy_extended_attributes(model, fd);
  return fd;
}

int
seq_os_create_like(const char *path, const char *model)
{
  return open_like(path, O_CREAT | O_EXCL, model);
}

int
seq_os_create_unnamed_like(const char *folder, const char *model)
{
  if (access(DESCRIPTORS, F_OK) == 0)
    return open_like(folder, O_TMPFILE, model);
  errno = EOPNOTSUPP;
  return -1;
}

gboolean
seq_os_give_name(int fd, const char *path)
{
  g_autofree char *open_file = g_strdup_printf(DESCRIPTORS "/%d", fd);

  return linkat(AT_FDCWD, open_file, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

void
seq_os_start_sync(int fd, gint64 offset, gint64 length)
{
  sync_file_range(fd, offset, length, SYNC_FILE_RANGE_WRITE);
}

void
seq_os_widen_pipe(int fd)
{
  fcntl(fd, F_SETPIPE_SZ, 1 << 20);
}

gboolean
seq_os_can_fence_threads(void)
{
  long commands = syscall(SYS_membarrier, MEMBARRIER_CMD_QUERY, 0, 0);

  return commands > 0 && (commands & MEMBARRIER_CMD_PRIVATE_EXPEDITED) != 0;
}

gboolean
seq_os_fence_threads(void)
{
  return syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0, 0) == 0 &&
         syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0, 0) == 0;
}

void
seq_os_prepare_memory(void *data, gsize size)
{
  gsize skipped = (LARGE_PAGE - (guintptr)data % LARGE_PAGE) % LARGE_PAGE;

  if (size >= skipped + LARGE_PAGE)
    madvise((char *)data + skipped, (size - skipped) / LARGE_PAGE * LARGE_PAGE, MADV_HUGEPAGE);
}
