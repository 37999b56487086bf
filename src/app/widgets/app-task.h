/* Work off the main loop. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
  /* Runs in a thread, and touches no widget. */
  gpointer (*work)(gpointer data, GCancellable *cancellable, GError **error);
  /* Runs in the main loop, unless the task was cancelled. The result is freed afterwards. */
  void (*done)(gpointer owner, gpointer result, const GError *error, gpointer data);
  GDestroyNotify free_result;
  GDestroyNotify free_data;
} AppTask;

/* `task` is static. The work is cancelled when the widget `owner` is destroyed, and when the same task is run
 * again for it, so `done` only ever sees the latest answer. The cancellable is lent; it also ends up
 * cancelled once the work is done. */
GCancellable *app_task_run(gpointer owner, const AppTask *task, gpointer data);
void app_task_cancel(gpointer owner, const AppTask *task);

/* From any thread: how far the work with that cancellable has come, from 0 to 1. */
void app_task_set_progress(GCancellable *cancellable, double fraction);
/* Negative if it has not said. */
double app_task_get_progress(GCancellable *cancellable);
