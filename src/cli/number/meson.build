ctl_sources += files('ctl-number.c')
