/* A bar that appears when work takes long, with its progress and Cancel. */
#pragma once

#include <adwaita.h>

#define APP_TYPE_PROGRESS (app_progress_get_type())
G_DECLARE_FINAL_TYPE(AppProgress, app_progress, APP, PROGRESS, AdwBin)

/* The work is shown until it is cancelled or removed. */
void app_progress_add(AppProgress *self, const char *label, GCancellable *cancellable);
void app_progress_remove(AppProgress *self, GCancellable *cancellable);
