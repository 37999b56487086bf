#include "app/widgets/app-sizer.h"

#define DEFAULT_DPI (96 * 1024)
#define USUAL_FONT_SIZE (11 * PANGO_SCALE)

struct _AppSizer {
  GtkWidget parent_instance;

  GtkWidget *child;
  int wished_width;
  int reported_width;
  guint report_source;
};

G_DEFINE_FINAL_TYPE(AppSizer, app_sizer, GTK_TYPE_WIDGET)

static GtkSizeRequestMode
app_sizer_get_request_mode(GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
app_sizer_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                  int *minimum_baseline, int *natural_baseline)
{
  AppSizer *self = APP_SIZER(widget);
  int least_width;
  int width;

  gtk_widget_measure(self->child, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
  width = MAX(least_width, self->wished_width);
  if (orientation == GTK_ORIENTATION_HORIZONTAL) {
    *minimum = least_width;
    *natural = width;
    return;
  }
  /* A scrolled window asks without a width, which would count each wrapping label as one line. */
  gtk_widget_measure(self->child, orientation, for_size < 0 ? width : MAX(for_size, least_width), minimum,
                     natural, NULL, NULL);
  if (for_size < 0)
    *minimum = 0;
}

static gboolean
report_cb(gpointer user_data)
{
  AppSizer *self = user_data;

  self->report_source = 0;
  g_signal_emit_by_name(self, "width-changed");
  return G_SOURCE_REMOVE;
}

static void
app_sizer_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  AppSizer *self = APP_SIZER(widget);

  gtk_widget_allocate(self->child, width, height, baseline, NULL);
  /* Handlers change the layout, which must not happen in the middle of it. */
  if (width != self->reported_width && self->report_source == 0)
    self->report_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, report_cb, self, NULL);
  self->reported_width = width;
}

static void
app_sizer_compute_expand(GtkWidget *widget, gboolean *hexpand, gboolean *vexpand)
{
  *vexpand = gtk_widget_compute_expand(APP_SIZER(widget)->child, GTK_ORIENTATION_VERTICAL);
}

static void
app_sizer_dispose(GObject *object)
{
  AppSizer *self = APP_SIZER(object);

  g_clear_handle_id(&self->report_source, g_source_remove);
  g_clear_pointer(&self->child, gtk_widget_unparent);
  G_OBJECT_CLASS(app_sizer_parent_class)->dispose(object);
}

static void
app_sizer_class_init(AppSizerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = app_sizer_dispose;
  widget_class->get_request_mode = app_sizer_get_request_mode;
  widget_class->measure = app_sizer_measure;
  widget_class->size_allocate = app_sizer_size_allocate;
  widget_class->compute_expand = app_sizer_compute_expand;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  g_signal_new("width-changed", APP_TYPE_SIZER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
app_sizer_init(AppSizer *self)
{
}

GtkWidget *
app_sizer_new(GtkWidget *child, int width)
{
  AppSizer *self = g_object_new(APP_TYPE_SIZER, NULL);

  self->child = child;
  self->wished_width = width;
  gtk_widget_set_parent(child, GTK_WIDGET(self));
  return GTK_WIDGET(self);
}

void
app_sizer_set_width(AppSizer *self, int width)
{
  self->wished_width = width;
  gtk_widget_queue_resize(GTK_WIDGET(self));
}

static double text_scale; /* every row of a list asks for it */

static void
read_text_scale(GtkSettings *settings)
{
  g_autofree char *name = NULL;
  g_autoptr(PangoFontDescription) font = NULL;
  double scale;
  int dpi;

  g_object_get(settings, "gtk-xft-dpi", &dpi, "gtk-font-name", &name, NULL);
  font = pango_font_description_from_string(name);
  scale = (double)pango_font_description_get_size(font) / USUAL_FONT_SIZE;
  if (pango_font_description_get_size_is_absolute(font))
    scale *= 72.0 / 96;
  else if (dpi > 0)
    scale *= (double)dpi / DEFAULT_DPI;
  text_scale = MAX(scale, 1);
}

int
app_scale_to_text(int length)
{
  if (text_scale == 0) {
    g_signal_connect(gtk_settings_get_default(), "notify::gtk-xft-dpi", G_CALLBACK(read_text_scale), NULL);
    g_signal_connect(gtk_settings_get_default(), "notify::gtk-font-name", G_CALLBACK(read_text_scale), NULL);
    read_text_scale(gtk_settings_get_default());
  }
  return (int)(length * text_scale);
}
