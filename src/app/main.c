#include "app/app-application.h"

#include <glib/gi18n.h>
#include <locale.h>

int
main(int argc, char **argv)
{
  g_autoptr(GtkApplication) application = NULL;

  setlocale(LC_ALL, "");

  textdomain(GETTEXT_PACKAGE);
  g_set_application_name(_("Sequence Editor"));

  application = app_application_new();
  return g_application_run(G_APPLICATION(application), argc, argv);
}
