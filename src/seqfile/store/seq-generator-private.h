#pragma once

#include "seqfile/store/seq-generator.h"

typedef gboolean (*SeqResetFunc)(GObject *data, GCancellable *cancellable, GError **error);

/* Has `reset` take the store back to its start, so that a project can record the move. Keeps a reference
 * to `data`. */
void seq_generator_set_reset_func(SeqGenerator *self, SeqResetFunc reset, GObject *data);
