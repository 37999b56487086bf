/* Prints a line for each turn of the main loop: when it ended on the monotonic clock, how long it took, and
 * how much of that the main thread ran, in microseconds; and whether it drew a frame. It lets "sheet.sort" and
 * "table.group", which a user reaches by View Options, be activated as actions of the application. */
#include "probe.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

static gboolean painted;

static gint64
read_clock(clockid_t clock)
{
  struct timespec now;

  clock_gettime(clock, &now);
  return now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

static void
forward_cb(GSimpleAction *action, GVariant *number, gpointer application)
{
  gtk_widget_activate_action_variant(
      probe_find(GTK_WIDGET(gtk_application_get_active_window(application)), "AppSheet"),
      g_action_get_name(G_ACTION(action)), number);
}

static int
poll_cb(GPollFD *files, guint count, int timeout)
{
  static const GActionEntry actions[] = { { "sheet.sort", forward_cb, "i" },
                                          { "table.group", forward_cb, "i" } };
  static gint64 began;
  static gint64 ran;
  gint64 now = read_clock(CLOCK_MONOTONIC);
  int result;

  if (began == 0)
    g_action_map_add_action_entries(G_ACTION_MAP(g_application_get_default()), actions, G_N_ELEMENTS(actions),
                                    g_application_get_default());
  else
    dprintf(STDOUT_FILENO, "turn %" G_GINT64_FORMAT " %d %d %d\n", now, (int)(now - began),
            (int)(read_clock(CLOCK_THREAD_CPUTIME_ID) - ran), painted);
  painted = FALSE;
  result = g_poll(files, count, timeout);
  began = read_clock(CLOCK_MONOTONIC);
  ran = read_clock(CLOCK_THREAD_CPUTIME_ID);
  return result;
}

/* From the first frame on: before that there is no window to stall. */
static gboolean
paint_cb(GSignalInvocationHint *hint, guint count, const GValue *values, gpointer unused)
{
  g_main_context_set_poll_func(NULL, poll_cb);
  painted = TRUE;
  return TRUE;
}

__attribute__((constructor)) static void
install(void)
{
  probe_hook("paint", paint_cb);
}
