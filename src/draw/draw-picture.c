#include "draw/draw-picture.h"

#include <cairo-svg.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#define PNG_SCALE 2
#define PNG_LONGEST_SIDE 16000.0
#define PNG_MOST_PIXELS 48e6

static cairo_status_t
append_cb(void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append(bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_status_t
paint_on(cairo_surface_t *surface, const DrawJob *job)
{
  cairo_t *cr = cairo_create(surface);
  cairo_status_t status;

  draw_color_use(cr, job->palette->background);
  cairo_paint(cr);
  draw_paint(cr, job);
  status = cairo_status(cr);
  cairo_destroy(cr);
  return status;
}

static cairo_status_t
make_svg(DrawJob *job, GByteArray *bytes)
{
  cairo_surface_t *surface = cairo_svg_surface_create_for_stream(
      append_cb, bytes, ceil(job->area.width * job->zoom), ceil(job->area.height * job->zoom));
  cairo_status_t status;

  cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
  status = paint_on(surface, job);
  cairo_surface_finish(surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status(surface);
  cairo_surface_destroy(surface);
  return status;
}

static cairo_status_t
make_png(DrawJob *job, GByteArray *bytes)
{
  double largest = MIN(PNG_LONGEST_SIDE / MAX(job->area.width, job->area.height),
                       sqrt(PNG_MOST_PIXELS / (job->area.width * job->area.height)));
  cairo_surface_t *surface;
  cairo_status_t status;

  job->zoom = MIN(job->zoom, largest);
  job->sketch = job->zoom < DRAW_SKETCH_ZOOM;
  surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)ceil(job->area.width * job->zoom),
                                       (int)ceil(job->area.height * job->zoom));
  status = paint_on(surface, job);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_write_to_png_stream(surface, append_cb, bytes);
  cairo_surface_destroy(surface);
  return status;
}

gboolean
draw_picture_write(SeqDiagram *diagram, const char *path, const DrawPalette *palette, double scale,
                   GError **error)
{
  g_autoptr(DrawScene) scene = draw_scene_new(diagram, NULL);
  g_autoptr(DrawLabels) labels = draw_labels_new(scene, "Sans");
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  gboolean is_svg = seq_path_has_extension(path, ".svg");
  DrawJob job = { .scene = scene,
                  .labels = labels,
                  .palette = palette,
                  .area = scene->bounds,
                  .zoom = scale > 0 ? scale
                          : is_svg  ? 1
                                    : PNG_SCALE };
  cairo_status_t status;

  if (!is_svg && !seq_path_has_extension(path, ".png")) {
    g_set_error(error, SEQ_ERROR, SEQ_ERROR_INVALID, _("%s: a picture’s name must end in .svg or .png."),
                path);
    return FALSE;
  }
  status = is_svg ? make_svg(&job, bytes) : make_png(&job, bytes);
  if (status != CAIRO_STATUS_SUCCESS) {
    g_set_error(error, SEQ_ERROR, SEQ_ERROR_IO, _("Cannot draw %s: %s"), path,
                cairo_status_to_string(status));
    return FALSE;
  }
  return seq_file_save(path, bytes->data, bytes->len, error);
}
