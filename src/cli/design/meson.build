ctl_sources += files('ctl-design.c', 'ctl-diagram.c', 'ctl-draw.c')
ctl_sources += configure_file(
  output: 'ctl-draw-config.h',
  configuration: {'PRIVATE_LIB_DIR_FROM_BIN': '"@0@"'.format('..' / get_option('libdir') / 'seqedit')},
)
