app_sources += files('app-canvas.c')
