install_data('pre-commit', install_dir: get_option('datadir') / 'seqedit', install_mode: 'rwxr-xr-x')
install_subdir('../example', install_dir: get_option('datadir') / 'seqedit')
install_subdir('../../docs', install_dir: get_option('datadir') / 'doc/seqedit', strip_directory: true,
  exclude_directories: 'api')
if get_option('editor')
  install_man('seqedit.1')
endif
