app_sources += files('app-draw.c', 'app-forward.c', 'app-history.c', 'app-live.c', 'app-positions.c', 'app-snapshots.c')
