# Tests are found by name: test-*.c (GLib) and test_*.py (pytest). A folder that needs further programs
# builds them in its own meson.build. After adding a file, reconfigure.

test_env = uninstalled_env + {
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc', # so that the sanitizers see GLib's small blocks
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/leaks.supp',
  'SEQ_BUILD_DIR': meson.project_build_root(),
  'SEQ_SANITIZE': get_option('b_sanitize'),
  'SEQ_SOURCE_DIR': meson.project_source_root(),
  'PYTHONDONTWRITEBYTECODE': '1',
}

test_dep = declare_dependency(
  dependencies: seqfile_internal_dep,
  include_directories: include_directories('.'),
  link_with: static_library('test-support', 'support/test-support.c', dependencies: seqfile_internal_dep),
)

test_files = run_command('find', '.', '-mindepth', '2', '-type', 'f', '-printf', '%P\\n', check: true)
foreach file : test_files.stdout().split()
  name = fs.name(file)
  suite = file.split('/')[0]
  if suite == 'support' or (suite == 'gui' and not get_option('editor'))
    continue
  elif name == 'meson.build'
    subdir(fs.parent(file))
  elif name.startswith('test-') and name.endswith('.c')
    test(fs.stem(file), executable(fs.stem(file), file, dependencies: test_dep),
      env: test_env, protocol: 'tap', suite: suite, timeout: 300)
  elif name.startswith('test_') and name.endswith('.py')
    test(fs.stem(file), find_program('/usr/bin/python3'),
      args: ['-m', 'pytest', '--tap', '-p', 'no:cacheprovider', files(file)],
      env: test_env, protocol: 'tap', suite: suite, timeout: 600)
  endif
endforeach
