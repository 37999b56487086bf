#pragma once

#include "seqfile/base/seq-error.h"

/* Sets the error and returns FALSE. */
gboolean seq_fail(GError **error, SeqError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The same for a failed system call: "MESSAGE: strerror". ENOENT becomes SEQ_ERROR_NOT_FOUND. */
gboolean seq_fail_errno(GError **error, int number, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The static analyzer cannot see from here that it always returns FALSE. */
#ifdef __clang_analyzer__
#define seq_fail(...)                                                                                        \
  ({                                                                                                         \
    seq_fail(__VA_ARGS__);                                                                                   \
    FALSE;                                                                                                   \
  })
#endif
