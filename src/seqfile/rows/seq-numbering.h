#pragma once

#include "seqfile/csv/seq-csv-settings.h"
#include "seqfile/project/seq-project.h"

G_BEGIN_DECLS

/* Keys in #SeqFields, beside %SEQ_FIELD_START, %SEQ_FIELD_STEP, %SEQ_FIELD_MAX and the SEQ_CSV_ ones. Lists
 * of columns have a name or number on each line; a line that names no column is split at its commas. */
#define SEQ_NUMBERING_COLUMN "column" /* the default is "id" */
#define SEQ_NUMBERING_FILL "fill"     /* any text: the column exists, and its empty cells are filled */
#define SEQ_NUMBERING_RESTART_ON "restart-on" /* columns */
#define SEQ_NUMBERING_GROUP_BY "group-by"     /* columns */

#define SEQ_TYPE_NUMBERING (seq_numbering_get_type())

/**
 * SeqNumbering:
 *
 * A way to number the rows of delimited files. One thread may use it at a time.
 */
SEQ_API
G_DECLARE_FINAL_TYPE(SeqNumbering, seq_numbering, SEQ, NUMBERING, GObject)

SEQ_API SeqNumbering *seq_numbering_new(const SeqFields *fields, const SeqFields *labels, GError **error);
SEQ_API gboolean seq_numbering_set_sequence(SeqNumbering *self, SeqProject *project, SeqSequence *sequence,
                                            GError **error);

G_END_DECLS
