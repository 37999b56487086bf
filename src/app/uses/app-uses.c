#include "app/app-feature.h"

const AppFeature app_uses_feature = { 0 };
