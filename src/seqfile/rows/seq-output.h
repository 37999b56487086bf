#pragma once

#include "seqfile/base/seq-api.h"

G_BEGIN_DECLS

SEQ_API gboolean seq_file_save(const char *path, const void *data, gsize length, GError **error);

G_END_DECLS
