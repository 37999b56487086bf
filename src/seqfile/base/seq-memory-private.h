/* GLib ends the process when an allocation fails, so work that copies a large file asks first. */
#pragma once

#include <errno.h>

#include "seqfile/base/seq-error-private.h"

/* Whether `size` more bytes can be had now. No page of them is touched. */
static inline gboolean
seq_memory_check(gsize size, const char *label, GError **error)
{
  g_autofree void *room = g_try_malloc(size + 1);

  return room != NULL || seq_fail_errno(error, ENOMEM, "%s", label);
}
