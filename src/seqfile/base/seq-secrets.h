#pragma once

#include "seqfile/base/seq-api.h"

G_BEGIN_DECLS

SEQ_API char *seq_secrets_mask(const char *text);

G_END_DECLS
