#include "app/app-feature.h"

const AppFeature app_rows_feature = { 0 };
