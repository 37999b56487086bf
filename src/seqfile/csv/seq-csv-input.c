#include "seqfile/csv/seq-csv-input-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-os-private.h"
#include "seqfile/csv/seq-csv-scan-private.h"

/* The longest that rows which have arrived wait for more. */
#define PAUSE_US (100 * 1000)
#define WIDE_CHUNK ((gsize)64 * 1024)
#define MAX_UTF8_PER_BYTE 3

static void
make_room(SeqCsvInput *self, gsize length)
{
  if ((gsize)(self->data - self->buffer) + length <= self->capacity)
    return;
  memmove(self->buffer, self->data, self->length);
  if (length > self->capacity) {
    self->capacity = length;
    self->buffer = g_realloc(self->buffer, length + SEQ_CSV_PADDING);
    seq_os_prepare_memory(self->buffer, length);
  }
  self->data = self->buffer;
}

/* Whether a read would return at once. `deadline` is monotonic, or -1 to wait until then or cancelled. */
static gboolean
wait_for_data(SeqCsvInput *self, gint64 deadline)
{
  GPollFD files[2] = { { self->fd, G_IO_IN, 0 } };
  gboolean watches = g_cancellable_make_pollfd(self->cancellable, &files[1]);
  int timeout = deadline < 0 ? -1 : (int)(MAX(deadline - g_get_monotonic_time(), 0) / 1000);

  g_poll(files, watches ? 2 : 1, timeout);
  if (watches)
    g_cancellable_release_fd(self->cancellable);
  return files[0].revents != 0;
}

/* Returns how many bytes it read, which may be none even before the end; or -1. */
static gssize
read_some(SeqCsvInput *self, void *into, gsize room, GError **error)
{
  gssize count = read(self->fd, into, room);

  if (count < 0 && errno != EINTR && errno != EAGAIN) {
    seq_fail_errno(error, errno, _("%s cannot be read"), self->label);
    return -1;
  }
  self->at_end = count == 0;
  self->position += MAX(count, 0);
  return MAX(count, 0);
}

static gboolean
decode(SeqCsvInput *self, GError **error)
{
  char *from = (char *)self->undecoded->data;
  gsize left = self->undecoded->len;
  gsize room = left * MAX_UTF8_PER_BYTE;
  gboolean damaged;
  char *to;

  make_room(self, self->length + room);
  to = self->data + self->length;
  damaged =
      g_iconv(self->decoder, &from, &left, &to, &room) == (gsize)-1 && (errno != EINVAL || self->at_end);
  self->length = (gsize)(to - self->data);
  g_byte_array_remove_range(self->undecoded, 0, self->undecoded->len - (guint)left);
  return !damaged || seq_csv_input_fail(
                         self, self->length, error, SEQ_ERROR_MALFORMED,
                         _("this is not valid %s; save the file again, or name its encoding with %s"),
                         self->wide_encoding, seq_csv_settings_get_label(self->settings, SEQ_CSV_ENCODING));
}

static gboolean
read_more(SeqCsvInput *self, gsize wanted, GError **error)
{
  guint8 chunk[WIDE_CHUNK];
  gssize count;

  if (self->wide_encoding == NULL) {
    count = read_some(self, self->data + self->length, wanted - self->length, error);
    self->length += (gsize)MAX(count, 0);
    return count >= 0;
  }
  count = read_some(self, chunk, sizeof chunk, error);
  if (count > 0)
    g_byte_array_append(self->undecoded, chunk, (guint)count);
  return count >= 0 && (self->undecoded->len == 0 || decode(self, error));
}

gboolean
seq_csv_input_fill(SeqCsvInput *self, gsize needed, gsize wanted, GError **error)
{
  gint64 deadline = -1;

  make_room(self, wanted);
  while (!g_cancellable_set_error_if_cancelled(self->cancellable, error)) {
    if (self->at_end || self->length >= wanted)
      return TRUE;
    if (deadline < 0 && self->length >= needed)
      deadline = g_get_monotonic_time() + PAUSE_US;
    if (self->size >= 0 || wait_for_data(self, deadline)) {
      if (!read_more(self, wanted, error))
        return FALSE;
    } else if (deadline >= 0) {
      return !g_cancellable_set_error_if_cancelled(self->cancellable, error);
    }
  }
  return FALSE;
}

void
seq_csv_input_drop(SeqCsvInput *self, gsize length, guint64 lines)
{
  self->data += length;
  self->length -= length;
  self->line += lines;
}

/* A byte order mark overrides the setting. It stays in the text, and so comes out again. */
static gboolean
choose_decoder(SeqCsvInput *self, GError **error)
{
  if (!seq_csv_input_fill(self, 2, 2, error))
    return FALSE;
  if (self->length == 2 && memcmp(self->data, "\xff\xfe", 2) == 0)
    self->wide_encoding = "UTF-16LE";
  else if (self->length == 2 && memcmp(self->data, "\xfe\xff", 2) == 0)
    self->wide_encoding = "UTF-16BE";
  else if (self->settings->wide)
    self->wide_encoding = self->settings->encoding;
  else
    return TRUE;
  self->decoder = g_iconv_open("UTF-8", self->wide_encoding);
  self->undecoded = g_byte_array_append(g_byte_array_new(), (const guint8 *)self->data, (guint)self->length);
  self->length = 0;
  return TRUE;
}

SeqCsvInput *
seq_csv_input_open(const char *path, const SeqCsvSettings *settings, GCancellable *cancellable,
                   GError **error)
{
  g_autoptr(SeqCsvInput) self = g_new0(SeqCsvInput, 1);
  struct stat info;

  self->label = path != NULL ? g_filename_display_name(path) : g_strdup(_("standard input"));
  self->settings = settings;
  self->cancellable = cancellable;
  self->line = 1;
  self->data = self->buffer = g_malloc(SEQ_CSV_PADDING);
  /* Without O_NONBLOCK, the wait for a FIFO's writer could not be cancelled. */
  self->fd = path != NULL ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : fcntl(0, F_DUPFD_CLOEXEC, 3);
  if (self->fd < 0 || fstat(self->fd, &info) != 0) {
    seq_fail_errno(error, errno, _("%s cannot be read"), self->label);
    return NULL;
  }
  self->origin = S_ISREG(info.st_mode) ? lseek(self->fd, 0, SEEK_CUR) : -1;
  self->size = self->origin >= 0 ? MAX(info.st_size - self->origin, 0) : -1;
  seq_os_widen_pipe(self->fd);
  return choose_decoder(self, error) ? g_steal_pointer(&self) : NULL;
}

void
seq_csv_input_free(SeqCsvInput *self)
{
  if (self->fd >= 0)
    close(self->fd);
  if (self->undecoded != NULL) {
    g_iconv_close(self->decoder);
    g_byte_array_unref(self->undecoded);
  }
  g_free(self->label);
  g_free(self->buffer);
  g_free(self);
}

gboolean
seq_csv_input_was_resized(const SeqCsvInput *self)
{
  struct stat info;

  return self->size >= 0 && fstat(self->fd, &info) == 0 && MAX(info.st_size - self->origin, 0) != self->size;
}

gboolean
seq_csv_input_rewind(SeqCsvInput *self, GError **error)
{
  if (lseek(self->fd, self->origin, SEEK_SET) < 0)
    return seq_fail_errno(error, errno, _("%s cannot be read"), self->label);
  if (self->undecoded != NULL)
    g_byte_array_set_size(self->undecoded, 0);
  self->length = 0;
  self->at_end = FALSE;
  self->position = 0;
  self->line = 1;
  return TRUE;
}

guint64
seq_csv_input_get_line(const SeqCsvInput *self, gsize offset)
{
  return self->line + seq_csv_count_lines(self->data, offset);
}

gboolean
seq_csv_input_fail(const SeqCsvInput *self, gsize offset, GError **error, int code, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start(arguments, format);
  message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return seq_fail(error, code, "%s:%" G_GUINT64_FORMAT ": %s", self->label,
                  seq_csv_input_get_line(self, offset), message);
}
