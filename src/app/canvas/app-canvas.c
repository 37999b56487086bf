#include "app/app-feature.h"

const AppFeature app_canvas_feature = { 0 };
