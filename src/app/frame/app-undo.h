/* The changes that a window can undo and redo. */
#pragma once

#include "app/frame/app-window.h"

typedef enum {
  APP_DO,
  APP_UNDO,
  APP_REDO
} AppDirection;

/* Begins as zeroes. */
typedef struct {
  GQueue to_undo; /* the latest first */
  GQueue to_redo;
  SeqChange *last;
  char *last_heading; /* such as "Undone: Remove “orders”" */
} AppUndo;

void app_undo_clear(AppUndo *self);

/* The change that an undo or a redo would invert, or NULL. */
SeqChange *app_undo_peek(AppWindow *window, AppDirection direction);
/* Forgets that one. Does nothing for APP_DO. */
void app_undo_drop(AppWindow *window, AppDirection direction);
void app_undo_record(AppWindow *window, AppDirection direction, SeqChange *applied);
