/* No file monitor reports a lock, or a write through a mapping, so the window looks for itself. */
#include "app/positions/app-positions.h"

#define INTERVAL_SECONDS 1

static gboolean
look_cb(gpointer window)
{
  GdkSurface *surface = gtk_native_get_surface(window);

  if (gtk_widget_get_mapped(window) &&
      !(gdk_toplevel_get_state(GDK_TOPLEVEL(surface)) & GDK_TOPLEVEL_STATE_MINIMIZED)) {
    app_window_refresh_statuses(window, FALSE);
    app_history_refresh(window);
  }
  return G_SOURCE_CONTINUE;
}

static void
stop(gpointer source)
{
  g_source_remove(GPOINTER_TO_UINT(source));
}

void
app_live_start(AppWindow *window)
{
  guint source = g_timeout_add_seconds(INTERVAL_SECONDS, look_cb, window);

  g_object_set_data_full(G_OBJECT(window), "positions-live", GUINT_TO_POINTER(source), stop);
}
