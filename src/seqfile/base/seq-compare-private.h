/* Whether files are still as they were read. One that is not gives SEQ_ERROR_CHANGED. */
#pragma once

#include "seqfile/base/seq-edits-private.h"

/* Gives NULL bytes for a missing file, as a source has them. */
gboolean seq_compare_read(const char *path, const char *label, GBytes **out_bytes, GError **error);

/* Byte by byte. */
gboolean seq_compare_source(const SeqSource *expected, GError **error);

/* By the SeqStamp that `grounds` has for each path, leaving out the targets of `edits`. */
gboolean seq_compare_grounds(const char *root, const SeqEdits *edits, GHashTable *grounds, GError **error);
