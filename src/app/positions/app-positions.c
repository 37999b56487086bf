#include "app/app-feature.h"

const AppFeature app_positions_feature = { 0 };
