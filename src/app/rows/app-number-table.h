/* The first rows of a numbered file. */
#pragma once

#include "app/app-feature.h"

#define APP_TYPE_NUMBER_TABLE (app_number_table_get_type())
G_DECLARE_FINAL_TYPE(AppNumberTable, app_number_table, APP, NUMBER_TABLE, GtkBox)

/* NULL asks for a file. */
void app_number_table_show(AppNumberTable *self, const SeqNumberingPreview *preview);
