/* One pass of a numbering over one input: what a run, a dry run and a preview have in common. */
#pragma once

#include "seqfile/rows/seq-groups-private.h"
#include "seqfile/rows/seq-places-private.h"
#include "seqfile/store/seq-generator.h"

typedef struct {
  SeqNumbering *numbering;
  GCancellable *cancellable;
  SeqCsvReader *reader;
  char *header_cell; /* for a new column under a header */
  SeqPlaces places;
  gboolean surveyed; /* the whole input has been checked, and has `expected` places */
  guint64 expected;

  /* private */
  SeqDefinition *definition;
  SeqGroups *groups;
  SeqGenerator *generator; /* of the kept sequence */
  SeqGenerator *counter;   /* in memory; where there are both, it foretells the other */
  const char *typed_context;
  GArray *runs; /* drawn, and unused from `run` on */
  guint run;
  gboolean drawn_at_once;
  gint64 reported_at;
  gboolean surveying;
} SeqNumberingJob;

/* Reads the header and checks the settings against it. A NULL `path` is standard input. */
SeqNumberingJob *seq_numbering_job_open(SeqNumbering *numbering, const char *path, GCancellable *cancellable,
                                        GError **error);
void seq_numbering_job_free(SeqNumberingJob *self);

/* Has a kept sequence be drawn from. Without this call it stays as it is, and the numbers are those that it would
 * give. */
gboolean seq_numbering_job_use_sequence(SeqNumberingJob *self, const char *typed_context, GError **error);

/* Settles the first number. To that end, or to draw only once, it may read a whole file and go back. Where the
 * numbers stay `unseen` until seq_numbering_job_settle(), it may foretell them instead. */
gboolean seq_numbering_job_prepare(SeqNumberingJob *self, gboolean unseen, GError **error);

/* After the last batch: draws the numbers that were foretold, up to `last`. If the sequence gives others, the job is
 * back at its first batch with those, and `out_again` is set. */
gboolean seq_numbering_job_settle(SeqNumberingJob *self, gint64 last, gboolean *out_again, GError **error);

/* Reads the next batch and finds its places. After the last, the batch's length is 0. */
gboolean seq_numbering_job_read(SeqNumberingJob *self, GError **error);

/* The same, and draws their numbers. */
gboolean seq_numbering_job_next(SeqNumberingJob *self, GError **error);

/* The numbers of the next `count` places, which are the batch's from `first` on. */
gboolean seq_numbering_job_take(SeqNumberingJob *self, guint32 first, guint32 count, gint64 *out_values,
                                GError **error);

gboolean seq_numbering_job_fail_changed(SeqNumberingJob *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqNumberingJob, seq_numbering_job_free)
