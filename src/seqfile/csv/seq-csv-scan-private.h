/* Finds the rows and cells in a piece of delimited text, 64 bytes at a time.
 *
 * CR, LF and CRLF end a line. A quote opens a quoted cell only where nothing but spaces precede it in the
 * cell; anywhere else it is an ordinary character. A row whose cells are all empty is no row. */
#pragma once

#include <glib.h>

/* This many bytes after the text must be readable. Their values do not matter. */
#define SEQ_CSV_PADDING 64

typedef struct {
  /* Settings */
  char delimiter;
  gboolean ignores_quotes;
  gboolean portable; /* leaves the processor's vector extensions unused */

  /* Results. They hold until the next scan. */
  const char *data;
  guint32 length; /* up to the end of the last complete line */
  guint32 *rows;  /* where each row starts */
  guint32 row_count;
  guint32 line_count;   /* line ends within `length` */
  guint32 stray_quotes; /* quotes that were taken as ordinary characters */
  gboolean unclosed;    /* the row after `length` has a quoted cell without a proper end */
  guint32 unclosed_at;  /* that cell's opening quote */
  guint64 *breaks;      /* a bit for each byte that ends a cell */

  gsize row_capacity;
  gsize break_capacity;
} SeqCsvScan;

/* `data` begins at the start of a line. Unless `at_end`, an unfinished last line is left for the next scan. */
void seq_csv_scan(SeqCsvScan *self, const char *data, guint32 length, gboolean at_end);
void seq_csv_scan_clear(SeqCsvScan *self);

guint32 seq_csv_count_lines(const char *data, gsize length);

/* The offset just past the line end that comes first, or `length` if there is none. */
gsize seq_csv_skip_line(const char *data, gsize length);

static inline gboolean
seq_csv_is_line_end(char byte)
{
  return byte == '\n' || byte == '\r';
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SeqCsvScan, seq_csv_scan_clear)
