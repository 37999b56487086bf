app_sources += files('app-positions.c')
