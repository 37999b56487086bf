#pragma once

#include "app/app-feature.h"

void app_new_project(AppWindow *window);
void app_new_graph(AppWindow *window);
