/* The window's actions, from the features' tables, and the menus, buttons and keys that lead to them. */
#pragma once

#include "app/app-feature.h"
#include "app/widgets/app-button-bar.h"

typedef struct _AppActions AppActions;

AppActions *app_actions_new(AppWindow *window);
void app_actions_free(AppActions *self);
AppActions *app_window_get_actions(AppWindow *self);
void app_actions_refresh(AppActions *self);

/* An action that is fired while the window is held waits. If the user meanwhile moves to other rows, it still
 * acts on those that it was fired on. */
void app_actions_note_move(AppActions *self);
/* Calls back once the window is no longer held, before the actions that wait. */
void app_actions_when_settled(AppActions *self, void (*callback)(gpointer data), gpointer data,
                              GDestroyNotify free_data);

/* Every AppAction, in the order of the features. */
GPtrArray *app_actions_get_all(void);
/* Its label without the mnemonic. */
char *app_action_dup_title(const AppAction *action);

/* app-menus.c */
GMenuModel *app_actions_create_menu(AppActionFlags place);
GtkWidget *app_actions_create_button(const AppAction *action);
void app_actions_fill_bar(AppButtonBar *bar);
/* The buttons of a place, wrapping; each is hidden while it is disabled. */
GtkWidget *app_actions_create_buttons(AppActionFlags place);
/* Large buttons for an empty page, by the actions' names; the first is suggested. */
GtkWidget *app_actions_create_offer(const char *const *names);
/* The menu is made when it is first opened. */
GtkWidget *app_menu_button_new(const char *icon, const char *label, GMenuModel *(*create)(GtkWidget *button));
void app_menu_button_set_menu(GtkMenuButton *button, const char *label,
                              GMenuModel *(*create)(GtkWidget *button));

/* app-keys.c */
void app_keys_install(AppWindow *window);
void app_keys_show_help(AppWindow *window);
