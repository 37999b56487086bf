ctl_sources += files('ctl-draw.c', 'ctl-move.c', 'ctl-position.c', 'ctl-snapshot.c')
