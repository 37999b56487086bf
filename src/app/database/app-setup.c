/* Keeps the explorer's entries and the context switcher in line with seqedit.conf and the global folder. */
#include "app/database/app-database.h"

#define SETUP_KEY "app-database-setup"
#define MONITOR_KEY "app-database-monitor"

static void
setup_free(gpointer data)
{
  AppSetup *setup = data;

  g_strfreev(setup->connections);
  g_strfreev(setup->contexts);
  g_free(setup->protected_context);
  g_ptr_array_unref(setup->global);
  g_free(setup);
}

/* Takes its arguments. What cannot be read is empty here, and is reported where it is used. */
static AppSetup *
setup_new(GStrv connections, GStrv contexts, char *protected_context, GPtrArray *global)
{
  AppSetup *setup = g_new(AppSetup, 1);

  *setup = (AppSetup){ connections != NULL ? connections : g_new0(char *, 1),
                       contexts != NULL ? contexts : g_new0(char *, 1), protected_context,
                       global != NULL ? global : g_ptr_array_new() };
  return setup;
}

const AppSetup *
app_setup_get(AppWindow *window)
{
  return g_object_get_data(G_OBJECT(window), SETUP_KEY);
}

static gpointer
read_work(gpointer project, GCancellable *cancellable, GError **error)
{
  return setup_new(seq_project_dup_connection_names(project, NULL),
                   seq_project_dup_context_names(project, NULL), seq_project_dup_protected_context(project),
                   seq_project_list_global(project, cancellable, NULL));
}

static void
show_entry(AppWindow *window, const char *id, const char *title, const char *icon, AppPageFunc create,
           gboolean was_shown, gboolean is_shown)
{
  if (is_shown && !was_shown)
    app_window_set_entry(window, id, title, icon, create);
  else if (was_shown && !is_shown)
    app_window_remove_entry(window, id);
}

static void
show_connections(AppWindow *window, GStrv names, const AppSetup *old, const AppSetup *new)
{
  for (; *names != NULL; names++) {
    g_autofree char *id = g_strconcat(APP_CONNECTION_ENTRY, *names, NULL);

    show_entry(window, id, *names, "network-server-symbolic", app_manage_page_new,
               g_strv_contains((const char *const *)old->connections, *names),
               g_strv_contains((const char *const *)new->connections, *names));
  }
}

static void
read_done(gpointer window, gpointer result, const GError *error, gpointer project)
{
  AppSetup *setup = g_object_get_data(window, SETUP_KEY);
  AppSetup *old = result;
  AppSetup new = *old;
  g_autofree char *context = seq_project_dup_context(project);

  /* The task frees the old one in place of its result. */
  *old = *setup;
  *setup = new;
  show_entry(window, APP_GLOBAL_ENTRY, _("Global sequences"), "user-home-symbolic", app_global_page_new,
             old->global->len > 0, new.global->len > 0);
  show_entry(window, APP_VALUES_ENTRY, _("Values"), "view-grid-symbolic", app_values_page_new,
             old->contexts[0] != NULL, new.contexts[0] != NULL);
  show_connections(window, old->connections, old, setup);
  show_connections(window, new.connections, old, setup);
  if (context != NULL && !g_strv_contains((const char *const *)new.contexts, context)) {
    seq_project_set_context(project, NULL, NULL);
    app_window_reload(window);
  }
  app_context_switcher_update(window);
  if (old->global->len > 0 || new.global->len > 0)
    app_window_refresh_marks(window);
}

void
app_setup_read(AppWindow *window)
{
  static const AppTask task = { read_work, read_done, setup_free, g_object_unref };

  app_task_run(window, &task, g_object_ref(app_window_get_project(window)));
}

static void
file_changed_cb(AppWindow *window)
{
  if (gtk_widget_get_realized(GTK_WIDGET(window)))
    app_setup_read(window);
}

static void
activated_cb(AppWindow *window)
{
  if (gtk_window_is_active(GTK_WINDOW(window)))
    app_setup_read(window);
}

void
app_setup_start(AppWindow *window)
{
  g_autofree char *path = seq_project_dup_settings_path(app_window_get_project(window));
  g_autoptr(GFile) file = g_file_new_for_path(path);
  GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor != NULL) {
    g_signal_connect_object(monitor, "changed", G_CALLBACK(file_changed_cb), window, G_CONNECT_SWAPPED);
    g_object_set_data_full(G_OBJECT(window), MONITOR_KEY, monitor, g_object_unref);
  }
  g_object_set_data_full(G_OBJECT(window), SETUP_KEY, setup_new(NULL, NULL, NULL, NULL), setup_free);
  g_signal_connect(window, "change-applied", G_CALLBACK(app_setup_read), NULL);
  /* Another program may have changed the global ones meanwhile. */
  g_signal_connect(window, "notify::is-active", G_CALLBACK(activated_cb), NULL);
  app_setup_read(window);
}
