/* Preloaded into a GTK program. Prints "shown" after the first frame that has a diagram, or the very first
 * frame of a program that has no canvas. With PROBE_STEPS, it then takes one step a frame (i and o zoom in and
 * out; l, r, u and d pan) and prints each frame's microseconds. Then it ends the program. */
#include "probe.h"

#include <stdio.h>
#include <unistd.h>

#define NOTCHES 0.5 /* of the wheel, for each step of panning */

static const char *steps;
static gint64 began;

static void
scroll(GtkWidget *canvas, double dx, double dy)
{
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(canvas);
  gboolean handled;

  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);

    if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
      g_signal_emit_by_name(controller, "scroll", dx * NOTCHES, dy * NOTCHES, &handled);
  }
}

static gboolean
step_cb(GtkWidget *canvas, GdkFrameClock *clock, gpointer unused)
{
  char step = *steps++;

  if (step == '\0')
    _exit(0);
  began = g_get_monotonic_time();
  if (step == 'i' || step == 'o')
    gtk_widget_activate_action(canvas, step == 'i' ? "win.zoom-in" : "win.zoom-out", NULL);
  else
    scroll(canvas, (step == 'r') - (step == 'l'), (step == 'd') - (step == 'u'));
  return G_SOURCE_CONTINUE;
}

static void
start_steps_cb(gpointer canvas)
{
  gtk_widget_add_tick_callback(canvas, step_cb, NULL, NULL);
}

static gboolean
after_paint_cb(GSignalInvocationHint *hint, guint count, const GValue *values, gpointer unused)
{
  g_autoptr(GtkWidget) window = g_list_model_get_item(gtk_window_get_toplevels(), 0);
  GActionGroup *actions = G_ACTION_GROUP(window);

  if (g_type_from_name("AppWindow") != 0 && !g_action_group_get_action_enabled(actions, "zoom-fit"))
    return TRUE;
  gdk_display_sync(gtk_widget_get_display(window));
  if (steps == NULL) {
    steps = g_getenv("PROBE_STEPS");
    dprintf(STDOUT_FILENO, "shown\n");
    if (steps == NULL)
      _exit(0);
    g_timeout_add_once(1000, start_steps_cb, probe_find(window, "AppCanvas"));
  } else if (began != 0) {
    dprintf(STDOUT_FILENO, "%d\n", (int)(g_get_monotonic_time() - began));
    began = 0;
  }
  return TRUE;
}

__attribute__((constructor)) static void
install(void)
{
  probe_hook("after-paint", after_paint_cb);
}
