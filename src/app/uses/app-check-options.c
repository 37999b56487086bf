/* The bar above the findings, for the checks that suit a migration. */
#include "app/uses/app-uses.h"

static void
rows_changed_cb(GtkEntry *entry, AppProblems *problems)
{
  g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry))));
  AppCheckOptions options = app_problems_get_options(problems);
  gint64 rows = 0;
  gboolean is_valid = *text == '\0' || (seq_number_parse(text, &rows, NULL) && rows >= 0);

  app_set_style(entry, "error", !is_valid);
  gtk_entry_set_icon_from_icon_name(entry, GTK_ENTRY_ICON_SECONDARY,
                                    is_valid ? NULL : "dialog-error-symbolic");
  gtk_entry_set_icon_tooltip_text(entry, GTK_ENTRY_ICON_SECONDARY,
                                  is_valid ? NULL : _("Type the number of rows in digits only"));
  options.expected_rows = is_valid ? rows : 0;
  app_problems_set_options(problems, options);
}

static void
connect_toggled_cb(GtkCheckButton *button, AppProblems *problems)
{
  AppCheckOptions options = app_problems_get_options(problems);

  options.connect = gtk_check_button_get_active(button);
  app_problems_set_options(problems, options);
}

/* Nothing tells of a change in a database. */
static void
check_again_cb(AppProblems *problems)
{
  app_problems_set_options(problems, app_problems_get_options(problems));
}

GtkWidget *
app_check_options_new(AppProblems *problems)
{
  AppCheckOptions options = app_problems_get_options(problems);
  g_autofree char *text = options.expected_rows > 0 ? seq_number_format(options.expected_rows) : g_strdup("");
  GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *rows = g_object_new(GTK_TYPE_ENTRY, "text", text, "input-purpose", GTK_INPUT_PURPOSE_DIGITS,
                                 "width-chars", 8, "max-width-chars", 14, "tooltip-text",
                                 _("Also warn of what would run out within this many rows"), NULL);
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", _("_Rows to come"), "use-underline", TRUE, "mnemonic-widget",
                   rows, "ellipsize", PANGO_ELLIPSIZE_END, "margin-start", 6, NULL);
  GtkWidget *connect = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("Check _databases"), "use-underline",
                                    TRUE, "active", options.connect, "tooltip-text",
                                    _("Connect to databases, for the rules that need them"), NULL);
  GtkWidget *again = app_icon_button_new("view-refresh-symbolic", _("Check Again"));

  app_set_accessible_name(rows, _("Rows to come"));
  app_set_accessible_name(connect, _("Check databases"));
  g_signal_connect_object(rows, "changed", G_CALLBACK(rows_changed_cb), problems, 0);
  g_signal_connect_object(connect, "toggled", G_CALLBACK(connect_toggled_cb), problems, 0);
  g_signal_connect_object(again, "clicked", G_CALLBACK(check_again_cb), problems, G_CONNECT_SWAPPED);
  g_object_bind_property(connect, "active", again, "visible", G_BINDING_SYNC_CREATE);
  g_object_set(connect, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
  gtk_widget_add_css_class(bar, "toolbar");
  gtk_box_append(GTK_BOX(bar), label);
  gtk_box_append(GTK_BOX(bar), rows);
  gtk_box_append(GTK_BOX(bar), connect);
  gtk_box_append(GTK_BOX(bar), again);
  return bar;
}
