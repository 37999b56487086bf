/* The one way from a user's wish to changed files: plan, confirm if the change warns, apply, tell, put on the
 * undo stack, refresh. Changes run off the main loop, one after the other, in the order asked. */
#pragma once

#include "app/frame/app-window.h"
#include "app/widgets/app-dialog.h"
#include "app/widgets/app-task.h"

typedef struct _AppRequest AppRequest;

/* Runs in a thread. */
typedef SeqChange *(*AppPlanFunc)(const AppRequest *request, GCancellable *cancellable, GError **error);

struct _AppRequest {
  /* Arguments for the plan, to be used as it likes. The request owns them. */
  SeqProject *project;
  GPtrArray *sequences; /* at first the window's selection */
  char *path;
  char *text;
  GStrv paths;
  SeqFields *fields;
  gpointer data;
  GDestroyNotify free_data;

  /* All optional. */
  AppDialog *dialog; /* shows an error and keeps its input; closes when the change is applied */
  const char *verb;  /* the confirming button, translated, such as "_Reset" */
  gboolean preview;  /* ask, with the steps and the diff shown, even if nothing warns */
  GStrv accepted;    /* warnings that the dialog has shown: if the change has just these, do not ask again */
  /* After the change was applied and the window has read the result. */
  void (*done)(AppWindow *window, const AppRequest *request, SeqChange *change);
};

AppRequest *app_request_new(AppWindow *window);
/* With those of the selection that an operation applies to. */
AppRequest *app_request_new_where(AppWindow *window, gboolean (*applies)(SeqSequence *sequence));
void app_request_set_sequences(AppRequest *self, GPtrArray *sequences);
void app_request_free(AppRequest *self);

/* Takes the request. */
void app_window_run_change(AppWindow *self, AppPlanFunc plan, AppRequest *request);

/* As app_task_run(), for work that the user waits for: when it takes long, the window shows `label`, the
 * progress and Cancel. `done` gets the window as its owner. */
void app_window_run_task(AppWindow *self, const char *label, const AppTask *task, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AppRequest, app_request_free)
