/* A delimited file as a header and batches of rows, in constant memory. */
#pragma once

#include "seqfile/csv/seq-csv-cell-private.h"
#include "seqfile/csv/seq-csv-layout-private.h"

typedef struct {
  SeqCsvInput *input;
  const SeqCsvSettings *settings;
  SeqCsvLayout layout;

  GBytes *head;        /* all that precedes the first batch: byte order mark, title and header */
  gssize header_start; /* within `head`, or -1 without a header */
  guint64 header_line; /* or the first row's */
  GPtrArray *names;    /* as UTF-8; without a header, an empty one for each cell of the first row */
  gsize batch_size;    /* the default fits the processor's cache */
  SeqCsvScan batch;    /* offsets in it are also offsets in the input's window */
} SeqCsvReader;

/* A NULL `path` is standard input. The settings and the cancellable must outlive the reader. */
SeqCsvReader *seq_csv_reader_open(const char *path, const SeqCsvSettings *settings, GCancellable *cancellable,
                                  GError **error);
void seq_csv_reader_free(SeqCsvReader *self);

/* Replaces the batch. After the last one, its length is 0. */
gboolean seq_csv_reader_next(SeqCsvReader *self, GError **error);

/* Whether the input is a regular file, so that it can be read again from the first batch. */
gboolean seq_csv_reader_can_rewind(const SeqCsvReader *self);
gboolean seq_csv_reader_rewind(SeqCsvReader *self, GError **error);

/* The cell's text as valid UTF-8, for people to read. */
char *seq_csv_reader_dup_text(const SeqCsvReader *self, SeqCsvCell cell);

/* UTF-8 `text` as a cell of this file, quoted if need be. */
char *seq_csv_reader_encode_cell(const SeqCsvReader *self, const char *text, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqCsvReader, seq_csv_reader_free)
