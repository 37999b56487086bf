/* Edges leave a node on its right and enter one on its left. The author's bends choose among the lanes, but
 * are not followed point by point, since they were set for ports in other places. */
#include "draw/draw-route.h"

#include <math.h>

#define STUB 14
#define LANE 6
#define LANES 8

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

/* Edges that fan out of a node, or into one, nest instead of crossing. */
static double
choose_elbow(const DrawScene *scene, const SeqEdge *edge, DrawPoint from, DrawPoint to)
{
  double outputs = draw_scene_node(scene, edge->from)->outputs;
  double inputs = draw_scene_node(scene, edge->to)->inputs;
  double lane = (edge->from_port - (outputs - 1) / 2) + (edge->to_port - (inputs - 1) / 2);
  double room = MAX((to.x - from.x) / 2 - STUB, 0);
  double offset = (to.y > from.y ? -lane : lane) * LANE;

  if (count_bends(edge) > 0) {
    double wanted = bend_at(scene, edge, 0).x;

    if (wanted >= from.x + STUB && wanted <= to.x - STUB)
      return wanted;
  }
  return round((from.x + to.x) / 2 + CLAMP(offset, -room, room));
}

/* The level on which an edge runs backwards: between its nodes, or else below both. */
static double
choose_channel(const DrawScene *scene, const SeqEdge *edge)
{
  DrawBox from = scene->boxes[edge->from];
  DrawBox to = scene->boxes[edge->to];
  DrawBox upper = from.y <= to.y ? from : to;
  DrawBox lower = from.y <= to.y ? to : from;
  double gap = lower.y - DRAW_OVERHANG - (upper.y + upper.height);

  if (gap > 2)
    return round(upper.y + upper.height + gap / 2);
  return MAX(from.y + from.height, to.y + to.height) + STUB + (edge->from_port % LANES) * LANE;
}

static DrawRoute
make_detour(DrawPoint from, DrawPoint to, double out, double channel, double in)
{
  return (DrawRoute){ { from, { out, from.y }, { out, channel }, { in, channel }, { in, to.y }, to }, 6 };
}

static DrawRoute
choose_route(const DrawScene *scene, const SeqEdge *edge, DrawPoint from, DrawPoint to)
{
  double out = from.x + STUB + (edge->from_port % LANES) * LANE;
  double in = to.x - STUB - (edge->to_port % LANES) * LANE;
  guint bends = count_bends(edge);
  double elbow;

  if (bends >= 4)
    return make_detour(from, to, MAX(bend_at(scene, edge, 0).x, out), bend_at(scene, edge, 1).y,
                       MIN(bend_at(scene, edge, bends - 1).x, in));
  if (to.x - from.x < STUB)
    return make_detour(from, to, out, choose_channel(scene, edge), in);
  elbow = choose_elbow(scene, edge, from, to);
  return (DrawRoute){ { from, { elbow, from.y }, { elbow, to.y }, to }, 4 };
}

DrawRoute
draw_route_edge(const DrawScene *scene, const SeqEdge *edge)
{
  DrawPoint from = draw_scene_locate_port(scene, edge->from, edge->from_port, TRUE);
  DrawPoint to = draw_scene_locate_port(scene, edge->to, edge->to_port, FALSE);
  DrawRoute route = choose_route(scene, edge, from, to);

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
