/* Preloaded into seqctl, this makes the Nth call that changes the disk fail, or kills the process there.
 *
 * FAULT_AT is N, and FAULT_KIND is "fail" or "kill". The fault is announced on standard error, so a test
 * can tell when N is past the last call. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

int rename(const char *from, const char *to);

static int
is_due(int cause)
{
  static long calls;
  const char *at = getenv("FAULT_AT");
  const char *kind = getenv("FAULT_KIND");

  if (at == NULL || kind == NULL || ++calls != strtol(at, NULL, 10))
    return 0;
  syscall(SYS_write, STDERR_FILENO, "FAULT\n", 6);
  if (strcmp(kind, "kill") == 0)
    raise(SIGKILL);
  errno = cause;
  return 1;
}

static int
is_file(int fd)
{
  struct stat info;

  return fstat(fd, &info) == 0 && S_ISREG(info.st_mode);
}

ssize_t
write(int fd, const void *buf, size_t n)
{
  return is_file(fd) && is_due(ENOSPC) ? -1 : syscall(SYS_write, fd, buf, n);
}

ssize_t
pwrite64(int fd, const void *buf, size_t n, off64_t offset)
{
  return is_due(ENOSPC) ? -1 : syscall(SYS_pwrite64, fd, buf, n, offset);
}

int
fsync(int fd)
{
  return is_due(EIO) ? -1 : 0;
}

int
fdatasync(int fildes)
{
  return fsync(fildes);
}

int
syncfs(int fd)
{
  return fsync(fd);
}

int
rename(const char *from, const char *to)
{
  return is_due(EIO) ? -1 : (int)syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, 0);
}

int
linkat(int fromfd, const char *from, int tofd, const char *to, int flags)
{
  return is_due(ENOSPC) ? -1 : (int)syscall(SYS_linkat, fromfd, from, tofd, to, flags);
}

/* Clearing up is left alone: where that fails, nothing can be asked of the command. */
int
unlink(const char *name)
{
  return strstr(name, ".seqedit") == NULL && is_due(EIO) ? -1 : (int)syscall(SYS_unlinkat, AT_FDCWD, name, 0);
}

int
mkdir(const char *path, mode_t mode)
{
  return is_due(ENOSPC) ? -1 : (int)syscall(SYS_mkdirat, AT_FDCWD, path, mode);
}
