/* A table of texts that sorts and filters, or a message in its place. It emits "selection-changed" and
 * "activated", without arguments. */
#pragma once

#include <adwaita.h>

#define APP_TYPE_GRID (app_grid_get_type())
G_DECLARE_FINAL_TYPE(AppGrid, app_grid, APP, GRID, AdwBin)

AppGrid *app_grid_new(const char *name);
/* A search entry that filters it, for the caller to place. */
GtkWidget *app_grid_new_filter(AppGrid *self);

/* `kinds` has a letter for each column: 't' for text, 'T' for text that takes the spare room, 'n' for
 * numbers. The titles of a single column are not shown. */
void app_grid_set_columns(AppGrid *self, const char *const *titles, const char *kinds);

/* Takes `rows`, which are GStrv. A cell may have a tooltip after a line break. The selection stays on a row
 * that begins with the same two cells. */
void app_grid_set_rows(AppGrid *self, GPtrArray *rows);
GPtrArray *app_grid_new_rows(void);

/* In place of the rows; `button` (nullable) goes below the text. */
void app_grid_show_message(AppGrid *self, const char *icon, const char *title, const char *text,
                           GtkWidget *button);

/* The selected row's place in `rows`, or -1. */
int app_grid_get_selected(AppGrid *self);

/* A tool bar of `widgets`, which end with NULL; and a vertical box with such a bar above the grid. */
GtkWidget *app_grid_new_bar(GtkWidget *const *widgets);
GtkWidget *app_grid_page_new(AppGrid *self, GtkWidget *const *tools);
