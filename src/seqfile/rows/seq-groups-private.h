/* Counts rows by their keys. Keys are compared byte for byte, without their quotes; a missing cell is empty. */
#pragma once

#include "seqfile/csv/seq-csv-reader-private.h"
#include "seqfile/rows/seq-numbering-private.h"

typedef struct _SeqGroups SeqGroups;

/* Fails if a key is not among the reader's columns. Both must outlive the groups. */
SeqGroups *seq_groups_new(SeqNumbering *numbering, const SeqCsvReader *reader, GError **error);
void seq_groups_free(SeqGroups *self);

/* The numbers of the next rows of the reader's batch, which start at `rows`. */
gboolean seq_groups_number(SeqGroups *self, const guint32 *rows, guint count, gint64 *out_values,
                           GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqGroups, seq_groups_free)
