#pragma once

#include "seqfile/rows/seq-numbering.h"

G_BEGIN_DECLS

#define SEQ_TYPE_NUMBERING_PREVIEW (seq_numbering_preview_get_type())

/**
 * SeqNumberingPreview:
 * @columns: (array zero-terminated=1): the input's columns, as settings name them
 * @rows: (element-type GStrv): the result's header, then its first rows, all of one length
 * @column: which of their cells has the number
 * @layout: (nullable): how the input was read, in words; %NULL if it could not be
 * @problem: (nullable): why a run would fail; then @rows has what could be read of the input, unnumbered
 *
 * The top of a numbered file.
 */
typedef struct {
  char **columns;
  GPtrArray *rows;
  guint column;
  char *layout;
  char *problem;
} SeqNumberingPreview;

SEQ_API GType seq_numbering_preview_get_type(void);
SEQ_API SeqNumberingPreview *seq_numbering_preview_new(SeqNumbering *numbering, const char *input,
                                                       guint row_count, gboolean connect,
                                                       GCancellable *cancellable);
SEQ_API SeqNumberingPreview *seq_numbering_preview_copy(const SeqNumberingPreview *self);
SEQ_API void seq_numbering_preview_free(SeqNumberingPreview *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqNumberingPreview, seq_numbering_preview_free)

G_END_DECLS
