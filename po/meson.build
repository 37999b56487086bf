i18n.gettext('seqedit', preset: 'glib',
  args: ['--add-location=file', '--flag=ctl_print:1:c-format', '--flag=ctl_tell:1:c-format'])
uninstalled_env += {'SEQEDIT_LOCALE_DIR': meson.current_build_dir()}
