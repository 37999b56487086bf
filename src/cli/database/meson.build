ctl_sources += files(
  'ctl-connections.c',
  'ctl-contexts.c',
  'ctl-convert.c',
  'ctl-database.c',
  'ctl-manage.c',
)
