/* A modal dialog: Cancel, a title and one action above scrolling content. Escape cancels; Enter and the
 * action's button emit "confirm", whose handler usually gives the dialog to an AppRequest. While the input
 * is not ready, Enter emits "refused". "failed" tells that its change could not be made. */
#pragma once

#include <adwaita.h>

#define APP_TYPE_DIALOG (app_dialog_get_type())
G_DECLARE_DERIVABLE_TYPE(AppDialog, app_dialog, APP, DIALOG, AdwWindow)

struct _AppDialogClass {
  AdwWindowClass parent_class;
};

/* `parent` is any widget of a window. With no `verb` (such as "_Create") it only has a close button. Show it
 * with gtk_window_present(). Subclasses call app_dialog_setup(). */
AppDialog *app_dialog_new(gpointer parent, const char *title, const char *verb);
void app_dialog_setup(AppDialog *self, gpointer parent, const char *title, const char *verb);
/* Shows it with the keyboard on `focus`; with NULL, on the action, or on Cancel if the action destroys. */
void app_dialog_present(AppDialog *self, GtkWidget *focus);
void app_dialog_set_width(AppDialog *self, int width);

/* Appends to the content, which is as high as it needs and the parent allows. */
void app_dialog_add(AppDialog *self, GtkWidget *widget);
AdwPreferencesGroup *app_dialog_add_group(AppDialog *self, const char *title);
void app_dialog_clear(AppDialog *self);
/* In place of that content, a widget that scrolls by itself; the size is a wish. */
void app_dialog_set_body(AppDialog *self, GtkWidget *body, int width, int height);

/* Whether the input can be confirmed. After app_dialog_set_checking(), Enter waits for this answer. */
void app_dialog_set_ready(AppDialog *self, gboolean ready);
void app_dialog_set_checking(AppDialog *self);
/* A red button, which Enter does not press. */
void app_dialog_set_destructive(AppDialog *self, gboolean destructive);
void app_dialog_set_busy(AppDialog *self, gboolean busy);
/* Lets it be confirmed only once the name of `context` (nullable) is typed. Returns the row for that, or NULL. */
GtkWidget *app_dialog_set_protection(AppDialog *self, const char *context);
/* TRUE also for a NULL `context`. */
gboolean app_dialog_has_typed_context(AppDialog *self, const char *context);
/* A bar under the header; NULL hides it. */
void app_dialog_set_error(AppDialog *self, const char *message);
void app_dialog_confirm(AppDialog *self);

/* An entry row for a group, with a line below it for what is wrong or worth knowing. */
AdwEntryRow *app_entry_row_new(const char *title, const char *text);
void app_entry_row_set_message(AdwEntryRow *row, const char *error, const char *hint);
/* Adds a flat icon button, to connect "clicked" to. */
GtkWidget *app_entry_row_add_button(AdwEntryRow *row, const char *icon, const char *label);
