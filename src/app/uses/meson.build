app_sources += files(
  'app-problems-page.c',
  'app-problems.c',
  'app-use-dialogs.c',
  'app-use-sections.c',
  'app-use-source.c',
  'app-uses.c',
)
