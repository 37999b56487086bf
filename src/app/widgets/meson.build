app_sources += files(
  'app-button-bar.c',
  'app-dialog.c',
  'app-entry-row.c',
  'app-progress.c',
  'app-prompts.c',
  'app-rows.c',
  'app-section.c',
  'app-sizer.c',
  'app-source.c',
  'app-task.c',
  'app-value.c',
)
