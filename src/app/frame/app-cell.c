#include "app/frame/app-cell.h"

#include "app/widgets/app-section.h"
#include "app/widgets/app-sizer.h"

#define ICON_SIZE 16
#define ICON_ROOM (ICON_SIZE + 6)
#define HEIGHT 22
#define DETAIL_ALPHA (G_MAXUINT16 * 6 / 10)

struct _AppCell {
  GtkWidget parent_instance;

  GtkWidget *image;
  const char *image_style;
  gboolean numeric;
  char *text;
  guint detail_start; /* in `text`; 0 if it has none */
  char *explanation;
  PangoLayout *layout;
};

G_DEFINE_FINAL_TYPE(AppCell, app_cell, GTK_TYPE_WIDGET)

static void
app_cell_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                 int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = orientation == GTK_ORIENTATION_VERTICAL ? app_scale_to_text(HEIGHT) : ICON_ROOM;
}

static gboolean
is_mirrored(AppCell *self)
{
  return gtk_widget_get_direction(GTK_WIDGET(self)) == GTK_TEXT_DIR_RTL;
}

static void
app_cell_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  AppCell *self = APP_CELL(widget);

  if (self->image == NULL)
    return;
  gtk_widget_measure(self->image, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
  gtk_widget_size_allocate(
      self->image, &(GtkAllocation){ is_mirrored(self) ? width - ICON_SIZE : 0, 0, ICON_SIZE, height }, -1);
}

static PangoLayout *
get_layout(AppCell *self)
{
  int width = gtk_widget_get_width(GTK_WIDGET(self)) - (self->image != NULL ? ICON_ROOM : 0);

  if (self->layout == NULL) {
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    gboolean is_path = strchr(self->text, G_DIR_SEPARATOR) != NULL;

    self->layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), self->text);
    if (self->numeric)
      pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"));
    if (self->detail_start > 0) {
      PangoAttribute *dimmed = pango_attr_foreground_alpha_new(DETAIL_ALPHA);

      dimmed->start_index = self->detail_start;
      pango_attr_list_insert(attributes, dimmed);
    }
    pango_layout_set_attributes(self->layout, attributes);
    pango_layout_set_single_paragraph_mode(self->layout, TRUE);
    pango_layout_set_auto_dir(self->layout, FALSE);
    pango_layout_set_ellipsize(self->layout, is_path ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_END);
    pango_layout_set_alignment(self->layout,
                               self->numeric || is_mirrored(self) ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
  }
  pango_layout_set_width(self->layout, MAX(width, 1) * PANGO_SCALE);
  return self->layout;
}

static void
app_cell_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  AppCell *self = APP_CELL(widget);
  GdkRGBA color;
  int height;

  if (self->image != NULL)
    gtk_widget_snapshot_child(widget, self->image, snapshot);
  if (self->text == NULL)
    return;
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &color);
  pango_layout_get_pixel_size(get_layout(self), NULL, &height);
  gtk_snapshot_translate(snapshot,
                         &GRAPHENE_POINT_INIT(self->image != NULL && !is_mirrored(self) ? ICON_ROOM : 0,
                                              (gtk_widget_get_height(widget) - height) >> 1));
  gtk_snapshot_append_layout(snapshot, self->layout, &color);
}

static gboolean
app_cell_query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  AppCell *self = APP_CELL(widget);

  gtk_tooltip_set_text(tooltip, self->explanation != NULL ? self->explanation : self->text);
  return self->explanation != NULL || (self->layout != NULL && pango_layout_is_ellipsized(self->layout));
}

static void
app_cell_dispose(GObject *object)
{
  AppCell *self = APP_CELL(object);

  g_clear_pointer(&self->image, gtk_widget_unparent);
  g_clear_pointer(&self->text, g_free);
  g_clear_pointer(&self->explanation, g_free);
  g_clear_object(&self->layout);
  G_OBJECT_CLASS(app_cell_parent_class)->dispose(object);
}

static void
app_cell_class_init(AppCellClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = app_cell_dispose;
  widget_class->measure = app_cell_measure;
  widget_class->size_allocate = app_cell_size_allocate;
  widget_class->snapshot = app_cell_snapshot;
  widget_class->query_tooltip = app_cell_query_tooltip;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void
app_cell_init(AppCell *self)
{
  gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
}

AppCell *
app_cell_new(gboolean has_icon, gboolean numeric)
{
  AppCell *self = g_object_new(APP_TYPE_CELL, NULL);

  self->numeric = numeric;
  if (has_icon) {
    self->image = app_icon_new(NULL);
    gtk_widget_set_parent(self->image, GTK_WIDGET(self));
  }
  return self;
}

void
app_cell_set_text(AppCell *self, const char *text, const char *detail)
{
  g_autofree char *whole = text != NULL ? g_strjoin("  ", text, detail, NULL) : NULL;

  if (g_strcmp0(whole, self->text) == 0)
    return;
  g_free(self->text);
  self->text = g_steal_pointer(&whole);
  self->detail_start = text != NULL && detail != NULL ? (guint)strlen(text) : 0;
  g_clear_object(&self->layout);
  app_set_accessible_name(self, text != NULL ? text : "");
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
app_cell_set_icon(AppCell *self, const char *icon, const char *style)
{
  if (g_strcmp0(icon, gtk_image_get_icon_name(GTK_IMAGE(self->image))) != 0)
    gtk_image_set_from_icon_name(GTK_IMAGE(self->image), icon);
  if (style != self->image_style)
    gtk_widget_set_css_classes(self->image, (const char *[]){ style, NULL });
  self->image_style = style;
}

void
app_cell_set_explanation(AppCell *self, const char *explanation)
{
  g_free(self->explanation);
  self->explanation = g_strdup(explanation);
}
