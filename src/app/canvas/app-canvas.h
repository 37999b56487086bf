/* Shows a job's diagram in its tab, and keeps its highlights in step with the outline. */
#pragma once

#include "app/app-feature.h"
#include "draw/draw-scene.h"

#define APP_TYPE_CANVAS (app_canvas_get_type())
G_DECLARE_FINAL_TYPE(AppCanvas, app_canvas, APP, CANVAS, GtkWidget)

/* A node or an edge of the present diagram, or neither. */
typedef struct {
  const SeqNode *node;
  const SeqEdge *edge;
} AppSpot;

/* Has the boolean property "arranging". */
AppCanvas *app_canvas_new(AppTab *tab);

/* NULL until it is read. */
SeqDiagram *app_canvas_get_diagram(AppCanvas *self);

/* What was clicked last, or reached with the keys. */
AppSpot app_canvas_get_spot(AppCanvas *self);

void app_canvas_zoom_in(AppCanvas *self);
void app_canvas_zoom_out(AppCanvas *self);
void app_canvas_fit(AppCanvas *self);

/* What can be done with nodes and edges. */
GMenuModel *app_canvas_create_menu(GtkWidget *opener);
