ctl_sources += files('ctl-database.c')
