/* Messages, file choosers and About: the dialogs that newer toolkits replace. `parent` is any widget of a
 * window. */
#pragma once

#include <adwaita.h>

/* Plain text. A cancellation shows nothing. */
void app_show_error(gpointer parent, const char *heading, const GError *error);
void app_show_message(gpointer parent, const char *heading, const char *body);
void app_show_about(gpointer parent);

typedef enum {
  APP_CHOOSE_FILE,
  APP_CHOOSE_NEW_FILE,
  APP_CHOOSE_FOLDER,
} AppChooseMode;

typedef struct {
  AppChooseMode mode;
  const char *title;
  const char *verb;              /* optional, as are those below */
  const char *folder;            /* where it starts */
  const char *name;              /* suggested for a new file */
  const char *filter;            /* such as "Snapshots"; All Files is offered too */
  const char *const *extensions; /* of that filter, with their dots */
  gboolean multiple;             /* `chosen` is called for each */
} AppChoice;

/* `chosen` is not called if the user cancels or `parent` is gone. */
void app_choose(gpointer parent, const AppChoice *choice, void (*chosen)(gpointer parent, const char *path));
