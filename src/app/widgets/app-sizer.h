/* Holds one child, wishes for a set width whatever the child wishes, and emits "width-changed". */
#pragma once

#include <gtk/gtk.h>

#define APP_TYPE_SIZER (app_sizer_get_type())
G_DECLARE_FINAL_TYPE(AppSizer, app_sizer, APP, SIZER, GtkWidget)

GtkWidget *app_sizer_new(GtkWidget *child, int width);
void app_sizer_set_width(AppSizer *self, int width);

/* A length that suits the default text size, grown with the user's. */
int app_scale_to_text(int length);
