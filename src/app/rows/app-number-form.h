/* The settings of "Number a File". It emits "changed". */
#pragma once

#include "app/app-feature.h"

#define APP_TYPE_NUMBER_FORM (app_number_form_get_type())
G_DECLARE_FINAL_TYPE(AppNumberForm, app_number_form, APP, NUMBER_FORM, GtkBox)

/* Offers a counter and the window's sequences. `chosen` is nullable. */
AppNumberForm *app_number_form_new(AppWindow *window, SeqSequence *chosen);

/* NULL for the counter. */
SeqSequence *app_number_form_get_sequence(AppNumberForm *self);
SeqNumbering *app_number_form_make_numbering(AppNumberForm *self, GError **error);

/* The file's columns, for the pickers. */
void app_number_form_set_columns(AppNumberForm *self, GStrv columns);
