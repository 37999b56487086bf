#include "app/widgets/app-button-bar.h"

#define SPACING 2

struct _AppButtonBar {
  GtkWidget parent_instance;

  GtkWidget *end; /* the last child */
};

G_DEFINE_FINAL_TYPE(AppButtonBar, app_button_bar, GTK_TYPE_WIDGET)

static int
natural_size(GtkWidget *widget, GtkOrientation orientation)
{
  int natural;

  gtk_widget_measure(widget, orientation, -1, NULL, &natural, NULL, NULL);
  return natural;
}

static void
app_button_bar_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                       int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = natural_size(APP_BUTTON_BAR(widget)->end, orientation);
}

static void
place(GtkWidget *child, int x, int child_width, int width, int height)
{
  gboolean mirrored = gtk_widget_get_direction(child) == GTK_TEXT_DIR_RTL;
  GtkAllocation area = { mirrored ? width - x - child_width : x, 0, child_width,
                         MAX(height, natural_size(child, GTK_ORIENTATION_VERTICAL)) };

  gtk_widget_size_allocate(child, &area, -1);
}

static void
app_button_bar_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  AppButtonBar *self = APP_BUTTON_BAR(widget);
  int room = width - natural_size(self->end, GTK_ORIENTATION_HORIZONTAL);
  int x = 0;

  for (GtkWidget *child = gtk_widget_get_first_child(widget); child != self->end;
       child = gtk_widget_get_next_sibling(child)) {
    int child_width;

    if (!gtk_widget_get_visible(child))
      continue;
    child_width = x < room ? natural_size(child, GTK_ORIENTATION_HORIZONTAL) : 1;
    gtk_widget_set_child_visible(child, x + child_width <= room);
    if (x + child_width <= room)
      place(child, x, child_width, width, height);
    x += child_width + SPACING;
  }
  place(self->end, room, width - room, width, height);
}

static void
app_button_bar_dispose(GObject *object)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(object))) != NULL;)
    gtk_widget_unparent(child);
  G_OBJECT_CLASS(app_button_bar_parent_class)->dispose(object);
}

static void
app_button_bar_class_init(AppButtonBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = app_button_bar_dispose;
  widget_class->measure = app_button_bar_measure;
  widget_class->size_allocate = app_button_bar_size_allocate;
  gtk_widget_class_set_css_name(widget_class, "buttonbar");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_TOOLBAR);
}

static void
app_button_bar_init(AppButtonBar *self)
{
  self->end = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING);
  gtk_widget_set_parent(self->end, GTK_WIDGET(self));
}

AppButtonBar *
app_button_bar_new(void)
{
  return g_object_new(APP_TYPE_BUTTON_BAR, NULL);
}

void
app_button_bar_add(AppButtonBar *self, GtkWidget *widget)
{
  gtk_widget_insert_before(widget, GTK_WIDGET(self), self->end);
}

void
app_button_bar_add_end(AppButtonBar *self, GtkWidget *widget)
{
  gtk_box_prepend(GTK_BOX(self->end), widget);
}
