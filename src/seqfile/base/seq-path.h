#pragma once

#include "seqfile/base/seq-api.h"

G_BEGIN_DECLS

SEQ_API const char *seq_path_relative(const char *root, const char *path);
SEQ_API gboolean seq_path_has_extension(const char *path, const char *extension);

G_END_DECLS
