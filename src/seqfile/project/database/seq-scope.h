/* A shared sequence is the project's, or one of the user's global ones. A bare name means the project's
 * first, in any letter case. */
#pragma once

#include "seqfile/project/seq-project.h"

G_BEGIN_DECLS

SEQ_API gboolean seq_sequence_is_global(SeqSequence *self);
SEQ_API GPtrArray *seq_project_list_global(SeqProject *self, GCancellable *cancellable, GError **error);
SEQ_API SeqSequence *seq_sequences_find_namesake(GPtrArray *sequences, const char *name);

G_END_DECLS
