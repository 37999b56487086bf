test('test-scene',
  executable('test-scene', 'scene-tests.c', '../support/test-support.c',
    dependencies: draw_dep, include_directories: '..'),
  env: test_env, protocol: 'tap', suite: 'draw', timeout: 300)
