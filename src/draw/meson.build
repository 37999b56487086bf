draw_deps = [
  seqfile_dep,
  math_dep,
  dependency('cairo-png', include_type: 'system'),
  dependency('cairo-svg', include_type: 'system'),
  dependency('pangocairo', include_type: 'system'),
]
draw_dep = declare_dependency(
  dependencies: draw_deps,
  link_with: static_library('draw',
    'draw-grid.c',
    'draw-labels.c',
    'draw-paint.c',
    'draw-palette.c',
    'draw-picture.c',
    'draw-route.c',
    'draw-scene.c',
    'draw-sketch.c',
    'draw-spread.c',
    dependencies: draw_deps,
  ),
)

# A program of its own, so that seqctl's other commands do not load cairo, Pango and the fonts.
executable('seqctl-draw', 'draw-main.c',
  dependencies: draw_dep,
  install: true,
  install_dir: private_libdir,
  install_rpath: '$ORIGIN/..',
)
