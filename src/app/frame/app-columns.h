/* The columns of an outline and of the table, and what they say of an item. */
#pragma once

#include "app/app-feature.h"
#include "app/widgets/app-sheet.h"

/* Gives the sheet its columns, and returns them for app_columns_dup_cell(). */
GArray *app_columns_install(AppSheet *sheet, AppWindow *window, gboolean is_table);
char *app_columns_dup_cell(GArray *columns, guint position, AppWindow *window, AppItem *item, AppCell *cell);
/* Says the whole row in words, for screen readers. Returns whether it is a heading. */
gboolean app_item_present(AppItem *item, AppWindow *window, GtkWidget *row, gboolean with_file);

/* What is most worth saying of a row: its status, or a feature's mark if that is graver. */
AppMark app_item_get_mark(AppItem *item, AppWindow *window);
