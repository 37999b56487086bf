app_sources = files('app-features.c')
app_deps = [
  seqfile_dep,
  math_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  dependency('gtksourceview-5', include_type: 'system'),
]
app_args = [
  '-DG_LOG_DOMAIN="Seqedit"',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
]
# Until the library's folders list these headers.
foreach header : ['status', 'index/seq-watcher', 'edit/seq-draft', 'edit/seq-edit', 'edit/seq-link',
                  'edit/seq-share', 'edit/seq-undo', 'positions/seq-reset']
  app_args += '-includeseqfile/project/@0@.h'.format(header == 'status' ? 'seq-status' : header)
endforeach
ui_dir = meson.project_source_root() / 'ui'

# Each folder adds to `app_sources` and `app_deps`.
foreach folder : ['positions', 'uses', 'canvas', 'database', 'kettle', 'rows']
  subdir(folder)
endforeach

static_library('seqedit', app_sources, c_args: app_args, dependencies: app_deps)
