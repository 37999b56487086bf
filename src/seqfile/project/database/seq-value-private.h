#pragma once

#include "seqfile/format/seq-loader-private.h"
#include "seqfile/project/database/seq-value.h"

/* As seq_project_read_values(), with the launch of `usual`, and as it will be after `planned` (nullable). */
GPtrArray *seq_values_read(SeqLoader *usual, const char *context, SeqEdits *planned, GPtrArray *sequences,
                           gboolean connect, GCancellable *cancellable);
