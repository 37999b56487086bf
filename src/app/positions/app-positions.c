#include "app/positions/app-positions.h"

static gboolean
has_one_position(AppWindow *window)
{
  return app_window_has_one_selected(window) && app_window_selects_position(window);
}

#define UNDER_MORE (APP_IN_ROW_MENU | APP_SELDOM_USED)

/* clang-format off */
static const AppAction actions[] = {
  { "move-forward", N_("Move _Forward…"), N_("Skip ahead to a later next value"), "<Control>m",
    APP_IN_ROW_MENU | APP_IN_INSPECTOR | APP_IN_BATCH, app_window_selects_position, app_forward_show },
  { "undo-reset", N_("Undo Reset"), N_("Move forward to the position before the last reset"), NULL,
    UNDER_MORE, app_window_selects_position, app_history_undo_reset },
  { "draw", N_("_Draw Values…"), N_("Take the next values, and copy them"), NULL,
    UNDER_MORE, app_window_has_one_selected, app_draw_show },
  { "history", N_("_History"), N_("List every reset and other move"), "<Control>h",
    APP_IN_ROW_MENU, has_one_position, app_history_show },
  { "save-selected-positions", N_("Save Selected Positions…"), N_("Save these next values to a file"), NULL,
    UNDER_MORE | APP_IN_BATCH, app_window_selects_position, app_snapshots_save_selected },
  { "restore-selected-positions", N_("Restore Selected Positions…"), N_("Put these back to saved next values"),
    NULL, UNDER_MORE | APP_IN_BATCH, app_window_selects_position, app_snapshots_restore_selected },
  { "save-positions", N_("_Save Positions…"), N_("Save the project’s next values to a file"), NULL,
    APP_IN_MAIN_MENU | APP_BEGINS_SECTION, NULL, app_snapshots_save_all },
  { "restore-positions", N_("_Restore Positions…"), N_("Compare with saved next values, and put them back"),
    NULL, APP_IN_MAIN_MENU, NULL, app_snapshots_restore_all },
  { NULL },
};
/* clang-format on */

static const AppInspectorSection sections[] = {
  { 200, app_history_create_section, app_history_update_section },
  { 0 },
};

const AppFeature app_positions_feature = {
  .actions = actions,
  .sections = sections,
  .open_project = app_live_start,
};
