#pragma once

#include "seqfile/project/change/seq-change.h"

G_BEGIN_DECLS

SEQ_API SeqChange *seq_change_invert(SeqChange *self, GCancellable *cancellable, GError **error);

G_END_DECLS
