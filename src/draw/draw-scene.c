#include "draw/draw-scene.h"

#include "draw/draw-route.h"
#include "draw/draw-spread.h"

#include <math.h>

#define MARGIN 24
#define BORDER_LEAST_HEIGHT 130
#define BORDER_PADDING 24
#define PORT_PITCH 10
#define ICON_SIZE 28
#define NOTE_GAP 4
#define NOTE_WIDTH 220
#define NOTE_HEIGHT 80
#define NOTE_LEAST_ROOM 14
#define NOTE_TEXT_ROOM 60 /* this much above a node is meant for the text */

static DrawBox
place_node(const DrawScene *self, const SeqNode *node, int dx, int dy)
{
  DrawBox box = { round((node->x + dx) * self->spread.x), round((node->y + dy) * self->spread.y),
                  DRAW_NODE_WIDTH, DRAW_NODE_HEIGHT };
  double top = G_MAXDOUBLE;
  double bottom = -G_MAXDOUBLE;

  if (node->port_levels == NULL)
    return box;
  for (guint i = 0; i < node->port_levels->len; i++) {
    double level = round((g_array_index(node->port_levels, int, i) + dy) * self->spread.y);

    top = MIN(top, level);
    bottom = MAX(bottom, level);
  }
  box.width = DRAW_BORDER_WIDTH;
  box.height = MAX(bottom - top + 2 * BORDER_PADDING, BORDER_LEAST_HEIGHT);
  box.y = round((top + bottom - box.height) / 2);
  return box;
}

typedef struct {
  const DrawScene *scene;
  const SeqNote *note;
  DrawBox box;
} NotePlace;

/* Moves a note that stood right of a small icon, or below it, out from under our larger box. */
static gboolean
push_note(guint index, gpointer data)
{
  NotePlace *self = data;
  const SeqNode *node = draw_scene_node(self->scene, index);
  DrawBox box = self->scene->boxes[index];
  double right =
      self->note->x - node->x >= ICON_SIZE ? box.x + box.width + NOTE_GAP - self->box.x : G_MAXDOUBLE;
  double down =
      self->note->y - node->y >= ICON_SIZE ? box.y + box.height + NOTE_GAP - self->box.y : G_MAXDOUBLE;

  if (!draw_box_meets(box, self->box) || MIN(right, down) == G_MAXDOUBLE)
    return FALSE;
  if (right < down)
    self->box.x += right;
  else
    self->box.y += down;
  return FALSE;
}

static void
place_notes(DrawScene *self)
{
  g_autoptr(DrawGrid) grid = draw_grid_new(self->boxes, self->nodes->len);
  int width;
  int height;

  seq_diagram_get_footprint(self->diagram, &width, &height);
  for (guint i = 0; i < self->notes->len; i++) {
    const SeqNote *note = g_ptr_array_index(self->notes, i);
    NotePlace place = { self,
                        note,
                        { round(note->x * self->spread.x), round(note->y * self->spread.y),
                          note->width > 0 ? round(note->width * self->spread.x) : NOTE_WIDTH,
                          note->height > 0 ? round(note->height * self->spread.y) : NOTE_HEIGHT } };

    if (width < DRAW_NODE_WIDTH)
      draw_grid_search(grid, place.box, push_note, &place);
    self->note_boxes[i] = place.box;
  }
}

static DrawBox
measure_bounds(const DrawScene *self)
{
  DrawBox bounds = { 0 };

  if (self->nodes->len > 0)
    bounds = self->boxes[0];
  else if (self->notes->len > 0)
    bounds = self->note_boxes[0];
  for (guint i = 0; i < self->nodes->len; i++)
    bounds = draw_box_join(bounds, self->boxes[i]);
  for (guint i = 0; i < self->edges->len; i++)
    bounds = draw_box_join(bounds, self->routes[i].bounds);
  for (guint i = 0; i < self->notes->len; i++)
    bounds = draw_box_join(bounds, self->note_boxes[i]);
  return draw_box_grow(bounds, MARGIN);
}

void
draw_scene_shift(DrawScene *self, const guint8 *chosen, int dx, int dy)
{
  g_autoptr(DrawGrid) grid = NULL;

  for (guint i = 0; i < self->nodes->len; i++) {
    gboolean moves = chosen != NULL && chosen[i];

    self->boxes[i] = place_node(self, draw_scene_node(self, i), moves ? dx : 0, moves ? dy : 0);
  }
  grid = draw_grid_new(self->boxes, self->nodes->len);
  for (guint i = 0; i < self->edges->len; i++)
    self->routes[i] = draw_route_edge(self, grid, draw_scene_edge(self, i));
  self->bounds = measure_bounds(self);
}

DrawScene *
draw_scene_new(SeqDiagram *diagram, const DrawScene *previous)
{
  DrawScene *self = g_new0(DrawScene, 1);

  self->diagram = g_object_ref(diagram);
  self->nodes = seq_diagram_get_nodes(diagram);
  self->edges = seq_diagram_get_edges(diagram);
  self->notes = seq_diagram_get_notes(diagram);
  if (previous != NULL && previous->nodes->len == self->nodes->len)
    self->spread = previous->spread;
  else
    self->spread = draw_find_spread(diagram);

  self->boxes = g_new(DrawBox, self->nodes->len);
  self->routes = g_new(DrawRoute, self->edges->len);
  self->note_boxes = g_new(DrawBox, self->notes->len);
  for (guint i = 0; i < self->nodes->len; i++)
    self->boxes[i] = place_node(self, draw_scene_node(self, i), 0, 0);
  place_notes(self);
  draw_scene_shift(self, NULL, 0, 0);
  return self;
}

void
draw_scene_free(DrawScene *self)
{
  g_object_unref(self->diagram);
  g_free(self->boxes);
  g_free(self->routes);
  g_free(self->note_boxes);
  g_free(self);
}

DrawPoint
draw_scene_locate_port(const DrawScene *self, guint node, guint port, gboolean output)
{
  const SeqNode *owner = draw_scene_node(self, node);
  DrawBox box = self->boxes[node];
  double x = output ? box.x + box.width : box.x;
  guint count = output ? owner->outputs : owner->inputs;

  if (owner->port_levels != NULL) {
    int level = g_array_index(owner->port_levels, int, MIN(port, owner->port_levels->len - 1));

    return (DrawPoint){ x, round(level * self->spread.y) + box.y - place_node(self, owner, 0, 0).y };
  }
  /* The first port is in the middle while there is room, so that a row of nodes is joined by a straight line. */
  if (count <= 3)
    return (DrawPoint){ x, box.y + box.height / 2 + port * PORT_PITCH };
  return (DrawPoint){ x, box.y + round(box.height * (port + 1.0) / (count + 1.0)) };
}

/* Later boxes are painted over earlier ones. */
static int
pick_box(const DrawBox *boxes, guint count, DrawPoint point)
{
  for (int i = (int)count - 1; i >= 0; i--) {
    if (draw_box_meets(boxes[i], draw_box_between(point, point)))
      return i;
  }
  return -1;
}

int
draw_scene_pick_node(const DrawScene *self, DrawPoint point)
{
  return pick_box(self->boxes, self->nodes->len, point);
}

int
draw_scene_pick_note(const DrawScene *self, DrawPoint point)
{
  return pick_box(self->note_boxes, self->notes->len, point);
}

int
draw_scene_pick_edge(const DrawScene *self, DrawPoint point, double reach)
{
  int nearest = -1;

  for (guint i = 0; i < self->edges->len; i++) {
    double distance;

    if (!draw_box_meets(draw_box_grow(self->routes[i].bounds, reach), draw_box_between(point, point)))
      continue;
    distance = draw_route_distance(&self->routes[i], point);
    if (distance < reach) {
      reach = distance;
      nearest = (int)i;
    }
  }
  return nearest;
}

/* Cuts the room down to its larger part above or left of an obstacle, or to the part below it. */
static void
avoid(DrawBox *room, DrawBox obstacle, gboolean from_below)
{
  double height = obstacle.y - room->y;
  double width = obstacle.x - room->x;
  double below = room->y + room->height - obstacle.y - obstacle.height;

  if (!draw_box_meets(draw_box_grow(*room, -1), obstacle))
    return;
  if (from_below) {
    room->y += room->height - below;
    room->height = below;
  } else if (height >= NOTE_TEXT_ROOM || height * room->width >= width * room->height) {
    room->height = height;
  } else {
    room->width = width;
  }
}

static DrawBox
avoid_all(const DrawScene *self, guint note, gboolean from_below)
{
  DrawBox room = self->note_boxes[note];

  for (guint i = 0; i < self->nodes->len; i++)
    avoid(&room, draw_box_grow(self->boxes[i], DRAW_OVERHANG / 2.0), from_below);
  for (guint i = note + 1; i < self->notes->len; i++)
    avoid(&room, self->note_boxes[i], from_below);
  return room;
}

static gboolean
holds_text(DrawBox room)
{
  return room.height >= NOTE_LEAST_ROOM && room.width >= 4 * NOTE_LEAST_ROOM;
}

/* The largest part of the room beside a line; all of it, if no part would hold text. */
static DrawBox
avoid_line(DrawBox room, DrawBox line)
{
  double right = line.x + line.width;
  double bottom = line.y + line.height;
  const DrawBox parts[] = {
    { room.x, room.y, room.width, line.y - room.y },
    { room.x, bottom, room.width, room.y + room.height - bottom },
    { room.x, room.y, line.x - room.x, room.height },
    { right, room.y, room.x + room.width - right, room.height },
  };
  DrawBox best = { 0 };

  if (!draw_box_meets(room, line))
    return room;
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++) {
    if (holds_text(parts[i]) && parts[i].width * parts[i].height > best.width * best.height)
      best = parts[i];
  }
  return holds_text(best) ? best : room;
}

DrawBox
draw_scene_find_note_room(const DrawScene *self, guint note)
{
  DrawBox room = avoid_all(self, note, FALSE);

  if (!holds_text(room))
    room = avoid_all(self, note, TRUE);
  if (!holds_text(room))
    return self->note_boxes[note];
  for (guint i = 0; i < self->edges->len; i++) {
    const DrawRoute *route = &self->routes[i];

    for (guint j = 1; j < route->count; j++)
      room = avoid_line(room, draw_box_between(route->points[j - 1], route->points[j]));
  }
  return room;
}
