shared_module('seqfile-odbc', 'odbc-keyring.c', 'odbc-link.c', 'odbc-module.c',
  dependencies: [
    gio_dep,
    dependency('libsecret-1', include_type: 'system'),
    dependency('odbc', include_type: 'system'),
    dependency('odbcinst', include_type: 'system'),
  ],
  gnu_symbol_visibility: 'hidden',
  include_directories: src_include,
  install: true,
  install_dir: private_libdir,
)
