/* The editor's window: one project, with its files and pages in tabs.
 *
 * Signals, all without arguments:
 *   "index-changed"      app_window_get_index() is new, or everything is being read again
 *   "selection-changed"  another tab is in front, other rows are selected, or they were read again
 *   "statuses-changed"   a listed sequence's status is new, such as its next value
 *   "change-applied"     a change, an undo or a redo was applied */
#pragma once

#include <adwaita.h>
#include <seqfile.h>

#define APP_TYPE_WINDOW (app_window_get_type())
G_DECLARE_FINAL_TYPE(AppWindow, app_window, APP, WINDOW, AdwApplicationWindow)

typedef struct _AppTab AppTab;

/* The window that a widget, or its dialog, belongs to. */
AppWindow *app_window_of(gpointer widget);

/* NULL on the start page; the watcher and the index are also NULL until the first scan. */
SeqProject *app_window_get_project(AppWindow *self);
SeqWatcher *app_window_get_watcher(AppWindow *self);
SeqIndex *app_window_get_index(AppWindow *self);
/* A path as it is shown: relative to the project when inside it, and valid UTF-8. */
char *app_window_dup_label(AppWindow *self, const char *path);

/* The file's tab that is in front, and its document if that is a job; else NULL. */
AppTab *app_window_get_tab(AppWindow *self);
SeqDocument *app_window_get_job(AppWindow *self);
/* The file or folder that is selected in the explorer, or NULL. */
const char *app_window_get_explorer_path(AppWindow *self);

/* The selected SeqSequences of the page in front; never NULL, and never modified, so a reference keeps it. */
GPtrArray *app_window_get_selection(AppWindow *self);
/* The one selected sequence; NULL if there are none or several. */
SeqSequence *app_window_get_selected(AppWindow *self);
/* Its status; NULL until that is read. */
const SeqStatus *app_window_get_selected_status(AppWindow *self);
gboolean app_window_has_selection(AppWindow *self);
gboolean app_window_has_one_selected(AppWindow *self);
gboolean app_window_selects_any(AppWindow *self, gboolean (*applies)(SeqSequence *sequence));
gboolean app_window_has_job(AppWindow *self);
/* The SeqSequences that the page in front lists, as filtered and sorted. */
GPtrArray *app_window_dup_listed(AppWindow *self);

/* Opens a file or folder in the window of its project, which may be a new one. */
void app_window_open(AppWindow *self, const char *path);
/* Opens a file in a tab of this window. `line` (or 0) selects the sequence that is defined there. */
void app_window_open_file(AppWindow *self, const char *path, guint line);
void app_window_open_sequence(AppWindow *self, SeqSequence *sequence);

/* An entry above the explorer's files, which opens a page in a tab. Setting an id again changes its title
 * and icon. The page is made when it is opened, and destroyed when its tab is closed. */
typedef GtkWidget *(*AppPageFunc)(AppWindow *window, const char *id);
void app_window_set_entry(AppWindow *self, const char *id, const char *title, const char *icon,
                          AppPageFunc create);
void app_window_set_entry_count(AppWindow *self, const char *id, guint count); /* 0 shows none */
void app_window_remove_entry(AppWindow *self, const char *id);
void app_window_open_entry(AppWindow *self, const char *id);
/* Lets such a page give the actions and the inspector a selection of SeqSequences. */
void app_window_set_page_selection(AppWindow *self, GtkWidget *page, GPtrArray *sequences);

/* Beside the project's name. Keep it narrow: the header must fit in 600 px. */
void app_window_add_header_widget(AppWindow *self, GtkWidget *widget);

/* Plain text. */
void app_window_show_toast(AppWindow *self, const char *text);
void app_window_copy_text(AppWindow *self, const char *text, const char *toast);

/* Reads everything again, such as after a new context. */
void app_window_reload(AppWindow *self);
/* Peeks again at what the page in front lists; with `connect`, at the databases that features allow too. */
void app_window_refresh_statuses(AppWindow *self, gboolean connect);
gboolean app_window_may_connect(AppWindow *self, SeqSequence *sequence);
/* Asks features again for marks, columns, rows and inspector sections. */
void app_window_refresh_marks(AppWindow *self);
/* Asks every action again whether it is enabled. */
void app_window_refresh_actions(AppWindow *self);

/* While the window is held, actions wait: hold it from a user's action until its dialog or result is there. */
typedef struct _AppHold AppHold;
AppHold *app_window_hold(AppWindow *self);
void app_hold_release(AppHold *hold);
/* When work takes long, shows `label` and Cancel, until the cancellable is cancelled: see app_task_run(). */
void app_window_show_progress(AppWindow *self, const char *label, GCancellable *cancellable);

/* For pages: the room that they have or will get, and a call for when their content is there. */
int app_window_get_page_width(AppWindow *self);
void app_window_offer_focus(AppWindow *self, GtkWidget *page);
