/* A dialog of a few fields that shows, as the user types, the steps of the change that it will apply. */
#pragma once

#include "app/app-feature.h"

#define APP_TYPE_PLAN_DIALOG (app_plan_dialog_get_type())
G_DECLARE_FINAL_TYPE(AppPlanDialog, app_plan_dialog, APP, PLAN_DIALOG, AppDialog)

/* `plan` gets the window's selection, the fields, and `subject` (a nullable object) as the request's data. */
AppPlanDialog *app_plan_dialog_new(gpointer parent, const char *title, const char *verb, AppPlanFunc plan,
                                   gpointer subject);

/* Nothing is planned while a field that is `needed`, and visible, is empty. A hidden field is left out. */
AdwEntryRow *app_plan_dialog_add_entry(AppPlanDialog *self, const char *key, const char *title,
                                       const char *text, gboolean needed);
void app_plan_dialog_add_row(AppPlanDialog *self, GtkWidget *row);
void app_plan_dialog_show_field(AppPlanDialog *self, const char *key, gboolean visible);

/* A key needs no row. */
void app_plan_dialog_set(AppPlanDialog *self, const char *key, const char *value);
const char *app_plan_dialog_get(AppPlanDialog *self, const char *key);

/* Afterwards the toast tells the change's step, in place of the file that was written. */
void app_plan_dialog_tell_step(AppPlanDialog *self);
void app_plan_dialog_present(AppPlanDialog *self);

GtkWidget *app_switch_row_new(const char *title, const char *subtitle, GtkSwitch **out_switch);
/* `labels` are translated, and end with NULL. */
AdwComboRow *app_combo_row_new(const char *title, const char *const *labels, guint selected);
