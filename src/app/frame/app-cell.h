/* A cell of a long list: an optional icon, a line of text and a dimmed detail. Its size does not depend on
 * what it shows, and its text is laid out only when it is drawn, which keeps scrolling quick. */
#pragma once

#include <gtk/gtk.h>

#define APP_TYPE_CELL (app_cell_get_type())
G_DECLARE_FINAL_TYPE(AppCell, app_cell, APP, CELL, GtkWidget)

AppCell *app_cell_new(gboolean has_icon, gboolean numeric);
void app_cell_set_text(AppCell *self, const char *text, const char *detail);
/* Both strings are static, and may be NULL. */
void app_cell_set_icon(AppCell *self, const char *icon, const char *style);
/* In place of the tooltip that repeats a shortened text. */
void app_cell_set_explanation(AppCell *self, const char *explanation);
