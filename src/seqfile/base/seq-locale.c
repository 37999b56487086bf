#include "config.h"

#include <glib/gi18n-lib.h>

/* On loading, so that any program gets the library's messages in its user's language. The variable serves
 * a build that is not installed. */
__attribute__((constructor)) static void
bind_translations(void)
{
  const char *folder = g_getenv("SEQEDIT_LOCALE_DIR");

  bindtextdomain(GETTEXT_PACKAGE, folder != NULL ? folder : LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
}
