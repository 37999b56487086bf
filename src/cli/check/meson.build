ctl_sources += files('ctl-check.c')
