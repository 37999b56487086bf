src_include = include_directories('.')

configure_file(
  output: 'config.h',
  configuration: {
    'APP_ID': '"@0@"'.format(app_id),
    'PACKAGE_VERSION': '"@0@"'.format(meson.project_version()),
    'LOCALE_DIR': '"@0@"'.format(get_option('prefix') / get_option('localedir')),
    'PRIVATE_LIB_DIR': '"@0@"'.format(private_libdir),
  },
)

subdir('seqfile')
subdir('odbc')
subdir('draw')
subdir('cli')
if get_option('editor')
  subdir('app')
endif
