/* What other features use to work with a database. */
#pragma once

#include "app/app-feature.h"

/* Reaches the database off the main loop, asking for trust and a password where those are needed. `ready` is
 * not called if that fails, the user cancels, or `parent` is gone. */
void app_connection_ensure(GtkWidget *parent, SeqConnection *connection,
                           void (*ready)(SeqConnection *connection, gpointer data), gpointer data);

typedef enum {
  APP_NAME_SCHEMA,
  APP_NAME_SEQUENCE,
  APP_NAME_TABLE,
  APP_NAME_COLUMN,
  APP_NAME_CONNECTION, /* needs no source */
} AppNameKind;

/* Where to look: a new reference to the connection and, if they are known, a schema and a table. */
typedef SeqConnection *(*AppNameSourceFunc)(gpointer data, char **out_schema, char **out_table,
                                            GError **error);

/* A suffix button for an entry row, which lets the user choose the name for `target`. */
GtkWidget *app_name_picker_new(AppNameKind kind, GtkEditable *target, AppNameSourceFunc source,
                               gpointer data);

/* As app_form_add_preview(), with a button that asks the database of the draft. */
void app_form_add_live_value(AppForm *form);
