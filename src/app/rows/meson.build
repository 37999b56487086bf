app_sources += files('app-number-dialog.c', 'app-number-form.c', 'app-number-table.c', 'app-rows.c')
