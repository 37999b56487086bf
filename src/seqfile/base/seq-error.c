#include "seqfile/base/seq-error-private.h"

#include <errno.h>

#undef seq_fail

GQuark
seq_error_quark(void)
{
  return g_quark_from_static_string("seq-error-quark");
}

gboolean
seq_fail(GError **error, SeqError code, const char *format, ...)
{
  va_list arguments;

  if (error == NULL)
    return FALSE;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(SEQ_ERROR, (int)code, format, arguments));
  va_end(arguments);
  return FALSE;
}

gboolean
seq_fail_errno(GError **error, int number, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  if (number == ECANCELED) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, g_strerror(number));
    return FALSE;
  }
  va_start(arguments, format);
  message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return seq_fail(error, number == ENOENT ? SEQ_ERROR_NOT_FOUND : SEQ_ERROR_IO, "%s: %s", message,
                  g_strerror(number));
}
