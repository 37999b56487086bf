app_sources += files('app-kettle.c')
