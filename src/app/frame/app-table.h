/* The page that lists all sequences of the project. */
#pragma once

#include "app/frame/app-page.h"

#define APP_TABLE_ID "all"

#define APP_TYPE_TABLE (app_table_get_type())
G_DECLARE_FINAL_TYPE(AppTable, app_table, APP, TABLE, AppPage)

/* An AppPageFunc. */
GtkWidget *app_table_new(AppWindow *window, const char *id);
