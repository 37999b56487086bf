/* The running editor: one window for each open project. */
#pragma once

#include "app/frame/app-window.h"

GtkApplication *app_application_new(void);
/* Shows a file or folder in its project's window. `asker` (nullable) is used if it has no project yet. */
void app_application_open_path(GtkApplication *self, AppWindow *asker, const char *path);
void app_application_close_windows(GtkApplication *self);
