/* A list in columns, under their headings. Columns are as wide as their texts, and the least important are left
 * out while they do not fit.
 *
 * The action "sheet.sort", like a click on a heading, takes a column's position, and reverses the order if it is
 * sorted by that already. It emits "sort-changed"; the owner then orders its rows with app_sheet_sort(). */
#pragma once

#include "app/widgets/app-cells.h"

#define APP_TYPE_SHEET (app_sheet_get_type())
G_DECLARE_FINAL_TYPE(AppSheet, app_sheet, APP, SHEET, GtkBox)

typedef struct {
  const char *title;
  int rank;        /* the highest is the first to go when room runs out; 0 never goes */
  int least_chars; /* a longer text may be shortened to this; 0 is never */
  gboolean numeric;
  gboolean has_paths; /* which lose their folders unless all fit */
  gboolean has_icons;
  gboolean expands;
} AppSheetColumn;

typedef struct {
  /* Returns the text, which may be NULL, and may lend `cell` a detail, an explanation and an icon. */
  char *(*dup_cell)(gpointer owner, gpointer row, guint column, AppCell *cell);
  /* Optional: names the row's widget for screen readers, and returns whether its first cell spans all columns. */
  gboolean (*present)(gpointer owner, gpointer row, GtkWidget *widget);
  gboolean sorts;
} AppSheetSource;

/* `source` is static, and `owner` a widget that outlives the sheet's use. */
AppSheet *app_sheet_new(GtkSelectionModel *rows, const AppSheetSource *source, gpointer owner,
                        const char *name);
/* The GtkListView, whose rows app_rows_get_object() knows. */
GtkWidget *app_sheet_get_list(AppSheet *self);
/* Copies them. `width` is the room to expect until it has a size. A single column shows no heading. */
void app_sheet_set_columns(AppSheet *self, const AppSheetColumn *columns, guint count, int width);

/* Sizes the columns for `rows` (nullable: as before), and shows again what the rows hold. */
void app_sheet_refresh(AppSheet *self, GPtrArray *rows);
void app_sheet_sort(AppSheet *self, GPtrArray *rows);
/* An item for each column. It works inside `area`, an ancestor of the sheet. */
GMenuModel *app_sheet_create_sort_menu(AppSheet *self, GtkWidget *area);
