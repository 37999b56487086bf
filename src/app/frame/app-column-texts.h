/* What the built-in columns say of an item. */
#pragma once

#include "app/app-feature.h"

typedef enum {
  APP_COLUMN_IN_OUTLINE = 1 << 0,
  APP_COLUMN_IN_TABLE = 1 << 1,
  APP_COLUMN_NUMERIC = 1 << 2,
  APP_COLUMN_IS_NAME = 1 << 3,
  APP_COLUMN_IS_STATUS = 1 << 4,
} AppColumnFlags;

typedef struct {
  const char *title;
  AppColumnFlags flags;
  int rank;        /* the highest is the first to go when room runs out; 0 never goes */
  int least_chars; /* a longer text may be shortened to this; 0 is never */
  char *(*dup_text)(AppWindow *window, AppItem *item);
} AppColumnSpec;

/* Ends with an empty row. Features' columns go before the status. */
extern const AppColumnSpec app_column_specs[];

/* What is most worth saying of a row: its status, or a feature's mark if that is graver. */
AppMark app_item_get_mark(AppItem *item, AppWindow *window);
/* The whole row in words, for screen readers. */
char *app_item_describe(AppItem *item, AppWindow *window, gboolean with_file);
