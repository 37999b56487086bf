/* The dialogs behind the basic operations on sequences. */
#pragma once

#include "app/app-feature.h"

extern const AppFormType app_clover_forms[];

/* Whether a selected sequence keeps a position. */
gboolean app_window_selects_position(AppWindow *window);

void app_open_externalize_dialog(AppWindow *window);
void app_open_export_dialog(AppWindow *window);
void app_open_link_dialog(AppWindow *window);
/* `parent` is the window, or a dialog of it. */
void app_open_reset_dialog(gpointer parent, GPtrArray *sequences);

/* Links those shared files to the job at `job_path`. `dialog` may be NULL. */
void app_link_files(AppWindow *window, const char *job_path, GStrv paths, AppDialog *dialog);
/* Has the request select the sequences that it adds to the job in front, once it is done. */
void app_request_select_added(AppRequest *request, AppWindow *window);

/* Opens a file's text at a line (or 0), with `text` (nullable) marked there. */
void app_show_line(AppWindow *window, const char *path, guint line, const char *text);
