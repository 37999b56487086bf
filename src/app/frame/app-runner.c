#include "app/frame/app-review.h"
#include "app/frame/app-window-private.h"

typedef struct {
  AppWindow *window;
  AppDirection direction;
  AppPlanFunc plan;
  AppRequest *request;
  SeqChange *change;
  GCancellable *cancellable;
  AppHold *hold;
  gboolean is_asking;
  gboolean notes_were_shown;
} Job;

struct _AppRunner {
  AppWindow *window;
  GQueue jobs; /* the first is under way */
};

static void begin(Job *job);

static void
job_free(gpointer data)
{
  Job *job = data;

  g_clear_pointer(&job->hold, app_hold_release);
  g_clear_weak_pointer(&job->request->dialog);
  app_request_free(job->request);
  g_clear_object(&job->change);
  g_object_unref(job->cancellable);
  g_free(job);
}

static void
set_busy(AppWindow *window, gboolean busy)
{
  gtk_accessible_update_state(GTK_ACCESSIBLE(window), GTK_ACCESSIBLE_STATE_BUSY, busy, -1);
}

/* Lets the next job begin. This one is the caller's to free. */
static void
end(Job *job)
{
  AppRunner *self = job->window->runner;

  g_queue_pop_head(&self->jobs);
  set_busy(job->window, FALSE);
  app_progress_remove(job->window->progress, job->cancellable);
  g_clear_pointer(&job->hold, app_hold_release);
  if (job->request->dialog != NULL)
    app_dialog_set_busy(job->request->dialog, FALSE);
  if (self->jobs.length > 0)
    begin(g_queue_peek_head(&self->jobs));
}

static void
abandon(Job *job)
{
  end(job);
  job_free(job);
}

static void
run_step(Job *job, const char *label, GTaskThreadFunc work, GAsyncReadyCallback done)
{
  g_autoptr(GTask) task = g_task_new(job->window, job->cancellable, done, job);

  app_progress_remove(job->window->progress, job->cancellable);
  app_progress_add(job->window->progress, label, job->cancellable);
  /* A change that was applied must be recorded, even if Cancel came just too late. */
  g_task_set_check_cancellable(task, FALSE);
  g_task_set_task_data(task, job, NULL);
  g_task_run_in_thread(task, work);
}

static void
return_object(GTask *task, gpointer object, GError *error)
{
  if (error != NULL)
    g_task_return_error(task, error);
  else
    g_task_return_pointer(task, object, g_object_unref);
}

static void
fail(Job *job, const GError *error)
{
  AppDialog *dialog = job->request->dialog;
  const char *headings[] = { _("Could Not Make the Change"), _("Could Not Undo"), _("Could Not Redo") };

  if (dialog != NULL) {
    g_autofree char *message = g_utf8_make_valid(error->message, -1);

    app_dialog_set_error(dialog, g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? NULL : message);
    gtk_window_present(GTK_WINDOW(dialog));
    g_signal_emit_by_name(dialog, "failed");
  } else {
    app_show_error(job->window, headings[job->direction], error);
  }
  if (g_error_matches(error, SEQ_ERROR, SEQ_ERROR_CHANGED) && job->window->project != NULL) {
    /* It would stand in the way of the earlier ones for good. */
    app_undo_drop(job->window, job->direction);
    app_window_reload(job->window);
  }
  abandon(job);
}

static void
call_done(gpointer data)
{
  Job *job = data;

  if (job->request->done != NULL)
    job->request->done(job->window, job->request, job->change);
}

static void
scan_work(GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  return_object(
      task, job->request->project != NULL ? seq_project_scan(job->request->project, cancellable, NULL) : NULL,
      NULL);
}

static void
scanned_cb(GObject *source, GAsyncResult *result, gpointer data)
{
  Job *job = data;
  AppWindow *window = job->window;
  g_autoptr(SeqIndex) index = g_task_propagate_pointer(G_TASK(result), NULL);

  if (window->project != NULL) {
    if (index != NULL && job->request->project == window->project)
      app_window_set_index(window, index);
    if (window->page != NULL)
      app_page_reload(window->page, index == NULL);
    seq_watcher_refresh(window->watcher);
    app_window_refresh_statuses(window, TRUE);
    app_inspector_refresh(window->inspector);
  }
  g_signal_emit_by_name(window, "change-applied");
  app_actions_when_settled(window->actions, call_done, job, job_free);
  end(job);
}

static void
close_dialog(Job *job)
{
  GtkWindow *dialog = GTK_WINDOW(job->request->dialog);

  g_clear_weak_pointer(&job->request->dialog);
  if (dialog != NULL)
    gtk_window_destroy(dialog);
}

static void
apply_work(GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;

  seq_change_apply(((Job *)data)->change, cancellable, &error);
  return_object(task, NULL, error);
}

static void
applied_cb(GObject *source, GAsyncResult *result, gpointer data)
{
  Job *job = data;
  g_autoptr(GError) error = NULL;
  g_auto(GStrv) notes = NULL;

  g_task_propagate_pointer(G_TASK(result), &error);
  if (error != NULL) {
    fail(job, error);
    return;
  }
  close_dialog(job);
  app_undo_record(job->window, job->direction, job->change);
  app_window_show_outcome(job->window, job->direction);
  notes = job->notes_were_shown ? NULL : seq_change_dup_notes(job->change);
  app_window_set_notice(job->window, notes);
  run_step(job, _("Reading the project…"), scan_work, scanned_cb);
}

static void
apply(Job *job)
{
  set_busy(job->window, TRUE);
  /* From here on keys go to the window, and wait there. The dialog returns if the change fails. */
  if (job->request->dialog != NULL)
    gtk_widget_set_visible(GTK_WIDGET(job->request->dialog), FALSE);
  run_step(job, seq_change_get_title(job->change), apply_work, applied_cb);
}

static gboolean
has_new_warnings(Job *job)
{
  g_auto(GStrv) warnings = seq_change_dup_warnings(job->change);

  return warnings[0] != NULL &&
         (job->request->accepted == NULL || seq_change_get_alternative(job->change, NULL) != NULL ||
          !g_strv_equal((const char *const *)warnings, (const char *const *)job->request->accepted));
}

static void consider(Job *job, gboolean preview);

static void
answered_cb(SeqChange *chosen, gpointer data)
{
  Job *job = data;

  job->is_asking = FALSE;
  if (chosen == NULL) {
    abandon(job);
  } else if (chosen == job->change) {
    apply(job);
  } else {
    g_set_object(&job->change, chosen);
    consider(job, FALSE);
  }
}

static void
consider(Job *job, gboolean preview)
{
  AppDialog *dialog = job->request->dialog;
  const char *context = seq_change_get_protected_context(job->change);

  job->is_asking = preview || (context != NULL && dialog == NULL) || has_new_warnings(job);
  /* The dialog that is open asks for the context's name itself. */
  if (!job->is_asking && dialog != NULL && !app_dialog_has_typed_context(dialog, context)) {
    gtk_widget_grab_focus(app_dialog_set_protection(dialog, context));
    abandon(job);
    return;
  }
  job->notes_were_shown = job->is_asking || (dialog != NULL && app_dialog_has_outlook(dialog));
  if (!job->is_asking) {
    seq_change_confirm(job->change, context);
    apply(job);
    return;
  }
  app_progress_remove(job->window->progress, job->cancellable);
  app_review_ask(dialog != NULL ? (gpointer)dialog : job->window, job->change, job->request->verb, preview,
                 answered_cb, job);
}

static void
plan_work(GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;
  SeqChange *change = job->direction == APP_DO ? job->plan(job->request, cancellable, &error)
                                               : seq_change_invert(job->change, cancellable, &error);

  return_object(task, change, error);
}

static void
planned_cb(GObject *source, GAsyncResult *result, gpointer data)
{
  Job *job = data;
  g_autoptr(GError) error = NULL;
  g_autoptr(SeqChange) change = g_task_propagate_pointer(G_TASK(result), &error);

  g_set_object(&job->change, change);
  if (g_cancellable_is_cancelled(job->cancellable)) {
    abandon(job);
  } else if (change == NULL) {
    fail(job, error);
  } else if (seq_change_is_empty(change)) {
    g_auto(GStrv) notes = seq_change_dup_notes(change);

    app_undo_drop(job->window, job->direction);
    close_dialog(job);
    app_window_show_toast(job->window, _("Nothing to change"));
    app_window_set_notice(job->window, notes);
    abandon(job);
  } else {
    consider(job, job->request->preview);
  }
}

static void
begin(Job *job)
{
  if (job->direction != APP_DO && !g_set_object(&job->change, app_undo_peek(job->window, job->direction)))
    abandon(job);
  else
    run_step(job, _("Preparing the change…"), plan_work, planned_cb);
}

static gboolean
dialog_closed_cb(GCancellable *cancellable)
{
  g_cancellable_cancel(cancellable);
  return FALSE;
}

static void
enqueue(AppWindow *window, AppDirection direction, AppPlanFunc plan, AppRequest *request)
{
  Job *job = g_new(Job, 1);

  *job = (Job){ window, direction, plan, request, NULL, g_cancellable_new(), app_window_hold(window) };
  if (request->dialog != NULL) {
    g_object_add_weak_pointer(G_OBJECT(request->dialog), (gpointer *)&request->dialog);
    g_signal_connect_object(request->dialog, "close-request", G_CALLBACK(dialog_closed_cb), job->cancellable,
                            G_CONNECT_SWAPPED);
    app_dialog_set_busy(request->dialog, TRUE);
  }
  g_queue_push_tail(&window->runner->jobs, job);
  if (window->runner->jobs.length == 1)
    begin(job);
}

void
app_window_run_change(AppWindow *self, AppPlanFunc plan, AppRequest *request)
{
  enqueue(self, APP_DO, plan, request);
}

void
app_window_undo(AppWindow *self)
{
  AppRequest *request = app_request_new(self);

  request->verb = _("_Undo");
  enqueue(self, APP_UNDO, NULL, request);
}

void
app_window_redo(AppWindow *self)
{
  AppRequest *request = app_request_new(self);

  request->verb = _("_Redo");
  enqueue(self, APP_REDO, NULL, request);
}

gboolean
app_runner_is_working(AppRunner *self)
{
  return self->jobs.length > 0 && !((Job *)g_queue_peek_head(&self->jobs))->is_asking;
}

void
app_runner_cancel(AppRunner *self)
{
  for (GList *job = self->jobs.head; job != NULL; job = job->next)
    g_cancellable_cancel(((Job *)job->data)->cancellable);
}

AppRunner *
app_runner_new(AppWindow *window)
{
  AppRunner *self = g_new0(AppRunner, 1);

  self->window = window;
  return self;
}

void
app_runner_free(AppRunner *self)
{
  g_queue_clear_full(&self->jobs, job_free);
  g_free(self);
}
