if get_option('editor')
  shared_module('window-probe', 'window-probe.c', dependencies: dependency('gtk4', include_type: 'system'))
endif
