/* Toasts, and the bar for what should stay in sight. */
#include "app/frame/app-window-private.h"

static void
toast_dismissed_cb(AppWindow *self, AdwToast *toast)
{
  if (self->toast == toast)
    g_clear_weak_pointer(&self->toast);
}

/* In place of the one shown, so that a toast's Undo always means the latest change. */
static void
set_toast(AppWindow *self, AdwToast *toast)
{
  if (self->toast != NULL)
    adw_toast_dismiss(self->toast);
  g_set_weak_pointer(&self->toast, toast);
  g_signal_connect_object(toast, "dismissed", G_CALLBACK(toast_dismissed_cb), self, G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast(self->toasts, toast);
  for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(self->toasts)); child != NULL;
       child = gtk_widget_get_next_sibling(child)) {
    if (child != GTK_WIDGET(self->body))
      app_name_inner_buttons(child, "window-close-symbolic", _("Dismiss"));
  }
}

void
app_window_show_toast(AppWindow *self, const char *text)
{
  g_autofree char *markup = g_markup_escape_text(text, -1);

  set_toast(self, g_object_new(ADW_TYPE_TOAST, "title", markup, "timeout", 3, NULL));
}

void
app_window_show_outcome(AppWindow *self, AppDirection direction)
{
  SeqChange *change = self->undo.last;
  g_autofree char *summary = seq_change_dup_summary(change);
  GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  AdwToast *toast = g_object_new(ADW_TYPE_TOAST, "custom-title", content, "timeout", 6, NULL);

  gtk_box_append(GTK_BOX(lines), app_line_new(self->undo.last_heading, "heading"));
  gtk_box_append(GTK_BOX(lines), app_line_new(summary, "subline"));
  gtk_box_append(GTK_BOX(content), lines);
  gtk_box_append(GTK_BOX(content),
                 g_object_new(GTK_TYPE_BUTTON, "label", _("Show"), "action-name", "win.show-last-change",
                              "valign", GTK_ALIGN_CENTER, "focus-on-click", FALSE, NULL));
  if (seq_change_can_invert(change)) {
    adw_toast_set_button_label(toast, direction == APP_UNDO ? _("Redo") : _("Undo"));
    adw_toast_set_action_name(toast, direction == APP_UNDO ? "win.redo" : "win.undo");
  }
  set_toast(self, toast);
}

void
app_window_copy_text(AppWindow *self, const char *text, const char *toast)
{
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), text);
  app_window_show_toast(self, toast);
}

/* GTK's own placing also wraps the text to its least width, which is slow. */
gboolean
app_window_place_notice(GtkWidget *overlay, GtkWidget *notice, GdkRectangle *out_place)
{
  int least_width;

  gtk_widget_measure(notice, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
  *out_place = (GdkRectangle){ .width = MAX(least_width, gtk_widget_get_width(overlay)) };
  gtk_widget_measure(notice, GTK_ORIENTATION_VERTICAL, out_place->width, NULL, &out_place->height, NULL,
                     NULL);
  return TRUE;
}

static void
dismiss_notice_cb(AppWindow *self)
{
  app_window_set_notice(self, NULL);
}

void
app_window_set_notice(AppWindow *self, GStrv texts)
{
  GtkWidget *bar;
  GtkWidget *lines;
  GtkWidget *dismiss;

  adw_bin_set_child(self->notice, NULL);
  if (texts == NULL || texts[0] == NULL)
    return;
  bar = g_object_new(GTK_TYPE_BOX, "spacing", 12, "accessible-role", GTK_ACCESSIBLE_ROLE_ALERT, NULL);
  lines = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, "hexpand", TRUE,
                       "valign", GTK_ALIGN_CENTER, NULL);
  dismiss = app_icon_button_new("window-close-symbolic", _("Dismiss"));
  app_box_add_remarks(lines, "dialog-information-symbolic", "accent", texts, 3);
  g_signal_connect_swapped(dismiss, "clicked", G_CALLBACK(dismiss_notice_cb), self);
  gtk_widget_add_css_class(bar, "notice");
  gtk_box_append(GTK_BOX(bar), lines);
  gtk_box_append(GTK_BOX(bar), dismiss);
  adw_bin_set_child(self->notice, bar);
}
