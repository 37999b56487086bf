/* A window on a file or pipe, as text in which ASCII stands for itself: UTF-16 arrives as UTF-8, and every
 * ASCII-compatible encoding as it is. */
#pragma once

#include "seqfile/csv/seq-csv-settings-private.h"

typedef struct {
  char *label;
  char *data; /* followed by SEQ_CSV_PADDING */
  gsize length;
  gboolean at_end;
  guint64 line;              /* of data[0], from 1 */
  const char *wide_encoding; /* what the text was converted from, or NULL */

  int fd;
  gint64 size;     /* of a regular file, or -1 */
  gint64 position; /* bytes read so far */

  /* private */
  const SeqCsvSettings *settings;
  GCancellable *cancellable;
  char *buffer;
  gsize capacity;
  gint64 origin;
  GIConv decoder;
  GByteArray *undecoded;
} SeqCsvInput;

/* A NULL `path` is standard input. The settings and the cancellable must outlive the input. */
SeqCsvInput *seq_csv_input_open(const char *path, const SeqCsvSettings *settings, GCancellable *cancellable,
                                GError **error);
void seq_csv_input_free(SeqCsvInput *self);

/* Reads until the window has `wanted` bytes or the input ends. Once it has `needed`, a pipe that pauses ends
 * the wait too. */
gboolean seq_csv_input_fill(SeqCsvInput *self, gsize needed, gsize wanted, GError **error);
void seq_csv_input_drop(SeqCsvInput *self, gsize length, guint64 lines);

/* For a regular file only. */
gboolean seq_csv_input_rewind(SeqCsvInput *self, GError **error);

/* Whether it is a regular file that has grown or shrunk since it was opened. */
gboolean seq_csv_input_was_resized(const SeqCsvInput *self);

guint64 seq_csv_input_get_line(const SeqCsvInput *self, gsize offset);

/* Sets "LABEL:LINE: MESSAGE" for the line at `offset` in the window, and returns FALSE. */
gboolean seq_csv_input_fail(const SeqCsvInput *self, gsize offset, GError **error, int code,
                            const char *format, ...) G_GNUC_PRINTF(5, 6);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqCsvInput, seq_csv_input_free)
