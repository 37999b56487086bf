#pragma once

#include "seqfile/project/seq-project.h"

/* A shared file that lies in no project reads relative paths from its own folder, and the graphs that link it from
 * theirs. Fails if a draw or move would therefore begin a state file that none of them uses. */
gboolean seq_project_check_home(SeqProject *self, SeqSequence *sequence, GCancellable *cancellable,
                                GError **error);
