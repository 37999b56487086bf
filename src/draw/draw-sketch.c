#include "draw/draw-sketch.h"

#include <math.h>

/* Covers the box, `rim` pixels more on each side, and at least one pixel. */
static void
add_box(cairo_t *cr, const DrawJob *job, DrawBox box, int rim)
{
  double left = round((box.x - job->area.x) * job->zoom) - rim;
  double top = round((box.y - job->area.y) * job->zoom) - rim;
  double right = round((box.x + box.width - job->area.x) * job->zoom) + rim;
  double bottom = round((box.y + box.height - job->area.y) * job->zoom) + rim;

  if (!draw_box_meets(box, job->area))
    return;
  cairo_rectangle(cr, left, top, MAX(right - left, 1), MAX(bottom - top, 1));
}

static void
sketch_route(cairo_t *cr, const DrawJob *job, const DrawRoute *route, int rim)
{
  if (route->bounds.height * job->zoom < 1) {
    add_box(cr, job, route->bounds, rim);
    return;
  }
  for (guint i = 1; i < route->count; i++)
    add_box(cr, job, draw_box_between(route->points[i - 1], route->points[i]), rim);
}

static void
sketch_nodes(cairo_t *cr, const DrawJob *job, guint32 color, int rim,
             gboolean (*wanted)(const DrawJob *, const SeqNode *))
{
  draw_color_use(cr, color);
  for (guint i = 0; i < job->scene->nodes->len; i++) {
    if (draw_box_meets(job->scene->boxes[i], job->area) && wanted(job, draw_scene_node(job->scene, i)))
      add_box(cr, job, job->scene->boxes[i], rim);
  }
  cairo_fill(cr);
}

static gboolean
is_marked(const DrawJob *job, const SeqNode *node)
{
  return node == job->marks.target || (job->marks.selected != NULL && job->marks.selected[node->index]) ||
         (job->marks.highlighted != NULL && job->marks.highlighted[node->index]);
}

static gboolean
is_disabled(const DrawJob *job, const SeqNode *node)
{
  return (node->flags & SEQ_NODE_DISABLED) != 0;
}

static gboolean
is_plain(const DrawJob *job, const SeqNode *node)
{
  return !is_disabled(job, node) && node->sequences->len == 0;
}

static gboolean
is_numbering(const DrawJob *job, const SeqNode *node)
{
  return !is_disabled(job, node) && node->sequences->len > 0;
}

void
draw_sketch(cairo_t *cr, const DrawJob *job)
{
  const DrawScene *scene = job->scene;
  const DrawPalette *palette = job->palette;

  for (guint i = 0; i < scene->notes->len; i++) {
    draw_color_use(cr, draw_palette_tint_note(palette, g_ptr_array_index(scene->notes, i)));
    add_box(cr, job, scene->note_boxes[i], 0);
    cairo_fill(cr);
  }
  draw_color_use(cr, palette->edge);
  for (guint i = 0; i < scene->edges->len; i++) {
    if (draw_box_meets(scene->routes[i].bounds, job->area))
      sketch_route(cr, job, &scene->routes[i], 0);
  }
  cairo_fill(cr);
  draw_color_use(cr, palette->accent);
  if (job->marks.edge != NULL)
    sketch_route(cr, job, &scene->routes[job->marks.edge->index], 1);
  cairo_fill(cr);

  sketch_nodes(cr, job, palette->text, 2, is_marked);
  sketch_nodes(cr, job, draw_color_mix(palette->background, palette->outline, 0.25), 0, is_disabled);
  sketch_nodes(cr, job, draw_color_mix(palette->background, palette->outline, 0.7), 0, is_plain);
  sketch_nodes(cr, job, palette->accent, 0, is_numbering);
}
