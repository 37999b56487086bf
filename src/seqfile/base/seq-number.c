#include "seqfile/base/seq-number.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"

/**
 * seq_number_parse:
 * @text: a decimal integer as a user types it: a sign and blanks around it are allowed
 * @out_value: (out) (optional): the number; left alone on failure
 * @error: return location for an error
 *
 * Reads an exact 64-bit number, the same way in every locale.
 *
 * Returns: (skip): whether @text was valid
 */
gboolean
seq_number_parse(const char *text, gint64 *out_value, GError **error)
{
  g_autofree char *trimmed = NULL;
  g_autoptr(GError) cause = NULL;

  g_return_val_if_fail(text != NULL, FALSE);

  trimmed = g_strstrip(g_strdup(text));
  if (g_ascii_string_to_signed(trimmed, 10, G_MININT64, G_MAXINT64, out_value, &cause))
    return TRUE;
  if (g_error_matches(cause, G_NUMBER_PARSER_ERROR, G_NUMBER_PARSER_ERROR_OUT_OF_BOUNDS))
    return seq_fail(error, SEQ_ERROR_INVALID, _("“%s” does not fit in 64 bits"), trimmed);
  return seq_fail(error, SEQ_ERROR_INVALID, _("“%s” is not a whole number"), trimmed);
}

/**
 * seq_number_format:
 * @value: any number
 *
 * Returns: (transfer full): its plain digits, the same in every locale
 */
char *
seq_number_format(gint64 value)
{
  return g_strdup_printf("%" G_GINT64_FORMAT, value);
}
