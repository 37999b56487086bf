#pragma once

#include "seqfile/base/seq-api.h"

G_BEGIN_DECLS

SEQ_API gboolean seq_number_parse(const char *text, gint64 *out_value, GError **error);
SEQ_API char *seq_number_format(gint64 value);

G_END_DECLS
