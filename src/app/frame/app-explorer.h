/* The left pane: entries that open pages, and below them the project's files. */
#pragma once

#include "app/frame/app-window.h"

#define APP_TYPE_EXPLORER (app_explorer_get_type())
G_DECLARE_FINAL_TYPE(AppExplorer, app_explorer, APP, EXPLORER, AdwBin)

AppExplorer *app_explorer_new(AppWindow *window);
/* After the index or the marks changed. */
void app_explorer_refresh(AppExplorer *self);
/* By an entry's id or a file's path. */
void app_explorer_select(AppExplorer *self, const char *id);
const char *app_explorer_get_selected_path(AppExplorer *self);

void app_explorer_set_entry(AppExplorer *self, const char *id, const char *title, const char *icon);
void app_explorer_set_entry_count(AppExplorer *self, const char *id, guint count);
void app_explorer_remove_entry(AppExplorer *self, const char *id);
