/* Copies text to an output, with numbers put in between. */
#pragma once

#include "seqfile/rows/seq-output-private.h"
#include "seqfile/rows/seq-places-private.h"

typedef struct _SeqSplicer SeqSplicer;

/* The output must outlive it. */
SeqSplicer *seq_splicer_new(SeqOutput *output);
void seq_splicer_free(SeqSplicer *self);

gboolean seq_splicer_copy(SeqSplicer *self, const char *data, gsize length, GError **error);

/* For `count` places from `first` on: writes the value, and then the batch's text up to the next place. */
gboolean seq_splicer_insert(SeqSplicer *self, const SeqCsvScan *batch, const SeqPlaces *places, guint32 first,
                            const gint64 *values, guint32 count, GError **error);

gboolean seq_splicer_flush(SeqSplicer *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqSplicer, seq_splicer_free)
