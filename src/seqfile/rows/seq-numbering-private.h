#pragma once

#include "seqfile/csv/seq-csv-settings-private.h"
#include "seqfile/rows/seq-numbering.h"

typedef enum {
  SEQ_GROUPING_NONE,
  SEQ_GROUPING_RESTART,     /* when a key differs from the row before */
  SEQ_GROUPING_RESTART_ALL, /* when any cell does */
  SEQ_GROUPING_COUNT,       /* within each key, wherever its rows are */
} SeqGrouping;

struct _SeqNumbering {
  GObject parent_instance;

  SeqCsvSettings *csv;
  char *column;
  gboolean fills;
  SeqGrouping grouping;
  char *keys;
  char *keys_step; /* the step of a transformation that chose the keys, or NULL */

  SeqDefinition *definition;
  gboolean has_start;  /* the user or the sequence chose it */
  SeqProject *project; /* with `sequence`, only for one whose position is kept */
  SeqSequence *sequence;
};

const char *seq_numbering_get_label(SeqNumbering *self, const char *key);

void seq_numbering_emit_progress(SeqNumbering *self, guint64 rows, double fraction);
gboolean seq_numbering_emit_busy(SeqNumbering *self, const GError *cause);
