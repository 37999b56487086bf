#include "app/rows/app-number-dialog.h"

static void
number_file(AppWindow *window)
{
  app_number_dialog_show(window, NULL);
}

static void
number_file_with_selected(AppWindow *window)
{
  app_number_dialog_show(window, app_window_get_selected(window));
}

static const AppAction actions[] = {
  { "number-file", N_("N_umber a File…"), N_("Add a column of numbers to a CSV file"), NULL,
    APP_IN_MAIN_MENU | APP_IN_START_PAGE | APP_WITHOUT_PROJECT, NULL, number_file },
  { "number-file-with", N_("N_umber a File…"), N_("Add a column from this sequence to a CSV file"), NULL,
    APP_IN_ROW_MENU | APP_SELDOM_USED, app_window_has_one_selected, number_file_with_selected },
  { NULL },
};

const AppFeature app_rows_feature = { .actions = actions };
