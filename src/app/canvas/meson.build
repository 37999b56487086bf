app_sources += files(
  'app-attach-dialog.c',
  'app-canvas-arrange.c',
  'app-canvas-drop.c',
  'app-canvas-feature.c',
  'app-canvas-keys.c',
  'app-canvas-paint.c',
  'app-canvas-pointer.c',
  'app-canvas-selection.c',
  'app-canvas-view.c',
  'app-canvas.c',
  'app-code-dialog.c',
  'app-new-dialogs.c',
)
app_deps += draw_dep
