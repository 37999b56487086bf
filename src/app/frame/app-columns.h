/* The columns of an outline or of the table: their cells, their order of rows, and which of them fit. */
#pragma once

#include "app/app-feature.h"

typedef struct _AppColumns AppColumns;

AppColumns *app_columns_new(AppWindow *window, GtkColumnView *view, gboolean is_table);
void app_columns_free(AppColumns *self);

/* Sizes the columns for those AppItems, and shows again what the bound rows hold. */
void app_columns_refresh(AppColumns *self, GPtrArray *items);
/* Leaves out the least important columns until the rest fit. */
void app_columns_fit(AppColumns *self, int width);
/* By the column whose heading was clicked, if any. */
void app_columns_sort(AppColumns *self, GPtrArray *items);
