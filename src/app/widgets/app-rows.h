/* What the outline and the explorer share: both are flat list models, arranged anew after each change. */
#pragma once

#include <gtk/gtk.h>

/* Makes `store` hold `rows`. The rows that stay at its two ends keep their widgets, focus and place. */
void app_rows_replace(GListStore *store, GPtrArray *rows);

/* Notes which object a row widget shows, and finds that again at a point in the list or under the focus. */
void app_rows_tag(GtkWidget *row, gpointer object);
gpointer app_rows_get_object(GtkWidget *row);
GtkWidget *app_rows_find_at(GtkWidget *list, double x, double y);
GtkWidget *app_rows_find_focused(GtkWidget *list);

/* For screen readers. */
void app_rows_set_expanded(GtkWidget *row, gboolean can_expand, gboolean expanded);

/* Calls back for a right click, a long press, Menu or Shift+F10 in `area`, with the row or NULL, and shows
 * the menu that it returns, if any. `area` must have a layout manager. */
typedef GMenuModel *(*AppRowMenuFunc)(GtkWidget *area, GtkWidget *row);
void app_rows_add_menu(GtkWidget *area, AppRowMenuFunc create);

/* Lets rows be dragged; `provide` gets a row's object and may return NULL. */
void app_rows_add_drag(GtkWidget *list,
                       GdkContentProvider *(*provide)(gpointer object, const char **out_label));

/* Tab leaves the list, where it would otherwise step through every row. */
void app_rows_leave_on_tab(GtkWidget *list);
