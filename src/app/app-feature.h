/* How a feature plugs into the window. This is the one header that a feature includes.
 *
 * A feature is a folder, src/app/NAME, with a meson.build that adds to `app_sources` and `app_deps`, and one
 * AppFeature that app-features.c lists. Every member is optional:
 *
 *   static SeqChange *
 *   plan_tidy(const AppRequest *request, GCancellable *cancellable, GError **error)
 *   {
 *     return seq_project_plan_tidy(request->project, request->sequences, cancellable, error);
 *   }
 *
 *   static void
 *   tidy(AppWindow *window)
 *   {
 *     app_window_run_change(window, plan_tidy, app_request_new(window));
 *   }
 *
 *   static const AppAction actions[] = {
 *     { "tidy", N_("_Tidy"), N_("Tidy the definition"), "<Control>t", APP_IN_ROW_MENU,
 *       app_window_has_selection, tidy },
 *     { NULL },
 *   };
 *
 *   const AppFeature app_tidy_feature = { .actions = actions };
 *
 * Tables end with an empty row, and their strings are marked with N_(). Hooks run in the main loop and must
 * not block: see app-task.h. Start-up time counts, so build widgets when they are first shown. Templates and
 * styles go in ui/NAME, compiled by gnome.compile_resources() under /org/seqedit/SeqEdit/NAME. Keep a
 * feature's state with g_object_set_data_full() on the window, and follow the window's signals. */
#pragma once

#include "app/edit/app-form.h"
#include "app/frame/app-item.h"
#include "app/frame/app-review.h"
#include "app/frame/app-runner.h"
#include "app/frame/app-tab.h"
#include "app/frame/app-window.h"
#include "app/widgets/app-dialog.h"
#include "app/widgets/app-prompts.h"
#include "app/widgets/app-section.h"
#include "app/widgets/app-source.h"
#include "app/widgets/app-task.h"

#include <glib/gi18n.h>

typedef enum {
  APP_IN_MAIN_MENU = 1 << 0,
  APP_IN_NEW_MENU = 1 << 1,
  APP_IN_ROW_MENU = 1 << 2,   /* also the button bar's More menu, so that no right click is needed */
  APP_IN_GROUP_MENU = 1 << 3, /* on the outline's Sequences group */
  APP_IN_FILE_MENU = 1 << 4,  /* in the explorer: see app_window_get_explorer_path() */
  APP_IN_BUTTON_BAR = 1 << 5, /* buttons that do not fit are left out, so list it in the row menu too */
  APP_IN_TABLE_BAR = 1 << 6,  /* in the view menu of the table of all sequences */
  APP_IN_INSPECTOR = 1 << 7,  /* under the next value; hidden while disabled */
  APP_IN_BATCH = 1 << 8,      /* in the inspector of several rows; hidden while disabled */
  APP_IN_START_PAGE = 1 << 9,

  APP_HIDE_IF_DISABLED = 1 << 10,
  APP_WITHOUT_PROJECT = 1 << 11, /* works before a project is open */
  APP_BEGINS_SECTION = 1 << 12,  /* menus draw a line above it */
  APP_SELDOM_USED = 1 << 13,     /* in the row menu, under More */
} AppActionFlags;

/* The window action "win.NAME". One that is fired while a change is being applied waits its turn. */
typedef struct {
  const char *name;
  const char *label; /* with a mnemonic, and "…" if it asks for more */
  const char *tooltip;
  const char *keys; /* for gtk_shortcut_trigger_parse_string(); the shortcuts window lists them */
  AppActionFlags flags;
  /* Asked again when the selection, tab, index or a status changes. NULL is always. */
  gboolean (*is_enabled)(AppWindow *window);
  void (*activate)(AppWindow *window);
} AppAction;

/* A part of the inspector, below the definition, while one sequence is selected. */
typedef struct {
  int order; /* uses and sharers are about 100, history about 200 */
  GtkWidget *(*create)(AppWindow *window);
  /* Called when the selection, its status, the index or the marks change. FALSE hides the section. */
  gboolean (*update)(GtkWidget *section, AppWindow *window, AppItem *item);
} AppInspectorSection;

/* A column in the table of all sequences. */
typedef struct {
  const char *title;
  gboolean numeric;
  char *(*dup_text)(AppWindow *window, SeqSequence *sequence); /* may be NULL; keep it cheap */
} AppColumn;

/* A way to group that table. */
typedef struct {
  const char *label; /* "Group by State File" */
  char *(*dup_heading)(AppWindow *window, AppItem *item);
} AppGrouping;

/* A problem to show on a row or a file. The strings are borrowed, and are copied at once. */
typedef struct {
  SeqStanding standing; /* SEQ_STANDING_WARNING or SEQ_STANDING_ERROR */
  const char *summary;  /* a few words */
  const char *message;
} AppMark;

typedef struct {
  const AppAction *actions;
  const AppInspectorSection *sections;
  const AppColumn *columns;
  const AppGrouping *groupings;
  const AppFormType *forms;
  const char *style; /* resource path of a style sheet */

  /* The window has its project, which it keeps for life. Add entries and header widgets, and connect to
   * signals. There is no index yet. */
  void (*open_project)(AppWindow *window);
  /* A job's tab was made; its document may not be loaded yet. */
  void (*open_tab)(AppWindow *window, AppTab *tab);

  /* Appends AppItems from app_item_new_note() to the table of all sequences. After these three change their
   * answers, call app_window_refresh_marks(). */
  void (*add_rows)(AppWindow *window, GPtrArray *items);
  gboolean (*mark_sequence)(AppWindow *window, SeqSequence *sequence, AppMark *out_mark);
  gboolean (*mark_file)(AppWindow *window, const char *path, AppMark *out_mark);

  /* Whether the user has asked for the database of a sequence that stands as "not connected". */
  gboolean (*may_connect)(AppWindow *window, SeqSequence *sequence);
} AppFeature;

extern const AppFeature app_open_feature;
extern const AppFeature app_frame_feature;
extern const AppFeature app_edit_feature;
extern const AppFeature app_positions_feature;
extern const AppFeature app_uses_feature;
extern const AppFeature app_canvas_feature;
extern const AppFeature app_database_feature;
extern const AppFeature app_kettle_feature;
extern const AppFeature app_rows_feature;

/* Ends with NULL. Menus list the features in this order. */
extern const AppFeature *const app_features[];
