/* draw-rate WORK FILE THREADS CACHED COUNT: prints how many values a second THREADS threads get, drawing
 * COUNT each. WORK is "generator", "project" (FILE is then a definition in one), or a peer: "sync" (write and fdatasync) or "mutex" (lock, add, unlock). */
#include <fcntl.h>
#include <pthread.h>
#include <seqfile.h>
#include <stdio.h>
#include <unistd.h>

static const char *path;
static gint64 count;
static SeqGenerator *generator;

static gpointer
run_generator(gpointer unused)
{
  SeqGenerator *shared = generator;
  gint64 value;

  for (gint64 left = count; left > 0; left--) {
    if (!seq_generator_next(shared, &value, NULL, NULL))
      g_error("a draw failed");
  }
  return NULL;
}

static gpointer
run_sync(gpointer unused)
{
  int fd = open(path, O_WRONLY | O_CLOEXEC);

  for (gint64 value = 0; value < count; value++) {
    gint64 bytes = GINT64_TO_BE(value);

    if (pwrite(fd, &bytes, sizeof bytes, 0) != sizeof bytes || fdatasync(fd) != 0)
      g_error("a write failed");
  }
  close(fd);
  return NULL;
}

static gpointer
run_mutex(gpointer unused)
{
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  static volatile gint64 value;

  for (gint64 left = count; left > 0; left--) {
    pthread_mutex_lock(&mutex);
    value++;
    pthread_mutex_unlock(&mutex);
  }
  return NULL;
}

static SeqGenerator *
open_in_project(void)
{
  g_autoptr(SeqProject) project = seq_project_new_for_path(path);
  g_autoptr(SeqSequence) sequence = seq_project_find(project, path, NULL, NULL);

  return seq_project_open_generator(project, sequence, NULL, NULL);
}

int
main(int argc, char **argv)
{
  g_autoptr(SeqDefinition) definition = seq_definition_new("bench", 1, 1);
  g_autoptr(GPtrArray) threads =
      g_ptr_array_new_with_free_func((GDestroyNotify)(void (*)(void))g_thread_join);
  GThreadFunc work;
  gint64 thread_count;
  gint64 start;

  if (argc != 6 || !seq_number_parse(argv[3], &thread_count, NULL) ||
      !seq_number_parse(argv[4], &definition->cached, NULL) || !seq_number_parse(argv[5], &count, NULL))
    return 2;
  work = g_str_equal(argv[1], "sync") ? run_sync : g_str_equal(argv[1], "mutex") ? run_mutex : run_generator;
  path = argv[2];
  seq_definition_set_state_file(definition, path, NULL);
  generator = g_str_equal(argv[1], "project") ? open_in_project() : seq_generator_new(definition, NULL);
  seq_generator_set_cached(generator, definition->cached);

  start = g_get_monotonic_time();
  for (gint64 i = 0; i < thread_count; i++)
    g_ptr_array_add(threads, g_thread_new("drawer", work, NULL));
  g_ptr_array_set_size(threads, 0);
  printf("%f\n", (double)(count * thread_count) * G_USEC_PER_SEC / (double)(g_get_monotonic_time() - start));
  g_object_unref(generator);
  return 0;
}
