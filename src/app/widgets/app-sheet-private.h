#pragma once

#include "app/widgets/app-sheet.h"

typedef struct {
  AppSheetColumn spec; /* owns its title */
  int least_width;
  int wished_width; /* for paths, without their folders */
  int whole_width;
  int width; /* 0 while it is left out */
} AppSizedColumn;

struct _AppSheet {
  GtkBox parent_instance;

  const AppSheetSource *source;
  gpointer owner;
  GArray *columns; /* AppSizedColumn */
  int width;
  int sorted_by; /* a column's position, or -1 */
  gboolean descending;

  AppCells *headings;
  GtkWidget *list;
  GHashTable *bound; /* GtkListItem */
  GSimpleActionGroup *actions;
};

static inline AppSizedColumn *
app_sheet_get_column(AppSheet *self, guint position)
{
  return &g_array_index(self->columns, AppSizedColumn, position);
}

/* app-sheet-columns.c */
/* What follows the title of the column that the rows are sorted by, or NULL. */
const char *app_sheet_get_arrow(AppSheet *self, guint column);
void app_sheet_measure_columns(AppSheet *self, GPtrArray *rows);
void app_sheet_fit_columns(AppSheet *self);
