ctl_sources = files(
  'ctl-apply.c',
  'ctl-call.c',
  'ctl-commands.c',
  'ctl-edit.c',
  'ctl-help.c',
  'ctl-list.c',
  'ctl-main.c',
  'ctl-output.c',
  'ctl-paths.c',
  'ctl-share.c',
)
foreach family : ['check', 'database', 'design', 'kettle', 'number', 'position']
  subdir(family)
endforeach

seqctl = executable('seqctl', ctl_sources,
  dependencies: [seqfile_dep, gio_unix_dep, json_dep],
  install: true,
  install_rpath: program_rpath,
)
