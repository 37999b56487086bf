/* What a window shows until it has a project. */
#include "config.h"

#include "app/app-state.h"
#include "app/frame/app-window-private.h"

#define PATH_KEY "app-path"

static void
open_recent_cb(GtkWidget *row, AppWindow *window)
{
  g_autofree char *path = g_strdup(g_object_get_data(G_OBJECT(row), PATH_KEY));

  app_window_open(window, path);
}

static GtkWidget *
create_recent_row(AppWindow *window, const char *path)
{
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *folder = app_dup_folder_label(path);
  g_autofree char *title = g_markup_escape_text(name, -1);
  g_autofree char *subtitle = g_markup_escape_text(folder, -1);
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, "title-lines", 1,
                                "subtitle-lines", 1, "activatable", TRUE, NULL);

  adw_action_row_add_prefix(ADW_ACTION_ROW(row), app_icon_new(seq_file_role_for_path(path) == SEQ_FILE_OTHER
                                                                  ? "folder-symbolic"
                                                                  : app_file_get_icon(path)));
  g_object_set_data_full(G_OBJECT(row), PATH_KEY, g_strdup(path), g_free);
  g_signal_connect(row, "activated", G_CALLBACK(open_recent_cb), window);
  return row;
}

static void
add_recent(AppWindow *window, AdwPreferencesGroup *group)
{
  g_auto(GStrv) paths = app_state_dup_recent();

  for (GStrv path = paths; *path != NULL; path++)
    adw_preferences_group_add(group, create_recent_row(window, *path));
  gtk_widget_set_visible(GTK_WIDGET(group), paths[0] != NULL);
}

static GtkWidget *
create_further_buttons(void)
{
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 6, "halign", GTK_ALIGN_CENTER, NULL);
  GPtrArray *all = app_actions_get_all();

  for (guint i = 0; i < all->len; i++) {
    if (((const AppAction *)all->pdata[i])->flags & APP_IN_START_PAGE) {
      gtk_box_append(GTK_BOX(box), app_actions_create_button(all->pdata[i]));
      gtk_widget_add_css_class(gtk_widget_get_last_child(box), "flat");
    }
  }
  return box;
}

GtkWidget *
app_start_page_new(AppWindow *window)
{
  GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12);
  AdwPreferencesGroup *recent = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _("Recent"), NULL);

  add_recent(window, recent);
  gtk_box_append(GTK_BOX(content), app_actions_create_offer((const char *[]){ "open-folder", "open", NULL }));
  gtk_box_append(GTK_BOX(content), create_further_buttons());
  gtk_box_append(GTK_BOX(content), GTK_WIDGET(recent));
  return g_object_new(ADW_TYPE_STATUS_PAGE, "icon-name", APP_ID, "title", _("Sequence Editor"), "description",
                      _("Open a project, a graph or a transformation, or drop one here"), "child",
                      g_object_new(ADW_TYPE_CLAMP, "child", content, "maximum-size", 480, NULL), NULL);
}
