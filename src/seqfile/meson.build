# In the order of the layers: a folder includes only those before it.
folders = [
  'base',
  'model',
  'csv',
  'store',
  'store/database',
  'format/xml',
  'format',
  'format/uses',
  'format/diagram',
  'format/clover',
  'format/code',
  'format/clover-diagram',
  'format/kettle',
  'format/own',
  'project',
  'project/index',
  'project/change',
  'project/positions',
  'project/uses',
  'project/edit',
  'project/refactor',
  'project/design',
  'project/database',
  'project/kettle',
  'project/check',
  'rows',
]

seqfile_sources = []
seqfile_headers = []
includes = []
foreach folder : folders
  # Each folder names its `sources` and its public `headers`.
  sources = []
  headers = []
  subdir(folder)
  foreach source : sources
    seqfile_sources += files(folder / source)
  endforeach
  foreach header : headers
    seqfile_headers += files(folder / header)
    includes += '#include "seqfile/@0@/@1@"'.format(folder, header)
    install_headers(folder / header, subdir: 'seqfile-' + api_version / 'seqfile' / folder)
  endforeach
endforeach

configure_file(
  input: 'seqfile.h.in',
  output: 'seqfile.h',
  configuration: {'INCLUDES': '\n'.join(includes)},
  install_dir: get_option('includedir') / 'seqfile-' + api_version,
)

seqfile_include = [src_include, include_directories('.')]
seqfile_private_deps = [gio_dep, gio_unix_dep, gmodule_dep, json_dep, xml_dep]

# Tests link this archive, to reach the functions that the shared library hides.
seqfile_archive = static_library('seqfile-internal', seqfile_sources,
  c_args: '-DG_LOG_DOMAIN="Seqfile"',
  c_pch: '../pch/pch-gio.h',
  dependencies: seqfile_private_deps,
  gnu_symbol_visibility: 'hidden',
  include_directories: src_include,
  pic: true,
)
seqfile_internal_dep = declare_dependency(
  dependencies: seqfile_private_deps,
  include_directories: seqfile_include,
  link_with: seqfile_archive,
)

libseqfile = shared_library('seqfile',
  dependencies: seqfile_private_deps,
  link_args: cc.get_supported_link_arguments('-Wl,-Bsymbolic-functions'),
  link_whole: seqfile_archive,
  version: api_version + '.0.0',
  install: true,
)
seqfile_dep = declare_dependency(
  dependencies: gio_dep,
  include_directories: seqfile_include,
  link_with: libseqfile,
)

pkgconfig.generate(
  name: 'seqfile',
  description: 'Reads, edits and draws from the number sequences of data pipelines',
  libraries: ['-L${libdir}', '-lseqfile'],
  requires: 'gio-2.0',
  subdirs: 'seqfile-' + api_version,
)

if find_program('g-ir-scanner', required: get_option('introspection')).found()
  seqfile_gir = gnome.generate_gir(libseqfile,
    sources: seqfile_headers + seqfile_sources,
    namespace: 'Seq',
    nsversion: api_version,
    identifier_prefix: 'Seq',
    symbol_prefix: 'seq',
    includes: 'Gio-2.0',
    header: 'seqfile.h',
    export_packages: 'seqfile',
    dependencies: seqfile_private_deps,
    include_directories: src_include,
    extra_args: '--quiet',
    fatal_warnings: get_option('werror'),
    install: true,
  )
endif
