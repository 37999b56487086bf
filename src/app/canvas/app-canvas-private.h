/* The canvas is one class in several files, by topic. */
#pragma once

#include "app/canvas/app-canvas.h"
#include "draw/draw-paint.h"

#define APP_CANVAS_ZOOM_STEP 1.25

typedef enum {
  APP_DRAG_NONE,
  APP_DRAG_PAN,
  APP_DRAG_MOVE,
  APP_DRAG_BAND,
} AppDrag;

struct _AppCanvas {
  GtkWidget parent_instance;

  AppTab *tab;
  DrawScene *scene;   /* NULL until the diagram is read */
  DrawLabels *labels; /* made for the first frame that needs them */
  gboolean loading;

  DrawPoint origin; /* the scene's point at the widget's top left corner */
  double zoom;
  gboolean fitted;   /* it follows the widget's size, until the user pans or zooms */
  guint still_timer; /* runs while the view is moving */

  guint8 *selected; /* by node */
  guint8 *highlighted;
  AppSpot spot;
  gboolean backwards; /* the spot is an edge that was reached from its target */
  AppSpot drop_spot;
  gboolean choosing; /* the outline's selection is being set from here */

  GtkWidget *cursor; /* stands for the spot: it has the focus, and screen readers read it */
  GtkWidget *menu;

  gboolean arranging;
  int shift_x; /* how far the selected nodes are shown from their places, before that is saved */
  int shift_y;
  guint nudge_timer;

  AppDrag drag;
  DrawPoint drag_start; /* in the scene */
  DrawBox band;
  DrawPoint pointer; /* in the widget */
  double pinch_zoom;
};

/* app-canvas-view.c */
DrawPoint app_canvas_to_scene(AppCanvas *self, double x, double y);
DrawBox app_canvas_to_widget(AppCanvas *self, DrawBox box);
DrawBox app_canvas_get_area(AppCanvas *self);
DrawBox app_canvas_locate(AppCanvas *self, AppSpot spot);
AppSpot app_canvas_pick(AppCanvas *self, double x, double y, double reach);
void app_canvas_apply_fit(AppCanvas *self);
/* Ends fitting, and lets frames be sketched until the picture is still again. */
void app_canvas_note_motion(AppCanvas *self);
/* Zooms and pans, so that a point of the scene lies at a point of the widget. */
void app_canvas_look(AppCanvas *self, double zoom, DrawPoint scene_point, DrawPoint widget_point);
void app_canvas_zoom_at(AppCanvas *self, double zoom, DrawPoint widget_point);
void app_canvas_pan(AppCanvas *self, double dx, double dy);
void app_canvas_reveal(AppCanvas *self, DrawBox box);

/* app-canvas-paint.c */
void app_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot);

/* app-canvas-selection.c */
typedef enum {
  APP_SELECT_ONLY,
  APP_SELECT_TOGGLE,
  APP_SELECT_KEEP,
} AppSelect;

void app_canvas_go_to(AppCanvas *self, AppSpot spot, AppSelect select);
void app_canvas_select_box(AppCanvas *self, DrawBox box);
void app_canvas_renew_cursor(AppCanvas *self);
void app_canvas_follow_outline(AppCanvas *self, gboolean reveal);
char *app_canvas_describe(AppCanvas *self, AppSpot spot);

/* app-canvas-arrange.c */
void app_canvas_shift(AppCanvas *self, int dx, int dy);
void app_canvas_nudge(AppCanvas *self, int dx, int dy);
void app_canvas_save_shift(AppCanvas *self);

/* app-canvas-pointer.c, app-canvas-keys.c and app-canvas-drop.c */
void app_canvas_add_pointer(AppCanvas *self);
void app_canvas_show_menu(AppCanvas *self, DrawPoint widget_point);
void app_canvas_open_spot(AppCanvas *self);
void app_canvas_add_keys(AppCanvas *self);
const SeqNode *app_canvas_find_first_node(AppCanvas *self);
void app_canvas_add_drop(AppCanvas *self);
