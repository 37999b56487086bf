#include "app/app-application.h"
#include "app/app-state.h"
#include "app/frame/app-list.h"
#include "app/frame/app-table.h"
#include "app/frame/app-window-private.h"
#include "app/widgets/app-sizer.h"

G_DEFINE_FINAL_TYPE(AppWindow, app_window, ADW_TYPE_APPLICATION_WINDOW)

AppWindow *
app_window_of(gpointer widget)
{
  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(widget));

  while (window != NULL && !APP_IS_WINDOW(window))
    window = gtk_window_get_transient_for(window);
  return APP_WINDOW(window);
}

SeqProject *
app_window_get_project(AppWindow *self)
{
  return self->project;
}

SeqWatcher *
app_window_get_watcher(AppWindow *self)
{
  return self->watcher;
}

SeqIndex *
app_window_get_index(AppWindow *self)
{
  return self->index;
}

AppActions *
app_window_get_actions(AppWindow *self)
{
  return self->actions;
}

char *
app_window_dup_label(AppWindow *self, const char *path)
{
  return g_utf8_make_valid(
      self->project != NULL ? seq_path_relative(seq_project_get_root(self->project), path) : path, -1);
}

const char *
app_window_get_explorer_path(AppWindow *self)
{
  return self->explorer != NULL ? app_explorer_get_selected_path(self->explorer) : NULL;
}

void
app_window_open(AppWindow *self, const char *path)
{
  app_application_open_path(gtk_window_get_application(GTK_WINDOW(self)), self, path);
}

void
app_window_add_header_widget(AppWindow *self, GtkWidget *widget)
{
  gtk_box_append(GTK_BOX(self->start_controls), widget);
}

void
app_window_show_progress(AppWindow *self, const char *label, GCancellable *cancellable)
{
  app_progress_add(self->progress, label, cancellable);
}

void
app_window_run_task(AppWindow *self, const char *label, const AppTask *task, gpointer data)
{
  app_window_show_progress(self, label, app_task_run(self, task, data));
}

void
app_window_refresh_actions(AppWindow *self)
{
  if (self->actions != NULL)
    app_actions_refresh(self->actions);
}

void
app_window_refresh_marks(AppWindow *self)
{
  if (self->page == NULL)
    return;
  if (APP_IS_TABLE(self->page))
    app_page_reload(self->page, FALSE);
  else if (app_page_get_list(self->page) != NULL)
    app_list_refresh(app_page_get_list(self->page));
  app_explorer_refresh(self->explorer);
  app_inspector_refresh(self->inspector);
  app_window_refresh_actions(self);
}

void
app_window_set_index(AppWindow *self, SeqIndex *index)
{
  if (!g_set_object(&self->index, index))
    return;
  app_explorer_refresh(self->explorer);
  if (self->page != NULL)
    app_page_reload(self->page, FALSE);
  g_signal_emit_by_name(self, "index-changed");
  app_inspector_refresh(self->inspector);
  app_window_refresh_actions(self);
  app_window_refresh_statuses(self, TRUE);
}

static void
index_changed_cb(AppWindow *self)
{
  app_window_set_index(self, seq_watcher_get_index(self->watcher));
}

static void
positions_changed_cb(AppWindow *self)
{
  app_window_refresh_statuses(self, FALSE);
}

static gpointer
interruption_work(gpointer project, GCancellable *cancellable, GError **error)
{
  return seq_project_describe_interruption(project);
}

static void
interruption_done(gpointer owner, gpointer description, const GError *error, gpointer data)
{
  if (description != NULL)
    app_window_set_notice(owner, (char *[]){ description, NULL });
}

static void
show_title(AppWindow *self)
{
  const char *root = seq_project_get_root(self->project);
  g_autofree char *name = g_filename_display_basename(root);
  g_autofree char *folder = app_dup_folder_label(root);
  g_autofree char *title = g_strdup_printf("%s – %s", name, _("Sequence Editor"));

  adw_window_title_set_title(self->title, name);
  adw_window_title_set_subtitle(self->title, folder);
  gtk_window_set_title(GTK_WINDOW(self), title);
}

void
app_window_set_project(AppWindow *self, SeqProject *project)
{
  static const AppTask look_for_interruption = { interruption_work, interruption_done, g_free,
                                                 g_object_unref };

  self->project = g_object_ref(project);
  self->watcher = seq_watcher_new(project);
  g_signal_connect_swapped(self->watcher, "index-changed", G_CALLBACK(index_changed_cb), self);
  g_signal_connect_swapped(self->watcher, "positions-changed", G_CALLBACK(positions_changed_cb), self);
  app_task_run(self, &look_for_interruption, g_object_ref(project));

  show_title(self);
  app_window_build_panes(self);
  app_window_init_pages(self);
  for (const AppFeature *const *feature = app_features; *feature != NULL; feature++) {
    if ((*feature)->open_project != NULL)
      (*feature)->open_project(self);
  }
  app_window_refresh_actions(self);
}

static gboolean
drop_cb(AppWindow *self, const GValue *value)
{
  for (GSList *file = g_value_get_boxed(value); file != NULL; file = file->next) {
    if (g_file_peek_path(file->data) != NULL)
      app_window_open(self, g_file_peek_path(file->data));
  }
  return TRUE;
}

static gboolean
accept_cb(GtkDropTarget *target, GdkDrop *drop)
{
  return gdk_drop_get_drag(drop) == NULL &&
         gdk_content_formats_contain_gtype(gdk_drop_get_formats(drop), GDK_TYPE_FILE_LIST);
}

static void
close_cb(gpointer window)
{
  gtk_window_close(window);
}

static gboolean
app_window_close_request(GtkWindow *window)
{
  AppWindow *self = APP_WINDOW(window);

  if (app_runner_is_working(self->runner)) {
    app_actions_when_settled(self->actions, close_cb, g_object_ref(self), g_object_unref);
    return TRUE;
  }
  app_state_save_size(window);
  if (self->project != NULL) {
    g_auto(GStrv) files = app_window_dup_open_files(self);

    app_state_save_tabs(seq_project_get_root(self->project), files);
  }
  return GTK_WINDOW_CLASS(app_window_parent_class)->close_request(window);
}

static void
app_window_show(GtkWidget *widget)
{
  AppWindow *self = APP_WINDOW(widget);

  if (self->project == NULL)
    adw_bin_set_child(self->body, app_start_page_new(self));
  GTK_WIDGET_CLASS(app_window_parent_class)->show(widget);
}

static void
app_window_dispose(GObject *object)
{
  AppWindow *self = APP_WINDOW(object);

  if (self->watcher != NULL)
    g_signal_handlers_disconnect_by_data(self->watcher, self);
  if (self->tabs != NULL)
    g_signal_handlers_disconnect_by_data(self->tabs, self);
  self->page = NULL;
  self->tabs = NULL;
  self->explorer = NULL;
  g_clear_weak_pointer(&self->toast);
  g_clear_pointer(&self->runner, app_runner_free);
  g_clear_pointer(&self->actions, app_actions_free);
  G_OBJECT_CLASS(app_window_parent_class)->dispose(object);
}

static void
app_window_finalize(GObject *object)
{
  AppWindow *self = APP_WINDOW(object);

  g_clear_pointer(&self->entries, g_hash_table_unref);
  app_undo_clear(&self->undo);
  g_clear_object(&self->watcher);
  g_clear_object(&self->index);
  g_clear_object(&self->project);
  G_OBJECT_CLASS(app_window_parent_class)->finalize(object);
}

static void
app_window_class_init(AppWindowClass *klass)
{
  static const char *const signals[] = { "index-changed", "selection-changed", "statuses-changed",
                                         "change-applied" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = app_window_dispose;
  G_OBJECT_CLASS(klass)->finalize = app_window_finalize;
  GTK_WINDOW_CLASS(klass)->close_request = app_window_close_request;
  widget_class->show = app_window_show;
  for (guint i = 0; i < G_N_ELEMENTS(signals); i++)
    g_signal_new(signals[i], APP_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  g_type_ensure(APP_TYPE_PROGRESS);
  gtk_widget_class_set_template_from_resource(widget_class, "/org/seqedit/SeqEdit/window.ui");
  gtk_widget_class_bind_template_child(widget_class, AppWindow, title);
  gtk_widget_class_bind_template_child(widget_class, AppWindow, body);
  gtk_widget_class_bind_template_child(widget_class, AppWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, AppWindow, start_controls);
  gtk_widget_class_bind_template_child(widget_class, AppWindow, end_controls);
  gtk_widget_class_bind_template_child(widget_class, AppWindow, explorer_toggle);
  gtk_widget_class_bind_template_child(widget_class, AppWindow, inspector_toggle);
  gtk_widget_class_bind_template_child(widget_class, AppWindow, search_toggle);
  gtk_widget_class_bind_template_child(widget_class, AppWindow, undo_button);
  gtk_widget_class_bind_template_child(widget_class, AppWindow, redo_button);
  gtk_widget_class_bind_template_child(widget_class, AppWindow, new_button);
  gtk_widget_class_bind_template_child(widget_class, AppWindow, menu_button);
  gtk_widget_class_bind_template_child(widget_class, AppWindow, notice);
  gtk_widget_class_bind_template_callback(widget_class, app_window_place_notice);
  gtk_widget_class_bind_template_child(widget_class, AppWindow, progress);
}

static GMenuModel *
create_main_menu(GtkWidget *button)
{
  return app_actions_create_menu(APP_IN_MAIN_MENU);
}

static GMenuModel *
create_new_menu(GtkWidget *button)
{
  return app_actions_create_menu(APP_IN_NEW_MENU);
}

/* Without a sizer GTK searches for the least width that suits the window's height, and wraps a notice anew at
 * each try. */
static void
put_content_in_sizer(AdwApplicationWindow *window)
{
  g_autoptr(GtkWidget) content = g_object_ref(adw_application_window_get_content(window));

  adw_application_window_set_content(window, NULL);
  adw_application_window_set_content(window, app_sizer_new(content, APP_PAGE_WIDTH));
}

static void
app_window_init(AppWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  self->actions = app_actions_new(self);
  self->runner = app_runner_new(self);
  app_actions_refresh(self->actions);
  gtk_widget_init_template(GTK_WIDGET(self));
  put_content_in_sizer(ADW_APPLICATION_WINDOW(self));
  app_menu_button_set_menu(self->menu_button, _("Main Menu"), create_main_menu);
  app_menu_button_set_menu(self->new_button, _("New"), create_new_menu);
  app_keys_install(self);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(drop_cb), self);
  g_signal_connect(target, "accept", G_CALLBACK(accept_cb), NULL);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
  app_state_restore_size(GTK_WINDOW(self));
}

AppWindow *
app_window_new(GtkApplication *application)
{
  return g_object_new(APP_TYPE_WINDOW, "application", application, NULL);
}
