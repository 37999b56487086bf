#include "config.h"

#include "app/app-application.h"

#include "app/app-state.h"
#include "app/frame/app-table.h"
#include "app/frame/app-window-private.h"

#include <errno.h>
#include <glib-unix.h>
#include <glib/gstdio.h>
#include <stdlib.h>

/* The window whose project is `root`, or for a file, whose project holds it. With NULL, one without a project. */
static AppWindow *
find_window(GtkApplication *self, const char *root, gboolean or_above)
{
  for (GList *link = gtk_application_get_windows(self); link != NULL; link = link->next) {
    SeqProject *project = APP_IS_WINDOW(link->data) ? app_window_get_project(link->data) : NULL;
    const char *its_root = project != NULL ? seq_project_get_root(project) : NULL;

    if (APP_IS_WINDOW(link->data) && g_strcmp0(its_root, root) == 0)
      return link->data;
    if (or_above && its_root != NULL && !g_path_is_absolute(seq_path_relative(its_root, root)))
      return link->data;
  }
  return NULL;
}

static AppWindow *
get_empty_window(GtkApplication *self, AppWindow *asker)
{
  AppWindow *window =
      asker != NULL && app_window_get_project(asker) == NULL ? asker : find_window(self, NULL, FALSE);

  return window != NULL ? window : app_window_new(self);
}

static void
show_missing(GtkApplication *self, AppWindow *asker, const char *path, int cause)
{
  GtkWindow *window = asker != NULL ? GTK_WINDOW(asker) : gtk_application_get_active_window(self);
  g_autofree char *name = g_filename_display_name(path);
  g_autofree char *body = g_strdup_printf("%s: %s", name, g_strerror(cause));

  if (window == NULL)
    window = GTK_WINDOW(app_window_new(self));
  gtk_window_present(window);
  app_state_forget_recent(path);
  app_show_message(window, _("Could Not Open"), body);
}

static void
restore_tabs(AppWindow *window)
{
  g_auto(GStrv) files = app_state_dup_tabs(seq_project_get_root(app_window_get_project(window)));

  for (GStrv file = files; *file != NULL; file++) {
    if (g_file_test(*file, G_FILE_TEST_IS_REGULAR))
      app_window_add_file(window, *file);
  }
}

void
app_application_open_path(GtkApplication *self, AppWindow *asker, const char *path)
{
  g_autoptr(SeqProject) project = NULL;
  AppWindow *window;
  gboolean is_new;
  GStatBuf facts;

  if (g_stat(path, &facts) != 0) {
    show_missing(self, asker, path, errno);
    return;
  }
  project = seq_project_new_for_path(path);
  window = find_window(self, seq_project_get_root(project), !S_ISDIR(facts.st_mode));
  is_new = window == NULL;
  if (is_new) {
    window = get_empty_window(self, asker);
    app_window_set_project(window, project);
  }
  if (S_ISDIR(facts.st_mode))
    app_window_open_entry(window, APP_TABLE_ID);
  else
    app_window_open_file(window, path, 0);
  if (is_new && S_ISDIR(facts.st_mode))
    restore_tabs(window);
  app_state_add_recent(path);
  gtk_window_present(GTK_WINDOW(window));
}

void
app_application_close_windows(GtkApplication *self)
{
  g_autolist(GtkWindow) windows =
      g_list_copy_deep(gtk_application_get_windows(self), (GCopyFunc)(GCallback)g_object_ref, NULL);

  for (GList *link = windows; link != NULL; link = link->next)
    gtk_window_close(link->data);
}

static gboolean
terminate_cb(gpointer application)
{
  for (GList *link = gtk_application_get_windows(application); link != NULL; link = link->next) {
    if (APP_IS_WINDOW(link->data))
      app_runner_cancel(APP_WINDOW(link->data)->runner);
  }
  app_application_close_windows(application);
  return G_SOURCE_CONTINUE;
}

static void
read_icon_theme_cb(GTask *task, gpointer theme, gpointer unused, GCancellable *cancellable)
{
  g_task_return_boolean(task, gtk_icon_theme_has_icon(theme, APP_ID));
}

/* libadwaita's start makes GTK forget the icon theme. It is read again while the window is being built. */
static void
read_icon_theme(void)
{
  g_autoptr(GTask) task =
      g_task_new(gtk_icon_theme_get_for_display(gdk_display_get_default()), NULL, NULL, NULL);

  g_task_run_in_thread(task, read_icon_theme_cb);
}

static void
startup_cb(GtkApplication *self)
{
  read_icon_theme();
  gtk_window_set_default_icon_name(APP_ID);
  for (const AppFeature *const *feature = app_features; *feature != NULL; feature++) {
    g_autoptr(GtkCssProvider) provider = NULL;

    if ((*feature)->style == NULL)
      continue;
    provider = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(provider, (*feature)->style);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(provider),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  }
  g_unix_signal_add(SIGTERM, terminate_cb, self);
  g_unix_signal_add(SIGINT, terminate_cb, self);
}

static void
activate_cb(GtkApplication *self)
{
  gtk_window_present(GTK_WINDOW(get_empty_window(self, NULL)));
}

static void
open_cb(GtkApplication *self, GFile **files, int count)
{
  for (int i = 0; i < count; i++) {
    g_autofree char *uri = g_file_get_uri(files[i]);

    if (g_file_peek_path(files[i]) != NULL)
      app_application_open_path(self, NULL, g_file_peek_path(files[i]));
    else
      show_missing(self, NULL, uri, EREMOTE);
  }
}

static int
options_cb(GApplication *self, GVariantDict *options)
{
  if (!g_variant_dict_contains(options, "version"))
    return -1;
  g_print("seqedit %s\n", PACKAGE_VERSION);
  return EXIT_SUCCESS;
}

GtkApplication *
app_application_new(void)
{
  GApplication *self = G_APPLICATION(adw_application_new(APP_ID, G_APPLICATION_HANDLES_OPEN));

  g_application_set_option_context_parameter_string(self, _("[FILE | FOLDER]…"));
  g_application_set_option_context_summary(self, _("Edits the number sequences of data pipelines."));
  g_application_add_main_option(self, "version", 0, 0, G_OPTION_ARG_NONE, _("Print the version"), NULL);
  g_signal_connect(self, "handle-local-options", G_CALLBACK(options_cb), NULL);
  g_signal_connect(self, "startup", G_CALLBACK(startup_cb), NULL);
  g_signal_connect(self, "shutdown", G_CALLBACK(app_state_flush), NULL);
  g_signal_connect(self, "activate", G_CALLBACK(activate_cb), NULL);
  g_signal_connect(self, "open", G_CALLBACK(open_cb), NULL);
  return GTK_APPLICATION(self);
}
