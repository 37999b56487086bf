#include "seqfile/base/seq-file-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/base/seq-os-private.h"

/* File times tick with the kernel's clock, which may be as slow as 100 Hz. Some file systems keep only seconds,
 * or every other one. */
#define CLOCK_TICK_NS G_GINT64_CONSTANT(20000000)
#define COARSE_TICK_NS G_GINT64_CONSTANT(2020000000)

static SeqStamp
stamp_of(const struct stat *info)
{
  gint64 changed_ns = (gint64)info->st_ctim.tv_sec * 1000 * 1000 * 1000 + info->st_ctim.tv_nsec;
  gint64 tick = info->st_ctim.tv_nsec != 0 ? CLOCK_TICK_NS : COARSE_TICK_NS;

  return (SeqStamp){ info->st_ino, info->st_size, changed_ns,
                     ABS(g_get_real_time() * 1000 - changed_ns) > tick };
}

SeqStamp
seq_stamp_read(const char *path)
{
  struct stat info;

  return stat(path, &info) == 0 ? stamp_of(&info) : (SeqStamp){ .settled = TRUE };
}

gboolean
seq_stamp_differs(const SeqStamp *earlier, const SeqStamp *now)
{
  return earlier->inode != now->inode || earlier->size != now->size || earlier->changed_ns != now->changed_ns;
}

gboolean
seq_stamp_matches(const SeqStamp *earlier, const SeqStamp *now)
{
  return earlier->settled && !seq_stamp_differs(earlier, now);
}

static GBytes *
read_to_end(int fd, gsize size, const char *label, GError **error)
{
  g_autofree char *data = g_try_malloc(size + 1);
  gsize length = 0;

  if (data == NULL) {
    seq_fail_errno(error, ENOMEM, _("%s cannot be read"), label);
    return NULL;
  }
  seq_os_prepare_memory(data, size);
  while (length < size) {
    gssize count = read(fd, data + length, size - length);

    if (count == 0)
      break;
    if (count > 0) {
      length += (gsize)count;
    } else if (errno != EINTR) {
      seq_fail_errno(error, errno, _("%s cannot be read"), label);
      return NULL;
    }
  }
  data[length] = '\0';
  return g_bytes_new_take(g_steal_pointer(&data), length);
}

GBytes *
seq_file_read(const char *path, const char *label, gsize limit, SeqStamp *out_stamp, GError **error)
{
  GBytes *bytes = NULL;
  struct stat info;
  int fd;

  /* Looked at before it is opened, since opening a device can already have effects. */
  if (stat(path, &info) != 0) {
    int cause = errno;

    if (out_stamp != NULL)
      *out_stamp = (SeqStamp){ .settled = TRUE };
    if (cause == ENOENT)
      seq_fail(error, SEQ_ERROR_NOT_FOUND, _("%s does not exist"), label);
    else
      seq_fail_errno(error, cause, _("%s cannot be read"), label);
    return NULL;
  }
  if (out_stamp != NULL)
    *out_stamp = stamp_of(&info);
  if (!S_ISREG(info.st_mode)) {
    seq_fail(error, SEQ_ERROR_IO, _("%s is not a regular file"), label);
    return NULL;
  }

  fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (fd < 0 || fstat(fd, &info) != 0)
    seq_fail_errno(error, errno, _("%s cannot be read"), label);
  else if ((gsize)info.st_size > limit)
    seq_fail(error, SEQ_ERROR_LIMIT, _("%s is larger than the limit of %u MiB for such a file"), label,
             (guint)(limit / SEQ_MIB));
  else
    bytes = read_to_end(fd, (gsize)info.st_size, label, error);
  if (fd >= 0)
    close(fd);
  return bytes;
}

gboolean
seq_file_may_hold(const char *path, const char *text)
{
  g_autoptr(GBytes) bytes = seq_file_read(path, path, SEQ_LIMIT_DOCUMENT_BYTES, NULL, NULL);
  gsize size = 0;
  const char *data = bytes != NULL ? g_bytes_get_data(bytes, &size) : NULL;

  /* A NUL means UTF-16 or damage, which cannot be searched. */
  return bytes == NULL || (size > 0 && (strlen(data) < size || strstr(data, text) != NULL));
}
