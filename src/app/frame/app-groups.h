/* Puts a list's rows under headings, which remember being collapsed. */
#pragma once

#include "app/app-feature.h"

typedef struct _AppGroups AppGroups;

AppGroups *app_groups_new(AppWindow *window, const AppGrouping *grouping);
void app_groups_free(AppGroups *self);
/* The headings, in the order of their first items, each followed by its items unless it is collapsed. */
GPtrArray *app_groups_arrange(AppGroups *self, GPtrArray *items);
