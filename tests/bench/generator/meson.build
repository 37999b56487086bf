executable('draw-rate', 'draw-rate.c', dependencies: [seqfile_dep, dependency('threads')])

# It loads all that seqctl loads, used or not.
executable('next-floor', 'next-floor.c',
  dependencies: [seqfile_dep, json_dep, xml_dep],
  link_args: '-Wl,--no-as-needed',
)
