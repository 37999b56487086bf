/* A row of widgets that leaves out those that do not fit. Those added at the end always stay. */
#pragma once

#include <gtk/gtk.h>

#define APP_TYPE_BUTTON_BAR (app_button_bar_get_type())
G_DECLARE_FINAL_TYPE(AppButtonBar, app_button_bar, APP, BUTTON_BAR, GtkWidget)

AppButtonBar *app_button_bar_new(void);
void app_button_bar_add(AppButtonBar *self, GtkWidget *widget);
void app_button_bar_add_end(AppButtonBar *self, GtkWidget *widget);
