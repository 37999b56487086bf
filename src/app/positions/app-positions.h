/* The parts that app-positions.c plugs into the window. */
#pragma once

#include "app/edit/app-edit.h"

void app_draw_show(AppWindow *window);
/* Where drawing from `sequence` (nullable) is protected, has the dialog ask for the context's name, and
 * returns that. */
char *app_dialog_protect_drawing(AppDialog *dialog, SeqSequence *sequence);

void app_forward_show(AppWindow *window);

GtkWidget *app_history_create_section(AppWindow *window);
gboolean app_history_update_section(GtkWidget *section, AppWindow *window, AppItem *item);
void app_history_refresh(AppWindow *window);
void app_history_show(AppWindow *window);
void app_history_undo_reset(AppWindow *window);

void app_snapshots_save_all(AppWindow *window);
void app_snapshots_save_selected(AppWindow *window);
void app_snapshots_restore_all(AppWindow *window);
void app_snapshots_restore_selected(AppWindow *window);

/* Keeps next values and "in use" up to date. */
void app_live_start(AppWindow *window);
