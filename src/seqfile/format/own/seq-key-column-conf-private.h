/* The key column that a sequence remembers, as "[key-column REF]" in seqedit.conf. */
#pragma once

#include "seqfile/format/seq-conf-private.h"

/* SEQ_FIELD_COLUMN, with SEQ_FIELD_CONNECTION or with SEQ_FIELD_FILE and how that is written; empty if none. */
SeqFields *seq_key_column_load(SeqLoader *loader, SeqSequence *sequence, GError **error);
/* NULL `column` forgets it. */
gboolean seq_key_column_save(SeqLoader *loader, SeqSequence *sequence, const SeqFields *column,
                             SeqEdits *edits, GError **error);
/* For a sequence whose definition goes into the shared file at `path`. */
gboolean seq_key_column_move(SeqLoader *loader, SeqSequence *sequence, const char *path, SeqEdits *edits,
                             GError **error);
/* For a link that becomes its job's own sequence. */
gboolean seq_key_column_embed(SeqLoader *loader, SeqSequence *link, SeqEdits *edits, GError **error);
