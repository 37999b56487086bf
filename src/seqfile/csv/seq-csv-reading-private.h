/* How well a delimiter explains the start of a file, and which row is then the header. */
#pragma once

#include "seqfile/csv/seq-csv-settings-private.h"

#define SEQ_CSV_SAMPLE_ROWS 100

typedef struct {
  const char *data;
  guint32 length;
  gboolean at_end;
} SeqCsvSample;

typedef struct {
  guint32 start;
  guint32 end;
  guint cells;
  guint width; /* up to the last filled cell */
  guint filled;
  guint numbers;
  gboolean has_space;
  gboolean after_gap;   /* an empty row precedes it */
  gboolean splits_text; /* has a delimiter that is not between two digits */
} SeqCsvShape;

/* The sample, as one delimiter would have it. */
typedef struct {
  char delimiter;
  SeqCsvShape rows[SEQ_CSV_SAMPLE_ROWS];
  guint count;
  guint header;
  guint rival; /* another row that may as well be the header; else equal to it */
  gboolean keeps_rows_whole;
  guint score; /* 0 if it does not make a table */
  guint stray_quotes;
  gboolean splits_text;
} SeqCsvReading;

/* Fills in a zeroed reading whose delimiter is set. */
void seq_csv_reading_make(SeqCsvReading *self, const SeqCsvSample *sample, const SeqCsvSettings *settings);

/* Positive if `a` is the likelier one. */
int seq_csv_reading_compare(const SeqCsvReading *a, const SeqCsvReading *b);
