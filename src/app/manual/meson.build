manual_parent = get_option('datadir') / 'doc/seqedit'

custom_target('manual',
  output: 'html',
  depfile: 'html.d',
  command: [files('build-manual'), meson.project_source_root(), '@OUTPUT@', '@DEPFILE@'],
  install: true,
  install_dir: manual_parent,
)
uninstalled_env += {'SEQEDIT_MANUAL_DIR': meson.current_build_dir() / 'html'}
configure_file(
  output: 'app-manual-config.h',
  configuration: {'MANUAL_DIR': '"@0@"'.format(get_option('prefix') / manual_parent / 'html')},
)
