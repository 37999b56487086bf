ctl_sources += files('ctl-design.c')
