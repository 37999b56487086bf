app_sources += files('app-uses.c')
