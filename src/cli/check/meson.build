ctl_sources += files('ctl-check.c', 'ctl-commands.c', 'ctl-findings.c', 'ctl-refactor.c', 'ctl-uses.c')
