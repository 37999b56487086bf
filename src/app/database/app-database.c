#include "app/app-feature.h"

const AppFeature app_database_feature = { 0 };
