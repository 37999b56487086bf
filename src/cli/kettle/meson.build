ctl_sources += files('ctl-kettle.c')
