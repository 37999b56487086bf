#include "config.h"

#include "app/widgets/app-prompts.h"

#include <glib/gi18n.h>

void
app_show_message(gpointer parent, const char *heading, const char *body)
{
  GtkWidget *dialog = adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(parent)), heading, body);

  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Close"));
  adw_message_dialog_set_default_response(ADW_MESSAGE_DIALOG(dialog), "close");
  gtk_window_set_title(GTK_WINDOW(dialog), heading);
  gtk_window_present(GTK_WINDOW(dialog));
}

void
app_show_error(gpointer parent, const char *heading, const GError *error)
{
  g_autofree char *body = g_utf8_make_valid(error->message, -1);

  if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    app_show_message(parent, heading, body);
}

void
app_show_about(gpointer parent)
{
  adw_show_about_window(GTK_WINDOW(gtk_widget_get_root(parent)), "application-name", _("Sequence Editor"),
                        "application-icon", APP_ID, "version", PACKAGE_VERSION, "comments",
                        _("Edits, checks and draws from the number sequences of CloverDX graphs, Pentaho and "
                          "Apache Hop transformations, and databases."),
                        NULL);
}
