/* The window's part for the steps of Pentaho and Hop. */
#pragma once

#include "app/database/app-database-ui.h"

void app_step_form_build(AppForm *form);

/* Gives the form's connection row its buttons: choose, edit and new. */
void app_step_connection_add_buttons(AppForm *form, AdwEntryRow *row);

/* Gives the row of the schema, or of the sequence, a button that lists those of the connection. */
void app_step_add_picker(AppForm *form, AdwEntryRow *row, AppNameKind kind);
