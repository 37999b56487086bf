ctl_sources = files(
  'ctl-apply.c',
  'ctl-call.c',
  'ctl-commands.c',
  'ctl-complete.c',
  'ctl-edit.c',
  'ctl-help.c',
  'ctl-list.c',
  'ctl-main.c',
  'ctl-manual.c',
  'ctl-output.c',
  'ctl-paths.c',
  'ctl-share.c',
)
foreach family : ['check', 'database', 'design', 'kettle', 'number', 'position']
  subdir(family)
endforeach

seqctl = executable('seqctl', ctl_sources,
  c_pch: '../pch/pch-gio.h',
  dependencies: [seqfile_dep, gio_unix_dep, json_dep],
  install: true,
  install_rpath: program_rpath,
)

custom_target(
  output: 'seqctl.1',
  command: [seqctl, 'help', '--man'],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)
install_data('completion/seqctl.bash', rename: 'seqctl',
  install_dir: get_option('datadir') / 'bash-completion/completions')
install_data('completion/_seqctl', install_dir: get_option('datadir') / 'zsh/site-functions')
