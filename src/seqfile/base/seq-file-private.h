/* Finding and reading whole files, and telling later whether they have changed. */
#pragma once

#include "seqfile/base/seq-api.h"

/* An absolute path, which need not exist, with every symlink resolved, a dangling one too. */
char *seq_path_real(const char *path);

typedef struct {
  guint64 inode; /* 0 for a missing file */
  gint64 size;
  gint64 changed_ns;
  gboolean settled; /* old enough that a further write must change the time */
} SeqStamp;

SeqStamp seq_stamp_read(const char *path);

/* Whether the file is certainly as it was when `earlier` was taken. */
gboolean seq_stamp_matches(const SeqStamp *earlier, const SeqStamp *now);

/* Whether it has certainly changed. A file that was replaced, as our own changes do, always shows. */
gboolean seq_stamp_differs(const SeqStamp *earlier, const SeqStamp *now);

/* Reads a regular file of at most `limit` bytes; a FIFO or device is refused without blocking.
 * A NUL follows the data. Messages call the file `label`. `out_stamp` is set on failure too. */
GBytes *seq_file_read(const char *path, const char *label, gsize limit, SeqStamp *out_stamp, GError **error);

/* FALSE only if the file can be read and plainly has no such text. */
gboolean seq_file_may_hold(const char *path, const char *text);
