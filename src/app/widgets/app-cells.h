/* A row of a long list: cells side by side, each with an optional icon, a line of text and a dimmed detail.
 * GTK makes 200 rows at once, which with a widget for each cell stalls the window. So this is one widget, and
 * its text is laid out only when it is drawn. */
#pragma once

#include <gtk/gtk.h>

#define APP_CELL_MARGIN 6 /* on each side of a cell */
#define APP_CELL_ICON_ROOM 22

#define APP_TYPE_CELLS (app_cells_get_type())
G_DECLARE_FINAL_TYPE(AppCells, app_cells, APP, CELLS, GtkWidget)

/* Any string may be NULL. */
typedef struct {
  const char *text;
  const char *detail;
  const char *explanation; /* in place of the tooltip that repeats a shortened text */
  const char *icon;
  const char *icon_style; /* a static style class */
  gboolean has_icon_room;
  gboolean numeric;
  gboolean faint;
  int width;        /* with its margins; 0 hides it */
  gboolean expands; /* one cell may take the spare room too */
} AppCell;

AppCells *app_cells_new(void);
/* Copies what it needs. */
void app_cells_set(AppCells *self, guint position, const AppCell *cell);
void app_cells_set_count(AppCells *self, guint count);
/* For headings: it asks for no width, and follows the rows as they scroll sideways. */
void app_cells_follow(AppCells *self, GtkAdjustment *adjustment);
/* The position of the cell at `x`, or -1. */
int app_cells_pick(AppCells *self, double x);
