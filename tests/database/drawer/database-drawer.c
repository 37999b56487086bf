/* Draws one value at a time through the public API, as a pipeline's program would.
 *
 *   database-drawer print FILE    writes each value at once, goes on after errors, and never ends
 *   database-drawer rate FILE S   draws for S seconds, and prints the values a second
 *   database-drawer cancel FILE   draws one value, cancels that when standard input ends, and prints why it failed
 */
#include <seqfile.h>
#include <stdio.h>

static void
print_for_ever(SeqGenerator *generator)
{
  for (;;) {
    gint64 value;

    if (!seq_generator_next(generator, &value, NULL, NULL))
      g_usleep(50 * G_TIME_SPAN_MILLISECOND);
    else if (printf("%" G_GINT64_FORMAT "\n", value) < 0 || fflush(stdout) != 0)
      return;
  }
}

static gboolean
print_rate(SeqGenerator *generator, double seconds, GError **error)
{
  g_autoptr(GTimer) timer = g_timer_new();
  guint64 count = 0;
  gint64 value;

  if (!seq_generator_next(generator, &value, NULL, error))
    return FALSE;
  for (g_timer_start(timer); count % 100 != 0 || g_timer_elapsed(timer, NULL) < seconds; count++) {
    if (!seq_generator_next(generator, &value, NULL, error))
      return FALSE;
  }
  printf("%.0f\n", (double)count / g_timer_elapsed(timer, NULL));
  return TRUE;
}

static gpointer
cancel_thread(gpointer cancellable)
{
  getchar();
  g_cancellable_cancel(cancellable);
  return NULL;
}

static gboolean
draw_until_cancelled(SeqGenerator *generator, GError **error)
{
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  GThread *thread = g_thread_new("cancel", cancel_thread, cancellable);
  gint64 value;
  gboolean drew = seq_generator_next(generator, &value, cancellable, error);

  g_thread_join(thread);
  return drew;
}

int
main(int argc, char **argv)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(SeqProject) project = seq_project_new_for_path(argv[2]);
  g_autoptr(SeqSequence) sequence = seq_project_find(project, argv[2], NULL, &error);
  g_autoptr(SeqGenerator) generator =
      sequence != NULL ? seq_project_open_generator(project, sequence, NULL, &error) : NULL;

  if (generator != NULL && g_str_equal(argv[1], "print"))
    print_for_ever(generator);
  else if (generator != NULL && g_str_equal(argv[1], "rate"))
    print_rate(generator, g_ascii_strtod(argv[3], NULL), &error);
  else if (generator != NULL)
    draw_until_cancelled(generator, &error);
  if (error != NULL)
    fprintf(stderr, "%s\n", error->message);
  return error != NULL;
}
