app_sources = files('app-application.c', 'app-features.c', 'app-state.c', 'main.c')
app_deps = [
  seqfile_dep,
  math_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  dependency('gtksourceview-5', include_type: 'system'),
]
subdir('manual')

app_args = [
  '-DG_LOG_DOMAIN="Seqedit"',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
]
ui_dir = meson.project_source_root() / 'ui'

app_sources += gnome.compile_resources('app-resources', ui_dir / 'seqedit.gresource.xml',
  c_name: 'app',
  source_dir: [ui_dir, meson.project_source_root() / 'data'],
)

# Each folder adds to `app_sources` and `app_deps`.
foreach folder : ['widgets', 'frame', 'edit', 'positions', 'uses', 'canvas', 'database', 'kettle', 'rows']
  subdir(folder)
endforeach

seqedit = executable('seqedit', app_sources,
  c_args: app_args,
  c_pch: '../pch/pch-adwaita.h',
  dependencies: app_deps,
  install: true,
  install_rpath: program_rpath,
)
