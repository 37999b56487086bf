/* The right pane: all about the selected sequence, or what can be done to several. */
#pragma once

#include "app/app-feature.h"

#define APP_TYPE_INSPECTOR (app_inspector_get_type())
G_DECLARE_FINAL_TYPE(AppInspector, app_inspector, APP, INSPECTOR, AdwBin)

AppInspector *app_inspector_new(AppWindow *window);
/* It catches up before the next frame, or when it is next shown. */
void app_inspector_refresh(AppInspector *self);

/* app-inspector-sections.c: those that every sequence has. */
extern const AppInspectorSection app_basic_sections[];
