/* The geometry of a diagram's picture, in pixels at a zoom of 1. It needs no fonts, so that it is quick to
 * make and the same on every machine: text is fitted into it. */
#pragma once

#include <seqfile.h>

#define DRAW_NODE_WIDTH 120
#define DRAW_NODE_HEIGHT 56
#define DRAW_BORDER_WIDTH 26 /* of the bar that stands for a subgraph's inputs or outputs */
#define DRAW_OVERHANG 9      /* how far pills, ports and halos reach out of a node */
#define DRAW_ROUTE_POINTS 6

typedef struct {
  double x;
  double y;
} DrawPoint;

typedef struct {
  double x;
  double y;
  double width;
  double height;
} DrawBox;

/* Level and upright lines in turn. */
typedef struct {
  DrawPoint points[DRAW_ROUTE_POINTS];
  guint count;
  DrawBox bounds;
} DrawRoute;

typedef struct {
  SeqDiagram *diagram;
  GPtrArray *nodes; /* the diagram's */
  GPtrArray *edges;
  GPtrArray *notes;
  DrawPoint spread; /* pixels for each of the file's units */
  DrawBox *boxes;   /* by node */
  DrawRoute *routes;
  DrawBox *note_boxes;
  DrawBox bounds;
} DrawScene;

/* `previous` (nullable) is the same file's scene before a change, after which nothing else should move. */
DrawScene *draw_scene_new(SeqDiagram *diagram, const DrawScene *previous);
void draw_scene_free(DrawScene *self);

/* Shows the `chosen` nodes (a flag for each) that many of the file's units from their places. */
void draw_scene_shift(DrawScene *self, const guint8 *chosen, int dx, int dy);

DrawPoint draw_scene_locate_port(const DrawScene *self, guint node, guint port, gboolean output);

/* The index of what lies at a point, or -1. An edge may be up to `reach` away. */
int draw_scene_pick_node(const DrawScene *self, DrawPoint point);
int draw_scene_pick_edge(const DrawScene *self, DrawPoint point, double reach);
int draw_scene_pick_note(const DrawScene *self, DrawPoint point);

/* A part of a note that nothing else covers, at its top if there is one; else all of it. */
DrawBox draw_scene_find_note_room(const DrawScene *self, guint note);

static inline const SeqNode *
draw_scene_node(const DrawScene *self, guint index)
{
  return g_ptr_array_index(self->nodes, index);
}

static inline const SeqEdge *
draw_scene_edge(const DrawScene *self, guint index)
{
  return g_ptr_array_index(self->edges, index);
}

static inline DrawBox
draw_box_grow(DrawBox box, double by)
{
  return (DrawBox){ box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by };
}

static inline gboolean
draw_box_meets(DrawBox a, DrawBox b)
{
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}

static inline DrawBox
draw_box_between(DrawPoint a, DrawPoint b)
{
  return (DrawBox){ MIN(a.x, b.x), MIN(a.y, b.y), ABS(a.x - b.x), ABS(a.y - b.y) };
}

static inline DrawBox
draw_box_join(DrawBox a, DrawBox b)
{
  return draw_box_between(
      (DrawPoint){ MIN(a.x, b.x), MIN(a.y, b.y) },
      (DrawPoint){ MAX(a.x + a.width, b.x + b.width), MAX(a.y + a.height, b.y + b.height) });
}

static inline DrawPoint
draw_box_center(DrawBox box)
{
  return (DrawPoint){ box.x + box.width / 2, box.y + box.height / 2 };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DrawScene, draw_scene_free)
