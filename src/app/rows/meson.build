app_sources += files('app-rows.c')
