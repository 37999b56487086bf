#include "app/widgets/app-task.h"

#define RUNNING_KEY "app-running-tasks"
#define PROGRESS_KEY "app-progress"
#define PROGRESS_SCALE 10000

typedef struct {
  const AppTask *task;
  gpointer owner; /* alive as long as the run is not cancelled */
  gpointer data;
  gpointer result;
  GError *error;
} Run;

static void
cancel_and_unref(gpointer cancellable)
{
  g_cancellable_cancel(cancellable);
  g_object_unref(cancellable);
}

/* AppTask to the GCancellable of its latest run. */
static GHashTable *
get_running(gpointer owner)
{
  GHashTable *running = g_object_get_data(owner, RUNNING_KEY);

  if (running == NULL) {
    running = g_hash_table_new_full(NULL, NULL, NULL, cancel_and_unref);
    g_object_set_data_full(owner, RUNNING_KEY, running, (GDestroyNotify)g_hash_table_unref);
    g_signal_connect_swapped(owner, "destroy", G_CALLBACK(g_hash_table_remove_all), running);
  }
  return running;
}

static void
work_cb(GTask *thread_task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  Run *run = task_data;

  if (!g_cancellable_is_cancelled(cancellable))
    run->result = run->task->work(run->data, cancellable, &run->error);
  g_task_return_boolean(thread_task, TRUE);
}

static void
done_cb(GObject *source, GAsyncResult *result, gpointer user_data)
{
  Run *run = user_data;

  if (!g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result)))) {
    g_autoptr(GObject) owner = g_object_ref(run->owner);

    app_task_cancel(owner, run->task);
    run->task->done(owner, run->result, run->error, run->data);
  }
  if (run->result != NULL && run->task->free_result != NULL)
    run->task->free_result(run->result);
  if (run->data != NULL && run->task->free_data != NULL)
    run->task->free_data(run->data);
  g_clear_error(&run->error);
  g_free(run);
}

GCancellable *
app_task_run(gpointer owner, const AppTask *task, gpointer data)
{
  GCancellable *cancellable = g_cancellable_new();
  Run *run = g_new(Run, 1);
  g_autoptr(GTask) thread_task = g_task_new(NULL, cancellable, done_cb, run);

  *run = (Run){ .task = task, .owner = owner, .data = data };
  g_hash_table_insert(get_running(owner), (gpointer)task, cancellable);
  g_task_set_task_data(thread_task, run, NULL);
  g_task_run_in_thread(thread_task, work_cb);
  return cancellable;
}

void
app_task_cancel(gpointer owner, const AppTask *task)
{
  g_hash_table_remove(get_running(owner), task);
}

void
app_task_set_progress(GCancellable *cancellable, double fraction)
{
  int scaled = (int)(CLAMP(fraction, 0, 1) * PROGRESS_SCALE);

  g_object_set_data(G_OBJECT(cancellable), PROGRESS_KEY, GINT_TO_POINTER(scaled + 1));
}

double
app_task_get_progress(GCancellable *cancellable)
{
  return (GPOINTER_TO_INT(g_object_get_data(G_OBJECT(cancellable), PROGRESS_KEY)) - 1.0) / PROGRESS_SCALE;
}
