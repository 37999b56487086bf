#include "app/widgets/app-cells.h"

#include "app/widgets/app-section.h"
#include "app/widgets/app-sizer.h"

#define ICON_SIZE 16
#define HEIGHT 22
#define FAINT_ALPHA (G_MAXUINT16 * 7 / 10)

typedef struct {
  char *text;
  guint faint_from; /* in `text` */
  char *explanation;
  gboolean has_icon_room;
  gboolean numeric;
  int least_width;
  gboolean expands;

  GtkWidget *image;
  const char *image_style;
  PangoLayout *layout;
  int x; /* these two are without the margins */
  int width;
} Slot;

struct _AppCells {
  GtkWidget parent_instance;

  GArray *slots;
  GtkAdjustment *followed;
};

G_DEFINE_FINAL_TYPE(AppCells, app_cells, GTK_TYPE_WIDGET)

static Slot *
get_slot(AppCells *self, guint position)
{
  return &g_array_index(self->slots, Slot, position);
}

static void
clear_slot(gpointer data)
{
  Slot *slot = data;

  g_free(slot->text);
  g_free(slot->explanation);
  g_clear_pointer(&slot->image, gtk_widget_unparent);
  g_clear_object(&slot->layout);
}

static int
get_least_width(AppCells *self)
{
  int width = 0;

  for (guint i = 0; i < self->slots->len; i++)
    width += get_slot(self, i)->least_width;
  return width;
}

static void
app_cells_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                  int *minimum_baseline, int *natural_baseline)
{
  AppCells *self = APP_CELLS(widget);

  if (orientation == GTK_ORIENTATION_VERTICAL)
    *minimum = *natural = app_scale_to_text(HEIGHT);
  else
    *minimum = *natural = self->followed == NULL ? get_least_width(self) : 0;
}

static gboolean
is_mirrored(AppCells *self)
{
  return gtk_widget_get_direction(GTK_WIDGET(self)) == GTK_TEXT_DIR_RTL;
}

static void
app_cells_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  AppCells *self = APP_CELLS(widget);
  int least = get_least_width(self);
  int whole = MAX(width, least);
  int scrolled = self->followed != NULL ? (int)gtk_adjustment_get_value(self->followed) : 0;
  int taken = 0;

  for (guint i = 0; i < self->slots->len; i++) {
    Slot *slot = get_slot(self, i);
    int own = slot->least_width + (slot->expands ? whole - least : 0);

    slot->x = (is_mirrored(self) ? whole - taken - own : taken) - scrolled + APP_CELL_MARGIN;
    slot->width = own - 2 * APP_CELL_MARGIN;
    taken += own;
    if (slot->image != NULL) {
      int x = slot->x + (is_mirrored(self) ? slot->width - ICON_SIZE : 0);

      gtk_widget_measure(slot->image, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
      gtk_widget_size_allocate(slot->image, &(GtkAllocation){ x, 0, ICON_SIZE, height }, -1);
    }
  }
}

static PangoLayout *
create_layout(AppCells *self, const Slot *slot)
{
  PangoLayout *layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), slot->text);
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();

  if (slot->numeric)
    pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"));
  if (slot->text[slot->faint_from] != '\0') {
    PangoAttribute *faint = pango_attr_foreground_alpha_new(FAINT_ALPHA);

    faint->start_index = slot->faint_from;
    pango_attr_list_insert(attributes, faint);
  }
  pango_layout_set_attributes(layout, attributes);
  pango_layout_set_single_paragraph_mode(layout, TRUE);
  pango_layout_set_auto_dir(layout, FALSE);
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_alignment(layout,
                             slot->numeric || is_mirrored(self) ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
  return layout;
}

static void
draw_text(AppCells *self, Slot *slot, GtkSnapshot *snapshot, const GdkRGBA *color)
{
  int indent = slot->has_icon_room ? APP_CELL_ICON_ROOM : 0;
  int width = (slot->width - indent) * PANGO_SCALE;
  int height;

  if (slot->text == NULL || width <= 0)
    return;
  if (slot->layout == NULL)
    slot->layout = create_layout(self, slot);
  pango_layout_set_width(slot->layout, width);
  pango_layout_get_pixel_size(slot->layout, NULL, &height);
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot,
                         &GRAPHENE_POINT_INIT(slot->x + (is_mirrored(self) ? 0 : indent),
                                              (gtk_widget_get_height(GTK_WIDGET(self)) - height) >> 1));
  gtk_snapshot_append_layout(snapshot, slot->layout, color);
  gtk_snapshot_restore(snapshot);
}

static void
app_cells_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  AppCells *self = APP_CELLS(widget);
  GdkRGBA color;

  GTK_WIDGET_CLASS(app_cells_parent_class)->snapshot(widget, snapshot);
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &color);
  for (guint i = 0; i < self->slots->len; i++)
    draw_text(self, get_slot(self, i), snapshot, &color);
}

int
app_cells_pick(AppCells *self, double x)
{
  for (guint i = 0; i < self->slots->len; i++) {
    const Slot *slot = get_slot(self, i);

    if (x >= slot->x - APP_CELL_MARGIN && x < slot->x + slot->width + APP_CELL_MARGIN)
      return (int)i;
  }
  return -1;
}

static gboolean
app_cells_query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  int position = app_cells_pick(APP_CELLS(widget), x);
  const Slot *slot = position >= 0 ? get_slot(APP_CELLS(widget), (guint)position) : NULL;

  if (slot == NULL)
    return FALSE;
  gtk_tooltip_set_text(tooltip, slot->explanation != NULL ? slot->explanation : slot->text);
  gtk_tooltip_set_tip_area(tooltip,
                           &(GdkRectangle){ slot->x, 0, slot->width, gtk_widget_get_height(widget) });
  return slot->explanation != NULL || (slot->layout != NULL && pango_layout_is_ellipsized(slot->layout));
}

static void
app_cells_dispose(GObject *object)
{
  AppCells *self = APP_CELLS(object);

  g_clear_pointer(&self->slots, g_array_unref);
  g_clear_object(&self->followed);
  G_OBJECT_CLASS(app_cells_parent_class)->dispose(object);
}

static void
app_cells_class_init(AppCellsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = app_cells_dispose;
  widget_class->measure = app_cells_measure;
  widget_class->size_allocate = app_cells_size_allocate;
  widget_class->snapshot = app_cells_snapshot;
  widget_class->query_tooltip = app_cells_query_tooltip;
  gtk_widget_class_set_css_name(widget_class, "cells");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void
app_cells_init(AppCells *self)
{
  self->slots = g_array_new(FALSE, TRUE, sizeof(Slot));
  g_array_set_clear_func(self->slots, clear_slot);
  gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
}

AppCells *
app_cells_new(void)
{
  return g_object_new(APP_TYPE_CELLS, NULL);
}

static void
set_text(AppCells *self, Slot *slot, const AppCell *cell)
{
  g_autofree char *text = cell->text != NULL ? g_strjoin("  ", cell->text, cell->detail, NULL) : NULL;
  guint faint_from = cell->faint || cell->text == NULL ? 0 : (guint)strlen(cell->text);

  if (g_strcmp0(text, slot->text) == 0 && faint_from == slot->faint_from && cell->numeric == slot->numeric)
    return;
  g_free(slot->text);
  slot->text = g_steal_pointer(&text);
  slot->faint_from = faint_from;
  slot->numeric = cell->numeric;
  g_clear_object(&slot->layout);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
set_icon(AppCells *self, Slot *slot, const AppCell *cell)
{
  if (cell->icon == NULL || cell->width == 0) {
    g_clear_pointer(&slot->image, gtk_widget_unparent);
    slot->image_style = NULL;
    return;
  }
  if (slot->image == NULL) {
    slot->image = app_icon_new(cell->icon);
    gtk_widget_set_parent(slot->image, GTK_WIDGET(self));
  } else if (g_strcmp0(cell->icon, gtk_image_get_icon_name(GTK_IMAGE(slot->image))) != 0) {
    gtk_image_set_from_icon_name(GTK_IMAGE(slot->image), cell->icon);
  }
  if (cell->icon_style != slot->image_style)
    gtk_widget_set_css_classes(slot->image, (const char *[]){ cell->icon_style, NULL });
  slot->image_style = cell->icon_style;
}

void
app_cells_set(AppCells *self, guint position, const AppCell *cell)
{
  Slot *slot = get_slot(self, position);

  if (cell->width != slot->least_width || cell->expands != slot->expands)
    gtk_widget_queue_resize(GTK_WIDGET(self));
  slot->least_width = cell->width;
  slot->expands = cell->expands;
  slot->has_icon_room = cell->has_icon_room;
  g_free(slot->explanation);
  slot->explanation = cell->explanation != NULL ? g_utf8_make_valid(cell->explanation, -1) : NULL;
  set_text(self, slot, cell);
  set_icon(self, slot, cell);
}

void
app_cells_set_count(AppCells *self, guint count)
{
  if (count != self->slots->len)
    gtk_widget_queue_resize(GTK_WIDGET(self));
  g_array_set_size(self->slots, count);
}

static void
scrolled_cb(GtkWidget *self)
{
  gtk_widget_queue_allocate(self);
  gtk_widget_queue_draw(self);
}

void
app_cells_follow(AppCells *self, GtkAdjustment *adjustment)
{
  self->followed = g_object_ref(adjustment);
  gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
  g_signal_connect_object(adjustment, "value-changed", G_CALLBACK(scrolled_cb), self, G_CONNECT_SWAPPED);
}
