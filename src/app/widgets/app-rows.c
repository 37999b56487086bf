#include "app/widgets/app-rows.h"

#define OBJECT_KEY "app-row-object"
#define MENU_FUNC_KEY "app-row-menu-func"
#define POPOVER_KEY "app-row-popover"
#define LABEL_KEY "app-drag-label"

static gboolean
holds(GListStore *store, guint position, gpointer row)
{
  g_autoptr(GObject) held = g_list_model_get_item(G_LIST_MODEL(store), position);

  return held == row;
}

void
app_rows_replace(GListStore *store, GPtrArray *rows)
{
  guint count = g_list_model_get_n_items(G_LIST_MODEL(store));
  guint common = MIN(count, rows->len);
  guint head = 0;
  guint tail = 0;

  while (head < common && holds(store, head, rows->pdata[head]))
    head++;
  while (head + tail < common && holds(store, count - 1 - tail, rows->pdata[rows->len - 1 - tail]))
    tail++;
  if (head + tail < MAX(count, rows->len))
    g_list_store_splice(store, head, count - head - tail, rows->len > 0 ? rows->pdata + head : NULL,
                        rows->len - head - tail);
}

void
app_rows_tag(GtkWidget *row, gpointer object)
{
  g_object_set_data_full(G_OBJECT(row), OBJECT_KEY, g_object_ref(object), g_object_unref);
}

gpointer
app_rows_get_object(GtkWidget *row)
{
  return row != NULL ? g_object_get_data(G_OBJECT(row), OBJECT_KEY) : NULL;
}

void
app_rows_set_expanded(GtkWidget *row, gboolean can_expand, gboolean expanded)
{
  if (can_expand)
    gtk_accessible_update_state(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_STATE_EXPANDED, expanded, -1);
  else
    gtk_accessible_reset_state(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_STATE_EXPANDED);
}

static GtkWidget *
find_row_around(GtkWidget *widget)
{
  while (widget != NULL && app_rows_get_object(widget) == NULL)
    widget = gtk_widget_get_parent(widget);
  return widget;
}

GtkWidget *
app_rows_find_at(GtkWidget *list, double x, double y)
{
  return find_row_around(gtk_widget_pick(list, x, y, GTK_PICK_DEFAULT));
}

GtkWidget *
app_rows_find_focused(GtkWidget *list)
{
  GtkRoot *root = gtk_widget_get_root(list);
  GtkWidget *focus = root != NULL ? gtk_root_get_focus(root) : NULL;

  return focus != NULL && gtk_widget_is_ancestor(focus, list) ? find_row_around(focus) : NULL;
}

static void
drop_popover(GtkWidget *area)
{
  GtkWidget *popover = g_object_steal_data(G_OBJECT(area), POPOVER_KEY);

  if (popover != NULL)
    gtk_widget_unparent(popover);
}

static void
show_menu(GtkWidget *area, GtkWidget *row, double x, double y)
{
  AppRowMenuFunc create = (AppRowMenuFunc)g_object_get_data(G_OBJECT(area), MENU_FUNC_KEY);
  g_autoptr(GMenuModel) menu = create(area, row);
  GtkWidget *popover;

  if (menu == NULL)
    return;
  drop_popover(area);
  popover = gtk_popover_menu_new_from_model(menu);
  g_object_set_data(G_OBJECT(area), POPOVER_KEY, popover);
  gtk_widget_set_parent(popover, area);
  gtk_widget_set_halign(popover, GTK_ALIGN_START);
  gtk_popover_set_has_arrow(GTK_POPOVER(popover), FALSE);
  gtk_popover_set_pointing_to(GTK_POPOVER(popover), &(GdkRectangle){ (int)x, (int)y, 1, 1 });
  if (row != NULL)
    g_signal_connect_object(popover, "closed", G_CALLBACK(gtk_widget_grab_focus), row,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_popover_popup(GTK_POPOVER(popover));
}

static void
long_press_cb(GtkGesture *gesture, double x, double y, GtkWidget *area)
{
  gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  show_menu(area, app_rows_find_at(area, x, y), x, y);
}

static void
right_click_cb(GtkGesture *gesture, int count, double x, double y, GtkWidget *area)
{
  long_press_cb(gesture, x, y, area);
}

static gboolean
menu_key_cb(GtkWidget *area, GVariant *arguments, gpointer user_data)
{
  GtkWidget *row = app_rows_find_focused(area);
  graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, 0, 0);

  if (row != NULL && !gtk_widget_compute_bounds(row, area, &bounds))
    return FALSE;
  show_menu(area, row, bounds.origin.x + 48, bounds.origin.y + bounds.size.height);
  return TRUE;
}

void
app_rows_add_menu(GtkWidget *area, AppRowMenuFunc create)
{
  GtkGesture *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL);
  GtkGesture *press = g_object_new(GTK_TYPE_GESTURE_LONG_PRESS, "touch-only", TRUE, NULL);
  GtkEventController *keys = gtk_shortcut_controller_new();

  g_object_set_data(G_OBJECT(area), MENU_FUNC_KEY, (gpointer)create);
  g_signal_connect(area, "unmap", G_CALLBACK(drop_popover), NULL);
  g_signal_connect(click, "pressed", G_CALLBACK(right_click_cb), area);
  g_signal_connect(press, "pressed", G_CALLBACK(long_press_cb), area);
  gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                       gtk_shortcut_new(gtk_shortcut_trigger_parse_string("Menu|<Shift>F10"),
                                                        gtk_callback_action_new(menu_key_cb, NULL, NULL)));
  gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(click));
  gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(press));
  gtk_widget_add_controller(area, keys);
}

static GdkContentProvider *
prepare_cb(GtkDragSource *source, double x, double y, GdkContentProvider *(*provide)(gpointer, const char **))
{
  GtkWidget *list = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(source));
  gpointer object = app_rows_get_object(app_rows_find_at(list, x, y));
  const char *label = NULL;
  GdkContentProvider *content = object != NULL ? provide(object, &label) : NULL;

  g_object_set_data_full(G_OBJECT(source), LABEL_KEY, g_strdup(label), g_free);
  return content;
}

static void
drag_begin_cb(GtkDragSource *source, GdkDrag *drag)
{
  GtkWidget *label = gtk_label_new(g_object_get_data(G_OBJECT(source), LABEL_KEY));

  gtk_widget_add_css_class(label, "dragged");
  gtk_drag_icon_set_child(GTK_DRAG_ICON(gtk_drag_icon_get_for_drag(drag)), label);
  gdk_drag_set_hotspot(drag, -12, -12);
}

void
app_rows_add_drag(GtkWidget *list, GdkContentProvider *(*provide)(gpointer object, const char **out_label))
{
  GtkDragSource *source = gtk_drag_source_new();

  gtk_drag_source_set_actions(source, GDK_ACTION_COPY | GDK_ACTION_LINK);
  gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(source), GTK_PHASE_CAPTURE);
  g_signal_connect(source, "prepare", G_CALLBACK(prepare_cb), (gpointer)provide);
  g_signal_connect(source, "drag-begin", G_CALLBACK(drag_begin_cb), NULL);
  gtk_widget_add_controller(list, GTK_EVENT_CONTROLLER(source));
}

static gboolean
tab_key_cb(GtkWidget *list, guint key, guint code, GdkModifierType modifiers)
{
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(list));

  if ((key != GDK_KEY_Tab && key != GDK_KEY_ISO_Left_Tab) || (modifiers & GDK_CONTROL_MASK) ||
      gtk_widget_get_ancestor(focus, GTK_TYPE_LIST_VIEW) == NULL)
    return FALSE;
  gtk_widget_set_can_focus(list, FALSE);
  g_signal_emit_by_name(gtk_widget_get_root(list), "move-focus",
                        modifiers & GDK_SHIFT_MASK ? GTK_DIR_TAB_BACKWARD : GTK_DIR_TAB_FORWARD);
  gtk_widget_set_can_focus(list, TRUE);
  return TRUE;
}

void
app_rows_leave_on_tab(GtkWidget *list)
{
  GtkEventController *keys = gtk_event_controller_key_new();

  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(tab_key_cb), list);
  gtk_widget_add_controller(list, keys);
}
