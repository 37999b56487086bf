app_sources += files('app-database.c')
