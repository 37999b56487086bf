#include "app/frame/app-review.h"
#include "app/frame/app-window-private.h"

#define UNDO_DEPTH 200

typedef enum {
  JOB_DO,
  JOB_UNDO,
  JOB_REDO
} JobKind;

typedef struct {
  AppWindow *window;
  JobKind kind;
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
  GQueue jobs;    /* the first is under way */
  GQueue to_undo; /* applied changes, the latest first */
  GQueue to_redo;
  SeqChange *last;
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

static GQueue *
get_source_stack(Job *job)
{
  return job->kind == JOB_UNDO ? &job->window->runner->to_undo : &job->window->runner->to_redo;
}

static void
name_change(GtkWidget *button, GQueue *stack, const char *plain, char *named)
{
  gtk_widget_set_tooltip_text(button, stack->length > 0 ? named : plain);
  g_free(named);
}

static const char *
get_top_title(GQueue *stack)
{
  return stack->length > 0 ? seq_change_get_title(g_queue_peek_head(stack)) : "";
}

static void
show_stacks(AppRunner *self)
{
  name_change(self->window->undo_button, &self->to_undo, _("Undo"),
              g_strdup_printf(_("Undo: %s"), get_top_title(&self->to_undo)));
  name_change(self->window->redo_button, &self->to_redo, _("Redo"),
              g_strdup_printf(_("Redo: %s"), get_top_title(&self->to_redo)));
  app_window_refresh_actions(self->window);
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
    app_show_error(job->window, headings[job->kind], error);
  }
  if (g_error_matches(error, SEQ_ERROR, SEQ_ERROR_CHANGED) && job->window->project != NULL) {
    /* It would stand in the way of the earlier ones for good. */
    if (job->kind != JOB_DO)
      g_object_unref(g_queue_pop_head(get_source_stack(job)));
    show_stacks(job->window->runner);
    app_window_reload(job->window);
  }
  abandon(job);
}

static void
record(Job *job)
{
  AppRunner *self = job->window->runner;
  GQueue *stack = job->kind == JOB_UNDO ? &self->to_redo : &self->to_undo;

  if (job->kind == JOB_DO)
    g_queue_clear_full(&self->to_redo, g_object_unref);
  else
    g_object_unref(g_queue_pop_head(get_source_stack(job)));
  if (seq_change_can_invert(job->change))
    g_queue_push_head(stack, g_object_ref(job->change));
  if (stack->length > UNDO_DEPTH)
    g_object_unref(g_queue_pop_tail(stack));
  g_set_object(&self->last, job->change);
  show_stacks(self);
}

static char *
dup_outcome(Job *job)
{
  if (job->kind == JOB_UNDO)
    return g_strdup_printf(_("Undone: %s"), seq_change_get_title(job->change));
  if (job->kind == JOB_REDO)
    return g_strdup_printf(_("Redone: %s"), seq_change_get_title(job->change));
  return seq_change_dup_summary(job->change);
}

static void
tell(Job *job)
{
  g_autofree char *outcome = dup_outcome(job);
  g_auto(GStrv) notes = seq_change_dup_notes(job->change);
  GtkWidget *title = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
  AdwToast *toast = g_object_new(ADW_TYPE_TOAST, "custom-title", title, "timeout", 6, NULL);

  gtk_box_append(GTK_BOX(title), app_line_new(outcome, "heading"));
  gtk_box_append(GTK_BOX(title),
                 g_object_new(GTK_TYPE_BUTTON, "label", _("Show"), "action-name", "win.show-last-change",
                              "valign", GTK_ALIGN_CENTER, "focus-on-click", FALSE, NULL));
  if (seq_change_can_invert(job->change)) {
    adw_toast_set_button_label(toast, job->kind == JOB_UNDO ? _("Redo") : _("Undo"));
    adw_toast_set_action_name(toast, job->kind == JOB_UNDO ? "win.redo" : "win.undo");
  }
  app_window_set_toast(job->window, toast);
  app_window_set_notice(job->window, job->notes_were_shown ? NULL : notes);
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

  g_task_propagate_pointer(G_TASK(result), &error);
  if (error != NULL) {
    fail(job, error);
    return;
  }
  close_dialog(job);
  record(job);
  tell(job);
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
was_accepted(Job *job)
{
  g_auto(GStrv) warnings = seq_change_dup_warnings(job->change);

  return job->request->accepted != NULL && seq_change_get_protected_context(job->change) == NULL &&
         seq_change_get_alternative(job->change, NULL) == NULL &&
         g_strv_equal((const char *const *)warnings, (const char *const *)job->request->accepted);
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

  if (!preview && was_accepted(job))
    seq_change_confirm(job->change, NULL);
  else if (preview || seq_change_needs_confirmation(job->change) ||
           seq_change_get_protected_context(job->change) != NULL)
    job->is_asking = TRUE;
  job->notes_were_shown = job->is_asking || (dialog != NULL && app_dialog_has_outlook(dialog));
  if (!job->is_asking) {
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
  SeqChange *change = job->kind == JOB_DO ? job->plan(job->request, cancellable, &error)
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

    if (job->kind != JOB_DO)
      g_object_unref(g_queue_pop_head(get_source_stack(job)));
    close_dialog(job);
    show_stacks(job->window->runner);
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
  if (job->kind != JOB_DO && !g_set_object(&job->change, g_queue_peek_head(get_source_stack(job))))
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
enqueue(AppWindow *window, JobKind kind, AppPlanFunc plan, AppRequest *request)
{
  Job *job = g_new(Job, 1);

  *job = (Job){ window, kind, plan, request, NULL, g_cancellable_new(), app_window_hold(window) };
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
  enqueue(self, JOB_DO, plan, request);
}

void
app_window_undo(AppWindow *self)
{
  AppRequest *request = app_request_new(self);

  request->verb = _("_Undo");
  enqueue(self, JOB_UNDO, NULL, request);
}

void
app_window_redo(AppWindow *self)
{
  AppRequest *request = app_request_new(self);

  request->verb = _("_Redo");
  enqueue(self, JOB_REDO, NULL, request);
}

gboolean
app_window_can_undo(AppWindow *self)
{
  return self->runner->to_undo.length > 0;
}

gboolean
app_window_can_redo(AppWindow *self)
{
  return self->runner->to_redo.length > 0;
}

SeqChange *
app_window_get_last_change(AppWindow *self)
{
  return self->runner->last;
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
  g_queue_clear_full(&self->to_undo, g_object_unref);
  g_queue_clear_full(&self->to_redo, g_object_unref);
  g_clear_object(&self->last);
  g_free(self);
}
