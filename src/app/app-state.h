/* What the editor remembers between runs, in $XDG_STATE_HOME/seqedit/window.ini. Nothing depends on it. */
#pragma once

#include <gtk/gtk.h>

void app_state_restore_size(GtkWindow *window);
void app_state_save_size(GtkWindow *window);

/* Paths, the latest first. */
GStrv app_state_dup_recent(void);
void app_state_add_recent(const char *path);
void app_state_forget_recent(const char *path);

GStrv app_state_dup_tabs(const char *root);
void app_state_save_tabs(const char *root, GStrv files);

/* Changes are written a little later; this writes them now. */
void app_state_flush(void);

/* The folder that holds a path, for showing, with "~" for the home folder. */
char *app_dup_folder_label(const char *path);
