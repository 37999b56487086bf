#pragma once

#include "seqfile/project/change/seq-change.h"

G_BEGIN_DECLS

/* Plans the undo of an applied change; the undo of that is its redo. It keeps the title, and may need
 * confirming like any change. */
SEQ_API SeqChange *seq_change_invert(SeqChange *self, GCancellable *cancellable, GError **error);

G_END_DECLS
