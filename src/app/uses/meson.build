app_sources += files(
  'app-check-options.c',
  'app-problems-page.c',
  'app-problems.c',
  'app-use-dialogs.c',
  'app-use-sections.c',
  'app-uses.c',
)
