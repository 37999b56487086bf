app_sources += files(
  'app-clover-form.c',
  'app-edit-actions.c',
  'app-form-build.c',
  'app-form-open.c',
  'app-form-rows.c',
  'app-form.c',
  'app-link-dialog.c',
  'app-reset-dialog.c',
  'app-share-dialog.c',
  'app-show-line.c',
)
