/* The actions that concern the window itself. */
#include "app/app-application.h"
#include "app/frame/app-list.h"
#include "app/frame/app-window-private.h"
#include "app/manual/app-manual-config.h"

static void
chosen_cb(gpointer window, const char *path)
{
  app_window_open(window, path);
}

static const char *
get_root(AppWindow *window)
{
  return window->project != NULL ? seq_project_get_root(window->project) : NULL;
}

static void
open_folder(AppWindow *window)
{
  app_choose(window, &(AppChoice){ APP_CHOOSE_FOLDER, _("Open Project"), _("_Open"), get_root(window) },
             chosen_cb);
}

static void
open_files(AppWindow *window)
{
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_auto(GStrv) extensions = NULL;

  for (SeqFileRole role = SEQ_FILE_JOB; role <= SEQ_FILE_PARAMETERS; role++) {
    g_auto(GStrv) of_role = seq_file_role_dup_extensions(role);

    g_strv_builder_addv(builder, (const char **)of_role);
  }
  extensions = g_strv_builder_end(builder);
  app_choose(window,
             &(AppChoice){ APP_CHOOSE_FILE, _("Open File"), _("_Open"), get_root(window),
                           .filter = _("Jobs, Sequences and Parameters"),
                           .extensions = (const char *const *)extensions, .multiple = TRUE },
             chosen_cb);
}

static void
new_window(AppWindow *window)
{
  gtk_window_present(GTK_WINDOW(app_window_new(gtk_window_get_application(GTK_WINDOW(window)))));
}

static gboolean
has_list(AppWindow *window)
{
  return window->page != NULL && app_page_get_list(window->page) != NULL;
}

static void
select_all(AppWindow *window)
{
  app_list_select_all(app_page_get_list(window->page));
}

static gboolean
can_undo(AppWindow *window)
{
  return app_undo_peek(window, APP_UNDO) != NULL;
}

static gboolean
can_redo(AppWindow *window)
{
  return app_undo_peek(window, APP_REDO) != NULL;
}

static gboolean
has_last_change(AppWindow *window)
{
  return window->undo.last != NULL;
}

static void
show_last_change(AppWindow *window)
{
  app_review_show(window, window->undo.last_heading, window->undo.last);
}

static void
toggle_pane(AppWindow *window, AdwFlap *flap)
{
  adw_flap_set_reveal_flap(flap, !adw_flap_get_reveal_flap(flap));
  if (adw_flap_get_reveal_flap(flap))
    gtk_widget_child_focus(adw_flap_get_flap(flap), GTK_DIR_TAB_FORWARD);
  else
    app_page_focus(window->page);
}

static void
toggle_explorer(AppWindow *window)
{
  toggle_pane(window, window->explorer_flap);
}

static void
toggle_inspector(AppWindow *window)
{
  toggle_pane(window, window->inspector_flap);
}

static void
next_pane(AppWindow *window)
{
  GtkWidget *panes[] = { GTK_WIDGET(window->explorer), GTK_WIDGET(window->page),
                         GTK_WIDGET(window->inspector) };
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));
  guint current = 0;

  for (guint i = 0; i < G_N_ELEMENTS(panes); i++)
    current = focus != NULL && gtk_widget_is_ancestor(focus, panes[i]) ? i : current;
  for (guint i = 1; i < G_N_ELEMENTS(panes); i++) {
    GtkWidget *pane = panes[(current + i) % G_N_ELEMENTS(panes)];

    if (gtk_widget_get_mapped(pane) &&
        (APP_IS_PAGE(pane) ? app_page_focus(window->page)
                           : gtk_widget_child_focus(pane, GTK_DIR_TAB_FORWARD)))
      return;
  }
}

static gboolean
has_explorer_path(AppWindow *window)
{
  return app_window_get_explorer_path(window) != NULL;
}

static void
copy_path(AppWindow *window)
{
  g_autofree char *path = g_filename_display_name(app_window_get_explorer_path(window));

  app_window_copy_text(window, path, _("Copied the path"));
}

static void
launch(AppWindow *window, const char *path)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *uri = g_file_get_uri(file);

  gtk_show_uri(GTK_WINDOW(window), uri, GDK_CURRENT_TIME);
}

static void
show_folder(AppWindow *window)
{
  const char *path = app_window_get_explorer_path(window);
  g_autofree char *folder =
      seq_file_role_for_path(path) == SEQ_FILE_OTHER ? g_strdup(path) : g_path_get_dirname(path);

  launch(window, folder);
}

static void
show_help(AppWindow *window)
{
  const char *uninstalled = g_getenv("SEQEDIT_MANUAL_DIR");
  g_autofree char *path =
      g_build_filename(uninstalled != NULL ? uninstalled : MANUAL_DIR, "index.html", NULL);

  launch(window, path);
}

static void
show_about(AppWindow *window)
{
  app_show_about(window);
}

static void
close_window(AppWindow *window)
{
  gtk_window_close(GTK_WINDOW(window));
}

static void
quit(AppWindow *window)
{
  app_application_close_windows(gtk_window_get_application(GTK_WINDOW(window)));
}

#define ANY_TIME APP_WITHOUT_PROJECT

static const AppAction open_actions[] = {
  { "open-folder", N_("Open _Project…"), N_("Open a project's folder"), "<Control><Shift>o",
    APP_IN_MAIN_MENU | ANY_TIME, NULL, open_folder },
  { "open", N_("_Open File…"), N_("Open a graph, a transformation or a shared sequence"), "<Control>o",
    APP_IN_MAIN_MENU | ANY_TIME, NULL, open_files },
  { "new-window", N_("New _Window"), NULL, NULL, APP_IN_MAIN_MENU | ANY_TIME, NULL, new_window },
  { NULL },
};

const AppFeature app_open_feature = { .actions = open_actions };

static const AppAction actions[] = {
  { "show-last-change", N_("Show _Last Change"), NULL, "<Control>d", APP_IN_MAIN_MENU | APP_BEGINS_SECTION,
    has_last_change, show_last_change },
  { "reload", N_("_Reload"), NULL, "F5", APP_IN_MAIN_MENU, NULL, app_window_reload },
  { "select-all", N_("Select _All"), NULL, "<Control>a", APP_IN_GROUP_MENU, has_list, select_all },
  { "undo", N_("_Undo"), NULL, "<Control>z", 0, can_undo, app_window_undo },
  { "redo", N_("_Redo"), NULL, "<Control><Shift>z|<Control>y", 0, can_redo, app_window_redo },
  { "search", N_("_Search"), NULL, "<Control>f", 0, NULL, app_window_begin_search },
  { "toggle-explorer", N_("Show or Hide the Explorer"), NULL, "F9", 0, NULL, toggle_explorer },
  { "toggle-inspector", N_("Show or Hide the Inspector"), NULL, "<Alt>Return", 0, NULL, toggle_inspector },
  { "next-pane", N_("Go to the Next Pane"), NULL, "F6", 0, NULL, next_pane },
  { "copy-path", N_("_Copy Path"), NULL, NULL, APP_IN_FILE_MENU, has_explorer_path, copy_path },
  { "show-folder", N_("Open in _File Manager"), NULL, NULL, APP_IN_FILE_MENU, has_explorer_path,
    show_folder },
  { "close-tab", N_("Close _Tab"), NULL, "<Control>w", 0, NULL, app_window_close_tab },
  { "close", N_("_Close Window"), NULL, "<Control><Shift>w", ANY_TIME, NULL, close_window },
  { "shortcuts", N_("_Keyboard Shortcuts"), NULL, "<Control>question",
    APP_IN_MAIN_MENU | APP_BEGINS_SECTION | ANY_TIME, NULL, app_keys_show_help },
  { "help", N_("_Help"), NULL, "F1", APP_IN_MAIN_MENU | ANY_TIME, NULL, show_help },
  { "about", N_("_About Sequence Editor"), NULL, NULL, APP_IN_MAIN_MENU | ANY_TIME, NULL, show_about },
  { "quit", N_("_Quit"), NULL, "<Control>q", ANY_TIME, NULL, quit },
  { NULL },
};

const AppFeature app_frame_feature = { .actions = actions,
                                       .sections = app_basic_sections,
                                       .style = "/org/seqedit/SeqEdit/window.css" };
