/* bench-watch PROJECT GRAPH: watches the project and saves the graph again and again. Prints the longest
 * stall of the main loop during the first scan, then the time until each save is in the index, in ms. */
#include <seqfile.h>
#include <stdio.h>

#define SAVES 9

typedef struct {
  gint64 last;
  gint64 longest;
} Ticks;

static gboolean
tick_cb(gpointer user_data)
{
  Ticks *ticks = user_data;
  gint64 now = g_get_monotonic_time();

  ticks->longest = MAX(ticks->longest, now - ticks->last);
  ticks->last = now;
  return G_SOURCE_CONTINUE;
}

static void
run_for(gint64 microseconds)
{
  for (gint64 end = g_get_monotonic_time() + microseconds; g_get_monotonic_time() < end;)
    g_main_context_iteration(NULL, TRUE);
}

static double
time_save(SeqWatcher *watcher, const char *path)
{
  g_autoptr(SeqIndexedFile) before =
      g_object_ref(seq_index_lookup_file(seq_watcher_get_index(watcher), path));
  g_autofree char *text = NULL;
  gint64 start;

  if (!g_file_get_contents(path, &text, NULL, NULL) || !g_file_set_contents(path, text, -1, NULL))
    g_error("%s cannot be saved", path);
  start = g_get_monotonic_time();
  while (seq_index_lookup_file(seq_watcher_get_index(watcher), path) == before)
    g_main_context_iteration(NULL, TRUE);
  return (double)(g_get_monotonic_time() - start) / 1000;
}

int
main(int argc, char **argv)
{
  g_autoptr(SeqProject) project = seq_project_new_for_path(argv[1]);
  g_autoptr(SeqWatcher) watcher = seq_watcher_new(project);
  Ticks ticks = { g_get_monotonic_time() };

  g_timeout_add(2, tick_cb, &ticks);
  while (seq_watcher_get_index(watcher) == NULL)
    g_main_context_iteration(NULL, TRUE);
  tick_cb(&ticks);
  printf("%.1f\n", (double)ticks.longest / 1000);
  for (int i = 0; i < SAVES; i++) {
    run_for(G_USEC_PER_SEC / 3);
    printf("%.1f\n", time_save(watcher, argv[2]));
  }
  return 0;
}
