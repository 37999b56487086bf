/* Preloaded into a GTK program. Once the program shows its outline (if it has one) and has drawn nothing for a
 * while, prints when its last frame ended, on the monotonic clock, and the most memory that it has held.
 * With PROBE_SCROLL, a list of pixels, it then scrolls the outline by one of them each frame, and prints each
 * frame's microseconds. Then it ends the program. */
#include "probe.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define QUIET_MS 700

static gboolean painted;
static gint64 last_frame;
static gint64 step_began;
static guint quiet_source;
static char *steps;

static GtkWidget *
find_outline(GtkWidget *window)
{
  GtkWidget *sheet = probe_find(window, "AppSheet");

  return sheet != NULL ? probe_find(sheet, "GtkListView") : NULL;
}

static long
read_peak_kilobytes(void)
{
  g_autofree char *status = NULL;

  if (!g_file_get_contents("/proc/self/status", &status, NULL, NULL))
    _exit(1);
  return strtol(strstr(status, "VmHWM:") + strlen("VmHWM:"), NULL, 10);
}

static gboolean
scroll_cb(GtkWidget *outline, GdkFrameClock *clock, gpointer unused)
{
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(outline));
  double before = gtk_adjustment_get_value(adjustment);

  if (*steps == '\0')
    _exit(0);
  step_began = g_get_monotonic_time();
  gtk_adjustment_set_value(adjustment, before + g_ascii_strtod(steps, &steps));
  /* A step that goes nowhere would be a quick frame for nothing. */
  if (gtk_adjustment_get_value(adjustment) == before)
    _exit(1);
  return G_SOURCE_CONTINUE;
}

static void
quiet_cb(gpointer unused)
{
  g_autoptr(GtkWidget) window = g_list_model_get_item(gtk_window_get_toplevels(), 0);
  GtkWidget *outline = find_outline(window);

  quiet_source = 0;
  if (outline == NULL && g_type_from_name("AppWindow") != 0)
    return;
  dprintf(STDOUT_FILENO, "%" G_GINT64_FORMAT " %ld\n", last_frame, read_peak_kilobytes());
  steps = getenv("PROBE_SCROLL");
  if (steps == NULL)
    _exit(0);
  gtk_widget_add_tick_callback(outline, scroll_cb, NULL, NULL);
}

static gboolean
paint_cb(GSignalInvocationHint *hint, guint count, const GValue *values, gpointer unused)
{
  painted = TRUE;
  return TRUE;
}

static gboolean
after_paint_cb(GSignalInvocationHint *hint, guint count, const GValue *values, gpointer unused)
{
  /* The clock also ticks without drawing, as when libadwaita turns transitions on 250 ms into any program. */
  if (!painted && step_began == 0)
    return TRUE;
  painted = FALSE;
  gdk_display_sync(gdk_display_get_default());
  last_frame = g_get_monotonic_time();
  if (steps == NULL) {
    g_clear_handle_id(&quiet_source, g_source_remove);
    quiet_source = g_timeout_add_once(QUIET_MS, quiet_cb, NULL);
  } else if (step_began != 0) {
    dprintf(STDOUT_FILENO, "%d\n", (int)(last_frame - step_began));
    step_began = 0;
  }
  return TRUE;
}

__attribute__((constructor)) static void
install(void)
{
  probe_hook("paint", paint_cb);
  probe_hook("after-paint", after_paint_cb);
}
