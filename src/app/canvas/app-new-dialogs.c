/* New Project and New Graph. */
#include "app/canvas/app-new-dialogs.h"

#include <string.h>

static gpointer
recall(gpointer dialog, const char *key)
{
  return g_object_get_data(dialog, key);
}

static char *
dup_entry(gpointer dialog, const char *key)
{
  return g_strstrip(g_strdup(gtk_editable_get_text(recall(dialog, key))));
}

static void
name_changed_cb(AppDialog *dialog)
{
  g_autofree char *name = dup_entry(dialog, "name");
  gboolean has_slash = strchr(name, '/') != NULL;

  app_entry_row_set_message(recall(dialog, "name"), has_slash ? _("A name cannot contain “/”.") : NULL, NULL);
  app_dialog_set_ready(dialog, *name != '\0' && !has_slash);
}

static AdwPreferencesGroup *
add_name(AppDialog *dialog)
{
  AdwPreferencesGroup *group = app_dialog_add_group(dialog, NULL);
  AdwEntryRow *row = app_entry_row_new(_("Name"), "");

  adw_preferences_group_add(group, GTK_WIDGET(row));
  g_object_set_data(G_OBJECT(dialog), "name", row);
  g_signal_connect_swapped(row, "changed", G_CALLBACK(name_changed_cb), dialog);
  app_dialog_set_ready(dialog, FALSE);
  return group;
}

static SeqChange *
plan_project(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqProject) project = seq_project_new(request->path);

  return seq_project_plan_new_project(project, cancellable, error);
}

static void
project_done(AppWindow *window, const AppRequest *request, SeqChange *change)
{
  app_window_open(window, request->path);
}

static void
confirm_project_cb(AppDialog *dialog)
{
  AppRequest *request = app_request_new(app_window_of(dialog));
  g_autofree char *name = dup_entry(dialog, "name");
  g_autofree char *location = dup_entry(dialog, "location");
  g_autoptr(GFile) folder = g_file_parse_name(location);
  g_autofree char *parent =
      g_canonicalize_filename(g_file_peek_path(folder) != NULL ? g_file_peek_path(folder) : location, NULL);

  request->dialog = dialog;
  request->path = g_canonicalize_filename(name, parent);
  request->done = project_done;
  app_window_run_change(app_window_of(dialog), plan_project, request);
}

static void
location_chosen(gpointer dialog, const char *path)
{
  g_autofree char *shown = g_filename_display_name(path);

  gtk_editable_set_text(recall(dialog, "location"), shown);
}

static void
choose_location_cb(AppDialog *dialog)
{
  g_autofree char *folder = dup_entry(dialog, "location");

  app_choose(dialog,
             &(AppChoice){ .mode = APP_CHOOSE_FOLDER, .title = _("Choose a Location"), .folder = folder },
             location_chosen);
}

void
app_new_project(AppWindow *window)
{
  AppDialog *dialog = app_dialog_new(window, _("New Project"), _("C_reate"));
  AdwPreferencesGroup *group = add_name(dialog);
  SeqProject *project = app_window_get_project(window);
  g_autofree char *folder =
      project != NULL ? g_path_get_dirname(seq_project_get_root(project)) : g_strdup(g_get_home_dir());
  AdwEntryRow *row = app_entry_row_new(_("Location"), "");

  adw_preferences_group_set_description(group,
                                        _("A Clover project, with the usual folders and workspace.prm."));
  adw_preferences_group_add(group, GTK_WIDGET(row));
  g_object_set_data(G_OBJECT(dialog), "location", row);
  location_chosen(dialog, folder);
  g_signal_connect_swapped(app_entry_row_add_button(row, "folder-open-symbolic", _("Choose a Location")),
                           "clicked", G_CALLBACK(choose_location_cb), dialog);
  g_signal_connect(dialog, "confirm", G_CALLBACK(confirm_project_cb), NULL);
  app_dialog_present(dialog, recall(dialog, "name"));
}

static SeqChange *
plan_graph(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_new_graph(request->project, request->path, GPOINTER_TO_INT(request->data),
                                    cancellable, error);
}

static void
graph_done(AppWindow *window, const AppRequest *request, SeqChange *change)
{
  app_window_open_file(window, request->path, 0);
}

static void
confirm_graph_cb(AppDialog *dialog)
{
  AppRequest *request = app_request_new(app_window_of(dialog));
  g_autofree char *name = dup_entry(dialog, "name");

  request->dialog = dialog;
  request->path = seq_project_suggest_graph_path(request->project, name);
  request->data = GINT_TO_POINTER(
      gtk_check_button_get_active(recall(dialog, "generator")) ? SEQ_GRAPH_GENERATOR : SEQ_GRAPH_EMPTY);
  request->done = graph_done;
  app_window_run_change(app_window_of(dialog), plan_graph, request);
}

static GtkCheckButton *
add_choice(AdwPreferencesGroup *group, const char *title, const char *subtitle, GtkCheckButton *first)
{
  GtkCheckButton *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, "group", first,
                                       "active", first == NULL, NULL);
  AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle,
                                   "activatable-widget", check, NULL);

  app_set_accessible_name(check, title);
  adw_action_row_add_prefix(row, GTK_WIDGET(check));
  adw_preferences_group_add(group, GTK_WIDGET(row));
  return check;
}

void
app_new_graph(AppWindow *window)
{
  AppDialog *dialog = app_dialog_new(window, _("New Graph"), _("C_reate"));
  AdwPreferencesGroup *group;
  GtkCheckButton *generator;

  add_name(dialog);
  group = app_dialog_add_group(dialog, NULL);
  generator = add_choice(group, _("Generator"),
                         _("Numbers rows from a new sequence, and writes them to a file"), NULL);
  add_choice(group, _("Empty"), _("No nodes and no sequences"), generator);
  g_object_set_data(G_OBJECT(dialog), "generator", generator);
  g_signal_connect(dialog, "confirm", G_CALLBACK(confirm_graph_cb), NULL);
  app_dialog_present(dialog, recall(dialog, "name"));
}
