#include "app/app-feature.h"

const AppFeature app_kettle_feature = { 0 };
