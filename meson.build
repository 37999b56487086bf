project('seqedit', 'c',
  version: '0.1.0',
  meson_version: '>= 1.0',
  # Precompiled headers shorten a first build, but ccache and clang-tidy cannot use them.
  default_options: ['c_std=gnu17', 'buildtype=debugoptimized', 'warning_level=2', 'b_pch=false'],
)

fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')
pkgconfig = import('pkgconfig')
cc = meson.get_compiler('c')

app_id = 'org.seqedit.SeqEdit'
api_version = '1'

add_project_arguments(
  cc.get_supported_arguments(
    '-Wdouble-promotion',
    '-Wduplicated-cond',
    '-Wformat=2',
    '-Wlogical-op',
    '-Wmissing-declarations',
    '-Wmissing-prototypes',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
    '-Wold-style-definition',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
  ),
  '-D_GNU_SOURCE',
  '-D_FILE_OFFSET_BITS=64',
  '-DGETTEXT_PACKAGE="seqedit"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  language: 'c',
)

gio_dep = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
gio_unix_dep = dependency('gio-unix-2.0', include_type: 'system')
gmodule_dep = dependency('gmodule-no-export-2.0', include_type: 'system')
json_dep = dependency('json-glib-1.0', include_type: 'system')
xml_dep = dependency('libxml-2.0', version: '>= 2.9.14', include_type: 'system')
math_dep = cc.find_library('m')

# Programs find the library from wherever the prefix is, or is moved to.
libdir = get_option('prefix') / get_option('libdir')
private_libdir = libdir / 'seqedit'
program_rpath = '$ORIGIN/..' / get_option('libdir')

# What tests and `meson devenv` need to run programs from the build folder.
uninstalled_env = {}

subdir('po')
subdir('src')
subdir('data')
subdir('data/integration')
if get_option('api_reference')
  gi_docgen = find_program('gi-docgen')
  subdir('docs/api')
endif
meson.add_devenv(uninstalled_env)
if get_option('tests')
  subdir('tests')
endif
