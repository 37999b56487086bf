/* What the files of the window share. */
#pragma once

#include "app/app-feature.h"
#include "app/frame/app-actions.h"
#include "app/frame/app-explorer.h"
#include "app/frame/app-inspector.h"
#include "app/frame/app-undo.h"
#include "app/widgets/app-progress.h"

#define APP_EXPLORER_WIDTH 210
#define APP_INSPECTOR_WIDTH 280
#define APP_PAGE_WIDTH 500 /* with less, a side pane folds away */

typedef struct _AppRunner AppRunner;

struct _AppWindow {
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  AdwBin *body;
  AdwToastOverlay *toasts;
  GtkWidget *start_controls;
  GtkWidget *end_controls;
  GtkWidget *explorer_toggle;
  GtkWidget *inspector_toggle;
  GtkWidget *search_toggle;
  GtkWidget *undo_button;
  GtkWidget *redo_button;
  GtkMenuButton *new_button;
  GtkMenuButton *menu_button;
  AdwBin *notice;
  AppProgress *progress;

  /* These exist once there is a project. */
  AdwFlap *explorer_flap;
  AdwFlap *inspector_flap;
  AppExplorer *explorer;
  AppInspector *inspector;
  GtkSearchBar *search_bar;
  AdwTabView *tabs;

  SeqProject *project;
  SeqWatcher *watcher;
  SeqIndex *index;
  AppActions *actions;
  AppRunner *runner;
  AppUndo undo;
  GHashTable *entries; /* by id */
  AppPage *page;       /* in front */
  gboolean page_wants_focus;
  struct {
    gboolean running;
    gboolean connect;
    gboolean again;
  } statuses;
  AdwToast *toast; /* weak */
};

/* app-window.c */
AppWindow *app_window_new(GtkApplication *application);
void app_window_set_index(AppWindow *self, SeqIndex *index);
void app_window_set_project(AppWindow *self, SeqProject *project);

/* app-window-messages.c */
/* A toast that says what was done, and to which files. */
void app_window_show_outcome(AppWindow *self, AppDirection direction);
/* A bar that stays until it is dismissed or replaced; NULL takes it away. */
void app_window_set_notice(AppWindow *self, GStrv texts);
gboolean app_window_place_notice(GtkWidget *overlay, GtkWidget *notice, GdkRectangle *out_place);

/* app-window-layout.c */
void app_window_build_panes(AppWindow *self);
void app_window_begin_search(AppWindow *self);
void app_window_apply_search(AppWindow *self);

/* app-window-pages.c */
void app_window_init_pages(AppWindow *self);
AppPage *app_window_get_page(AppWindow *self);
void app_window_show_page(AppWindow *self, AppPage *page);
/* Adds a tab behind the others, which is read when it comes to the front. */
AppTab *app_window_add_file(AppWindow *self, const char *path);
GStrv app_window_dup_open_files(AppWindow *self);
void app_window_close_tab(AppWindow *self);
const char *app_file_get_icon(const char *path);

/* app-runner.c */
AppRunner *app_runner_new(AppWindow *window);
void app_runner_free(AppRunner *self);
/* Whether a change is being planned or applied. */
gboolean app_runner_is_working(AppRunner *self);
void app_runner_cancel(AppRunner *self);
void app_window_undo(AppWindow *self);
void app_window_redo(AppWindow *self);

/* app-start-page.c */
GtkWidget *app_start_page_new(AppWindow *window);
