/* Edges leave a node on its right and enter one on its left. The author's bends choose among the lanes, but
 * are not followed point by point, since they were set for ports in other places. */
#include "draw/draw-route.h"

#include <math.h>

#define STUB 14
#define LANE 6
#define LANES 8
#define CLEARANCE 3

static DrawPoint
bend_at(const DrawScene *scene, const SeqEdge *edge, guint position)
{
  return (DrawPoint){ round(g_array_index(edge->bends, int, 2 * position) * scene->spread.x),
                      round(g_array_index(edge->bends, int, 2 * position + 1) * scene->spread.y) };
}

static guint
count_bends(const SeqEdge *edge)
{
  return edge->bends != NULL ? edge->bends->len / 2 : 0;
}

typedef struct {
  const DrawScene *scene;
  const DrawGrid *grid;
  const SeqEdge *edge;
  DrawPoint from;
  DrawPoint to;
  double out; /* the nearest lanes to the two nodes */
  double in;
  guint obstacle; /* the last one found */
} Router;

/* Edges that fan out of a node, or into one, nest instead of crossing: this is 0 for the innermost. */
static double
measure_nesting(guint port, guint count, gboolean is_last_innermost)
{
  return MIN(is_last_innermost ? count - 1 - port : port, LANES) * LANE;
}

static double
choose_elbow(const Router *self)
{
  const SeqEdge *edge = self->edge;
  double outputs = draw_scene_node(self->scene, edge->from)->outputs;
  double inputs = draw_scene_node(self->scene, edge->to)->inputs;
  double lane = (edge->from_port - (outputs - 1) / 2) + (edge->to_port - (inputs - 1) / 2);
  double width = CLAMP((self->to.x - self->from.x - 2 * STUB) / (outputs + inputs - 1), 0, LANE);

  if (count_bends(edge) > 0) {
    double wanted = bend_at(self->scene, edge, 0).x;

    if (wanted >= self->from.x + STUB && wanted <= self->to.x - STUB)
      return wanted;
  }
  return round((self->from.x + self->to.x) / 2 + (self->to.y > self->from.y ? -lane : lane) * width);
}

static double
measure_below(const Router *self, DrawBox box)
{
  return box.y + box.height + STUB + (self->edge->from_port % LANES) * LANE;
}

/* The level on which an edge runs backwards: between its nodes, or else below both. */
static double
choose_channel(const Router *self)
{
  DrawBox from = self->scene->boxes[self->edge->from];
  DrawBox to = self->scene->boxes[self->edge->to];
  DrawBox upper = from.y <= to.y ? from : to;
  DrawBox lower = from.y <= to.y ? to : from;
  double gap = lower.y - DRAW_OVERHANG - (upper.y + upper.height);

  return gap > 2 ? round(upper.y + upper.height + gap / 2) : measure_below(self, draw_box_join(from, to));
}

static DrawRoute
make_elbow(const Router *self, double x)
{
  return (DrawRoute){ { self->from, { x, self->from.y }, { x, self->to.y }, self->to }, 4 };
}

static DrawRoute
make_detour(const Router *self, double out, double y, double in)
{
  return (DrawRoute){
    { self->from, { out, self->from.y }, { out, y }, { in, y }, { in, self->to.y }, self->to }, 6
  };
}

/* Old files count bends from the edge's start, and moved nodes leave them behind. */
static gboolean
has_detour(const Router *self)
{
  guint bends = count_bends(self->edge);
  DrawPoint first;
  DrawPoint last;

  if (bends < 4)
    return FALSE;
  first = bend_at(self->scene, self->edge, 0);
  last = bend_at(self->scene, self->edge, bends - 1);
  return first.x >= self->from.x && last.x <= self->to.x && (self->to.x < self->from.x || first.x < last.x) &&
         fabs(first.y - self->from.y) < DRAW_NODE_HEIGHT && fabs(last.y - self->to.y) < DRAW_NODE_HEIGHT;
}

static DrawRoute
choose_wanted(const Router *self)
{
  guint bends = count_bends(self->edge);

  if (has_detour(self))
    return make_detour(self, MAX(bend_at(self->scene, self->edge, 0).x, self->out),
                       bend_at(self->scene, self->edge, 1).y,
                       MIN(bend_at(self->scene, self->edge, bends - 1).x, self->in));
  if (self->to.x - self->from.x < STUB)
    return make_detour(self, self->out, choose_channel(self), self->in);
  return make_elbow(self, choose_elbow(self));
}

static gboolean
note_obstacle(guint index, gpointer data)
{
  Router *self = data;

  if (index == self->edge->from || index == self->edge->to)
    return FALSE;
  self->obstacle = index;
  return TRUE;
}

static gboolean
is_clear(Router *self, const DrawRoute *route)
{
  for (guint i = 1; i < route->count; i++) {
    DrawBox line = draw_box_grow(draw_box_between(route->points[i - 1], route->points[i]), CLEARANCE);

    if (draw_grid_search(self->grid, line, note_obstacle, self))
      return FALSE;
  }
  return TRUE;
}

/* An edge that runs behind a node would seem to end there. Where no simple way is clear, it does so anyway. */
static DrawRoute
choose_route(Router *self)
{
  DrawRoute wanted = choose_wanted(self);
  DrawRoute others[4];
  DrawBox obstacle;
  guint count = 0;

  if (is_clear(self, &wanted))
    return wanted;
  obstacle = self->scene->boxes[self->obstacle];
  if (self->out <= self->in) {
    others[count++] = make_elbow(self, self->out);
    others[count++] = make_elbow(self, self->in);
  }
  others[count++] = make_detour(self, self->out, measure_below(self, obstacle), self->in);
  others[count++] = make_detour(self, self->out, obstacle.y - DRAW_OVERHANG - LANE, self->in);
  for (guint i = 0; i < count; i++) {
    if (is_clear(self, &others[i]))
      return others[i];
  }
  return wanted;
}

DrawRoute
draw_route_edge(const DrawScene *scene, const DrawGrid *grid, const SeqEdge *edge)
{
  DrawPoint from = draw_scene_locate_port(scene, edge->from, edge->from_port, TRUE);
  DrawPoint to = draw_scene_locate_port(scene, edge->to, edge->to_port, FALSE);
  double out =
      STUB + measure_nesting(edge->from_port, draw_scene_node(scene, edge->from)->outputs, to.y > from.y);
  double in = STUB + measure_nesting(edge->to_port, draw_scene_node(scene, edge->to)->inputs, to.y < from.y);
  DrawRoute route = choose_route(&(Router){ scene, grid, edge, from, to, from.x + out, to.x - in });

  route.bounds = draw_box_between(from, to);
  for (guint i = 1; i < route.count; i++)
    route.bounds = draw_box_join(route.bounds, draw_box_between(route.points[i - 1], route.points[i]));
  return route;
}

double
draw_route_distance(const DrawRoute *self, DrawPoint point)
{
  double nearest = G_MAXDOUBLE;

  for (guint i = 1; i < self->count; i++) {
    DrawBox line = draw_box_between(self->points[i - 1], self->points[i]);
    double distance = hypot(point.x - CLAMP(point.x, line.x, line.x + line.width),
                            point.y - CLAMP(point.y, line.y, line.y + line.height));

    nearest = MIN(nearest, distance);
  }
  return nearest;
}

DrawPoint
draw_route_middle(const DrawRoute *self)
{
  DrawBox longest = draw_box_between(self->points[0], self->points[1]);

  if (self->bounds.height < 1)
    return draw_box_center(self->bounds);
  for (guint i = 2; i < self->count; i++) {
    DrawBox line = draw_box_between(self->points[i - 1], self->points[i]);

    if (line.width + line.height > longest.width + longest.height)
      longest = line;
  }
  return draw_box_center(longest);
}
