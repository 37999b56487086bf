/* The sequences of a file or of the project, under a bar of buttons. It keeps the selection, the focus and
 * the scroll position while what it lists is read again. Emits "selection-changed". */
#pragma once

#include "app/app-feature.h"
#include "app/widgets/app-button-bar.h"

#define APP_TYPE_LIST (app_list_get_type())
G_DECLARE_FINAL_TYPE(AppList, app_list, APP, LIST, GtkBox)

/* `create_empty` makes what is shown while there is no sequence. */
AppList *app_list_new(AppWindow *window, gboolean is_table, GtkWidget *(*create_empty)(AppWindow *window));
AppButtonBar *app_list_get_bar(AppList *self);
GMenuModel *app_list_create_sort_menu(AppList *self);

/* `notes` (nullable) are further AppItems. */
void app_list_set_sequences(AppList *self, GPtrArray *sequences, GPtrArray *notes);
/* NULL lists the rows without headings. */
void app_list_set_grouping(AppList *self, const AppGrouping *grouping);
void app_list_set_search(AppList *self, const char *text);
/* After statuses or marks changed. */
void app_list_refresh(AppList *self);

/* These are AppItems, without headings. */
GPtrArray *app_list_get_items(AppList *self);
GPtrArray *app_list_dup_shown(AppList *self);
GPtrArray *app_list_dup_selected(AppList *self);
void app_list_select(AppList *self, GPtrArray *items);
void app_list_select_all(AppList *self);
gboolean app_list_focus(AppList *self);
