/* Save Positions and Restore Positions. */
#include "app/positions/app-positions.h"

#define LAST_PATH "positions-snapshot"

static const char *const extensions[] = { ".json", NULL };

static AppRequest *
new_request(AppWindow *window, const char *path)
{
  AppRequest *request = app_request_new(window);

  request->path = g_strdup(path);
  g_object_set_data_full(G_OBJECT(window), LAST_PATH, g_strdup(path), g_free);
  return request;
}

/* Starts where the last snapshot lies. */
static void
choose(AppWindow *window, AppChoice choice, void (*chosen)(gpointer window, const char *path))
{
  const char *last = g_object_get_data(G_OBJECT(window), LAST_PATH);
  g_autofree char *folder = last != NULL ? g_path_get_dirname(last) : NULL;

  choice.folder = folder != NULL ? folder : seq_project_get_root(app_window_get_project(window));
  choice.filter = _("Saved Positions");
  choice.extensions = extensions;
  app_choose(window, &choice, chosen);
}

static SeqChange *
plan_save_all(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_save_snapshot(request->project, request->path, NULL, cancellable, error);
}

static SeqChange *
plan_save_selected(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_save_snapshot(request->project, request->path, request->sequences, cancellable,
                                        error);
}

static void
save_all_cb(gpointer window, const char *path)
{
  app_window_run_change(window, plan_save_all, new_request(window, path));
}

static void
save_selected_cb(gpointer window, const char *path)
{
  app_window_run_change(window, plan_save_selected, new_request(window, path));
}

static void
choose_new(AppWindow *window, const char *title, void (*chosen)(gpointer window, const char *path))
{
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  g_autofree char *name = g_date_time_format(now, "positions-%Y-%m-%d-%H%M.json");

  choose(window, (AppChoice){ APP_CHOOSE_NEW_FILE, title, _("_Save"), .name = name }, chosen);
}

void
app_snapshots_save_all(AppWindow *window)
{
  choose_new(window, _("Save Positions"), save_all_cb);
}

void
app_snapshots_save_selected(AppWindow *window)
{
  choose_new(window, _("Save Selected Positions"), save_selected_cb);
}

static SeqChange *
plan_restore_all(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_restore_snapshot(request->project, request->path, NULL, cancellable, error);
}

static SeqChange *
plan_restore_selected(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_restore_snapshot(request->project, request->path, request->sequences, cancellable,
                                           error);
}

static void
restore(AppWindow *window, const char *path, AppPlanFunc plan)
{
  AppRequest *request = new_request(window, path);

  request->verb = _("_Restore");
  request->preview = TRUE;
  app_window_run_change(window, plan, request);
}

static void
restore_all_cb(gpointer window, const char *path)
{
  restore(window, path, plan_restore_all);
}

static void
restore_selected_cb(gpointer window, const char *path)
{
  restore(window, path, plan_restore_selected);
}

void
app_snapshots_restore_all(AppWindow *window)
{
  choose(window, (AppChoice){ APP_CHOOSE_FILE, _("Restore Positions"), _("_Compare") }, restore_all_cb);
}

void
app_snapshots_restore_selected(AppWindow *window)
{
  choose(window, (AppChoice){ APP_CHOOSE_FILE, _("Restore Selected Positions"), _("_Compare") },
         restore_selected_cb);
}
