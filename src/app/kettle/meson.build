app_sources += files('app-kettle.c', 'app-step-connection.c', 'app-step-form.c', 'app-step-picker.c')
