#include "app/app-feature.h"

const AppFeature *const app_features[] = {
  &app_open_feature,     &app_edit_feature,   &app_positions_feature, &app_uses_feature,  &app_canvas_feature,
  &app_database_feature, &app_kettle_feature, &app_rows_feature,      &app_frame_feature, NULL,
};
