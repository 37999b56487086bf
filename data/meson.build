if not get_option('editor')
  subdir_done()
endif

datadir = get_option('datadir')
po_dir = meson.project_source_root() / 'po'

i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'applications',
)
i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'metainfo',
)
i18n.merge_file(
  input: app_id + '.mime.xml.in',
  output: app_id + '.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'mime/packages',
)
install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')

# A package's own triggers do this, and without the tools there is no cache to bring up to date.
foreach command : [['update-mime-database', 'mime'], ['update-desktop-database', 'applications']]
  if find_program(command[0], required: false).found()
    meson.add_install_script('sh', '-c', '[ -n "$DESTDIR" ] || "$0" "$MESON_INSTALL_PREFIX/$1"',
      command[0], datadir / command[1])
  endif
endforeach
