ctl_sources += files('ctl-position.c')
