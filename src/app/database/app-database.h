/* What the files of this feature share. */
#pragma once

#include "app/database/app-database-ui.h"
#include "app/database/app-grid.h"

/* What the window knows of seqedit.conf and the global folder; it is read again after every change. */
typedef struct {
  GStrv connections;
  GStrv contexts;
  char *protected_context;
  GPtrArray *global; /* SeqSequence */
} AppSetup;

const AppSetup *app_setup_get(AppWindow *window);
void app_setup_start(AppWindow *window);
void app_setup_read(AppWindow *window);

gboolean app_may_connect(AppWindow *window, SeqSequence *sequence);
/* Asks for the trust and the passwords that are needed. `progressed` is called once all is trusted, and after
 * each new connection, as long as there is an `owner`. */
void app_connect_sequences(AppWindow *window, GPtrArray *sequences, GtkWidget *owner,
                           void (*progressed)(GtkWidget *owner));

/* `old` is NULL for a new one. With `broken_name` instead, it replaces one that cannot be read. */
void app_connection_dialog_open(AppWindow *window, SeqConnection *old, const char *broken_name);
/* A suffix button for an entry row, which adds a connection and enters its name there. */
GtkWidget *app_connection_button_new(GtkEditable *target);
/* `name` is NULL for a new one. */
void app_context_dialog_open(AppWindow *window, const char *name);
void app_context_switcher_update(AppWindow *window);

#define APP_CONNECTION_ENTRY "connection:"
#define APP_VALUES_ENTRY "values"
#define APP_GLOBAL_ENTRY "global"

GtkWidget *app_manage_page_new(AppWindow *window, const char *id);
GtkWidget *app_values_page_new(AppWindow *window, const char *id);
GtkWidget *app_global_page_new(AppWindow *window, const char *id);

/* The dialogs of the page that manages a connection's sequences. */
void app_native_create(GtkWidget *parent, SeqConnection *connection, const char *schema);
void app_native_reset(GtkWidget *parent, SeqConnection *connection, const SeqNativeSequence *native);
void app_native_drop(GtkWidget *parent, SeqConnection *connection, const SeqNativeSequence *native);
void app_native_make_default(GtkWidget *parent, SeqConnection *connection, const SeqNativeSequence *native);
void app_native_define(GtkWidget *parent, SeqConnection *connection, const SeqNativeSequence *native);
void app_native_catch_up(GtkWidget *parent, SeqConnection *connection, const char *schema);

void app_convert_dialog_open(AppWindow *window);
void app_key_column_dialog_open(AppWindow *window);

/* The settings that say where a kind keeps its position; ends with an empty row. */
typedef struct {
  const char *key;
  const char *title; /* N_() */
  gboolean has_picker;
  AppNameKind picker;
} AppPlaceField;

extern const AppPlaceField app_place_fields[];
void app_place_row_add_buttons(AdwEntryRow *row, const AppPlaceField *field, AppNameSourceFunc source,
                               gpointer data);
extern const AppFormType app_database_forms[];

/* For an AppNameSourceFunc: what the logical names mean for a file of the project at `root`. */
SeqConnection *app_find_place(AppWindow *window, const char *root, const char *connection, const char *schema,
                              char **out_schema, GError **error);

/* Tells a missing right and a database without such a list from other failures. */
void app_show_listing_failure(AppGrid *grid, const GError *error, GtkWidget *button);

GtkWidget *app_database_section_new(AppWindow *window);
gboolean app_database_section_update(GtkWidget *section, AppWindow *window, AppItem *item);
