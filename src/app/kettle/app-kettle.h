/* The window's part for the steps of Pentaho and Hop. */
#pragma once

#include "app/app-feature.h"

void app_step_form_build(AppForm *form);

/* Gives the form's connection row its buttons: choose, edit and new. */
void app_step_connection_add_buttons(AppForm *form, AdwEntryRow *row);
