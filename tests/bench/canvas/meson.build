if get_option('editor')
  shared_module('canvas-probe', 'canvas-probe.c', dependencies: dependency('gtk4', include_type: 'system'))
endif
