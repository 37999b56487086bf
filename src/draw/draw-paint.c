#include "draw/draw-paint.h"

#include "draw/draw-sketch.h"

#include <math.h>

#define NODE_RADIUS 8
#define BEND_RADIUS 6
#define ARROW_LENGTH 7
#define ARROW_HALF_WIDTH 3.5
#define PORT_SIZE 5
#define PORTS_SHOWN 16
#define DIMMED 0.45

static void
add_rounded_box(cairo_t *cr, DrawBox box, double radius)
{
  double right = box.x + box.width;
  double bottom = box.y + box.height;

  radius = MIN(radius, MIN(box.width, box.height) / 2);
  cairo_new_sub_path(cr);
  cairo_arc(cr, right - radius, box.y + radius, radius, -G_PI_2, 0);
  cairo_arc(cr, right - radius, bottom - radius, radius, 0, G_PI_2);
  cairo_arc(cr, box.x + radius, bottom - radius, radius, G_PI_2, G_PI);
  cairo_arc(cr, box.x + radius, box.y + radius, radius, G_PI, 3 * G_PI_2);
  cairo_close_path(cr);
}

/* Two fills are much quicker than a fill and a stroke. */
static void
paint_card(cairo_t *cr, DrawBox box, double radius, guint32 fill, guint32 outline, double thickness)
{
  add_rounded_box(cr, draw_box_grow(box, thickness - 1), radius + thickness - 1);
  draw_color_use(cr, outline);
  cairo_fill(cr);
  if (fill == outline)
    return;
  add_rounded_box(cr, draw_box_grow(box, -1), radius - 1);
  draw_color_use(cr, fill);
  cairo_fill(cr);
}

static void
paint_label(cairo_t *cr, const DrawLabel *label, guint32 color)
{
  PangoRectangle extents;

  if (label == NULL)
    return;
  pango_layout_get_extents(label->layout, NULL, &extents);
  draw_color_use(cr, color);
  cairo_move_to(cr, label->box.x - pango_units_to_double(extents.x), label->box.y);
  pango_cairo_show_layout(cr, label->layout);
  cairo_new_path(cr);
}

static void
paint_note(cairo_t *cr, const DrawJob *job, guint index)
{
  const DrawPalette *palette = job->palette;
  DrawBox box = job->scene->note_boxes[index];
  guint32 fill = draw_palette_tint_note(palette, g_ptr_array_index(job->scene->notes, index));

  cairo_save(cr);
  cairo_translate(cr, box.x, box.y);
  paint_card(cr, (DrawBox){ 0, 0, box.width, box.height }, 4, fill,
             draw_color_mix(fill, palette->outline, 0.4), 1);
  paint_label(cr, draw_labels_get(job->labels, DRAW_LABEL_NOTE, index), palette->faint_text);
  cairo_restore(cr);
}

/* The point up to `distance` from `from` on the way to `to`, and at most half way. */
static DrawPoint
approach(DrawPoint from, DrawPoint to, double distance)
{
  return (DrawPoint){ from.x + CLAMP((to.x - from.x) / 2, -distance, distance),
                      from.y + CLAMP((to.y - from.y) / 2, -distance, distance) };
}

static void
add_route(cairo_t *cr, const DrawRoute *route)
{
  const DrawPoint *points = route->points;

  cairo_move_to(cr, points[0].x, points[0].y);
  for (guint i = 1; i + 1 < route->count && route->bounds.height > 0; i++) {
    DrawPoint before = approach(points[i], points[i - 1], BEND_RADIUS);
    DrawPoint after = approach(points[i], points[i + 1], BEND_RADIUS);

    cairo_line_to(cr, before.x, before.y);
    cairo_curve_to(cr, points[i].x, points[i].y, points[i].x, points[i].y, after.x, after.y);
  }
  cairo_line_to(cr, points[route->count - 1].x - ARROW_LENGTH + 1, points[route->count - 1].y);
}

static void
paint_edge(cairo_t *cr, const DrawJob *job, const SeqEdge *edge)
{
  static const double dashes[] = { 5, 4 };
  const DrawRoute *route = &job->scene->routes[edge->index];
  DrawPoint tip = route->points[route->count - 1];
  gboolean marked = edge == job->marks.edge;
  double half = ARROW_HALF_WIDTH + (marked ? 1.5 : 0);
  guint32 color = job->palette->edge;

  if (edge->disabled)
    color = draw_color_mix(job->palette->background, color, DIMMED);
  draw_color_use(cr, marked ? job->palette->accent : color);
  cairo_set_line_width(cr, marked ? MAX(3.5, 3 / job->zoom) : 1.5);
  cairo_set_dash(cr, dashes, edge->disabled && route->bounds.width + route->bounds.height < 1e4 ? 2 : 0, 0);
  add_route(cr, route);
  cairo_stroke(cr);

  cairo_move_to(cr, tip.x, tip.y);
  cairo_rel_line_to(cr, -ARROW_LENGTH, -half);
  cairo_rel_line_to(cr, 0, 2 * half);
  cairo_fill(cr);
}

static void
paint_pill(cairo_t *cr, const DrawLabel *label, guint32 fill, guint32 outline, guint32 text)
{
  if (label == NULL)
    return;
  paint_card(cr, (DrawBox){ label->box.x - 4.5, -7.5, label->box.width + 9, 13 }, 6.5, fill, outline, 1);
  paint_label(cr, label, text);
}

static void
paint_outputs(cairo_t *cr, const DrawJob *job, const SeqNode *node, guint32 color)
{
  draw_color_use(cr, color);
  for (guint port = 0; port < MIN(node->outputs, PORTS_SHOWN); port++) {
    DrawPoint point = draw_scene_locate_port(job->scene, node->index, port, TRUE);

    cairo_rectangle(cr, point.x - 1, point.y - PORT_SIZE / 2.0, PORT_SIZE - 1, PORT_SIZE);
  }
  cairo_fill(cr);
}

static void
paint_node(cairo_t *cr, const DrawJob *job, const SeqNode *node)
{
  DrawPalette colors = *job->palette;
  DrawBox box = job->scene->boxes[node->index];
  gboolean lit = job->marks.highlighted != NULL && job->marks.highlighted[node->index];
  gboolean chosen =
      (job->marks.selected != NULL && job->marks.selected[node->index]) || node == job->marks.target;

  if (node->flags & SEQ_NODE_DISABLED)
    draw_palette_dim(&colors, DIMMED);
  paint_card(cr, box, NODE_RADIUS, lit ? colors.highlight : colors.node,
             lit || chosen ? job->palette->accent : colors.outline, chosen ? MAX(3, 2 / job->zoom) : 1);
  paint_outputs(cr, job, node, colors.edge);

  cairo_save(cr);
  cairo_translate(cr, box.x, box.y);
  if (node->port_levels != NULL) {
    cairo_translate(cr, 0, box.height);
    cairo_rotate(cr, -G_PI_2);
  }
  paint_label(cr, draw_labels_get(job->labels, DRAW_LABEL_NAME, node->index), colors.text);
  paint_label(cr, draw_labels_get(job->labels, DRAW_LABEL_TYPE, node->index), colors.faint_text);
  paint_pill(cr, draw_labels_get(job->labels, DRAW_LABEL_PHASE, node->index), colors.background,
             colors.outline, colors.faint_text);
  paint_pill(cr, draw_labels_get(job->labels, DRAW_LABEL_BADGE, node->index), colors.accent, colors.accent,
             colors.on_accent);
  cairo_restore(cr);
}

static void
paint_whole(cairo_t *cr, const DrawJob *job)
{
  const DrawScene *scene = job->scene;
  DrawBox area = draw_box_grow(job->area, DRAW_OVERHANG);

  cairo_scale(cr, job->zoom, job->zoom);
  cairo_translate(cr, -job->area.x, -job->area.y);
  for (guint i = 0; i < scene->notes->len; i++) {
    if (draw_box_meets(scene->note_boxes[i], area))
      paint_note(cr, job, i);
  }
  for (guint i = 0; i < scene->edges->len; i++) {
    if (draw_box_meets(scene->routes[i].bounds, area))
      paint_edge(cr, job, draw_scene_edge(scene, i));
  }
  if (job->marks.edge != NULL)
    paint_edge(cr, job, job->marks.edge);
  for (guint i = 0; i < scene->nodes->len; i++) {
    if (draw_box_meets(scene->boxes[i], area))
      paint_node(cr, job, draw_scene_node(scene, i));
  }
}

void
draw_paint(cairo_t *cr, const DrawJob *job)
{
  cairo_save(cr);
  if (job->sketch)
    draw_sketch(cr, job);
  else
    paint_whole(cr, job);
  cairo_restore(cr);
}
