if get_option('editor')
  foreach probe : ['canvas-probe', 'stall-probe', 'window-probe']
    shared_module(probe, probe + '.c', dependencies: dependency('gtk4', include_type: 'system'))
  endforeach
endif
