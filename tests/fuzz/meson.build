# With -Dfuzzing=true and clang these are libFuzzer programs; otherwise each replays its seeds as a test.
fuzzing = get_option('fuzzing')
fuzz_support = static_library('fuzz-support', 'fuzz-support.c', fuzzing ? [] : 'replay.c', dependencies: test_dep)

foreach target : ['code', 'csv', 'graph', 'parameters', 'properties', 'ref', 'transformation']
  program = executable('fuzz-' + target, 'fuzz-@0@.c'.format(target),
    dependencies: test_dep,
    link_args: fuzzing ? '-fsanitize=fuzzer' : [],
    link_whole: fuzz_support,
  )
  if not fuzzing
    test('fuzz-' + target, program, args: meson.current_source_dir() / 'seeds' / target,
      env: test_env, protocol: 'tap', suite: 'fuzz')
  endif
endforeach
