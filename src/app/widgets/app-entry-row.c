#include "app/widgets/app-dialog.h"

#include "app/widgets/app-section.h"

#define MESSAGE_KEY "app-message"

static void
add_message_label(GtkListBoxRow *row)
{
  g_autoptr(GtkWidget) header = g_object_ref(gtk_list_box_row_get_child(row));
  GtkWidget *lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *label = app_label_new(NULL, "row-message");

  gtk_widget_add_css_class(lines, "with-message");
  gtk_widget_set_visible(label, FALSE);
  gtk_list_box_row_set_child(row, lines);
  gtk_box_append(GTK_BOX(lines), header);
  gtk_box_append(GTK_BOX(lines), label);
  g_object_set_data(G_OBJECT(row), MESSAGE_KEY, label);
}

AdwEntryRow *
app_entry_row_new(const char *title, const char *text)
{
  AdwEntryRow *row = g_object_new(ADW_TYPE_ENTRY_ROW, "use-markup", FALSE, "title", title, "text",
                                  text != NULL ? text : "", NULL);

  add_message_label(GTK_LIST_BOX_ROW(row));
  app_set_accessible_name(gtk_editable_get_delegate(GTK_EDITABLE(row)), title);
  app_set_accessible_name(row, title);
  return row;
}

void
app_entry_row_set_message(AdwEntryRow *row, const char *error, const char *hint)
{
  GtkLabel *label = g_object_get_data(G_OBJECT(row), MESSAGE_KEY);
  const char *message = error != NULL ? error : hint != NULL ? hint : "";
  GtkAccessible *text = GTK_ACCESSIBLE(gtk_editable_get_delegate(GTK_EDITABLE(row)));

  gtk_label_set_text(label, message);
  gtk_widget_set_visible(GTK_WIDGET(label), *message != '\0');
  app_set_style(row, "error", error != NULL);
  gtk_accessible_update_property(text, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, message, -1);
  gtk_accessible_update_state(text, GTK_ACCESSIBLE_STATE_INVALID,
                              error != NULL ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
}

GtkWidget *
app_entry_row_add_button(AdwEntryRow *row, const char *icon, const char *label)
{
  GtkWidget *button = app_icon_button_new(icon, label);

  adw_entry_row_add_suffix(row, button);
  return button;
}
