/* Processes on one state file: killed, racing, and beside a stand-in for the Clover engine. */
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "store/store-support.h"

#define MAX_VALUES (1 << 24)
#define WORKERS 8
#define THREADS 4
#define CACHED 5

/* Shared by all processes of a test. */
static struct {
  atomic_int drawn;
  atomic_int repeats;
  atomic_int busy;
  atomic_int locks_refused;
  atomic_bool stop;
  atomic_bool seen[MAX_VALUES];
} * tally;

static void
count_value(gint64 value)
{
  g_assert_cmpint(value, >, 0);
  g_assert_cmpint(value, <, MAX_VALUES);
  tally->repeats += atomic_exchange(&tally->seen[value], TRUE);
  tally->drawn++;
}

static void
new_tally(void)
{
  tally = mmap(NULL, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  g_assert_true(tally != MAP_FAILED);
}

static pid_t
spawn(void (*work)(int), int argument)
{
  pid_t child = fork();

  g_assert_cmpint(child, >=, 0);
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    work(argument);
    _exit(0);
  }
  return child;
}

static void
await_end(pid_t child, int expected_status)
{
  int status;

  g_assert_cmpint(waitpid(child, &status, 0), ==, child);
  g_assert_cmpint(status, ==, expected_status);
}

static void
await_draws(int count)
{
  gint64 deadline = g_get_monotonic_time() + 60 * G_TIME_SPAN_SECOND;

  for (int wanted = tally->drawn + count; tally->drawn < wanted; g_usleep(50))
    g_assert_cmpint(g_get_monotonic_time(), <, deadline);
}

static gpointer
draw_until_stopped(gpointer generator)
{
  while (!tally->stop) {
    g_autoptr(GError) error = NULL;
    gint64 value;

    if (seq_generator_next(generator, &value, NULL, &error)) {
      count_value(value);
    } else {
      g_assert_error(error, SEQ_ERROR, SEQ_ERROR_BUSY);
      tally->busy++;
    }
  }
  return NULL;
}

static void
draw_in_threads(int cached)
{
  SeqGenerator *generator = open_in(STATE, 1, 1, cached);

  for (int i = 1; i < THREADS; i++)
    g_thread_new("drawer", draw_until_stopped, generator);
  draw_until_stopped(generator);
}

static void
test_killed(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(9);
  int kills = g_strcmp0(g_getenv("SEQ_SANITIZE"), "address,undefined") == 0 ? 100 : 1000;
  pid_t workers[WORKERS];

  new_tally();
  for (int i = 0; i < WORKERS; i++)
    workers[i] = spawn(draw_in_threads, i % 2 ? CACHED : 1);
  for (int i = 0; i < kills + WORKERS; i++) {
    int victim = i < kills ? g_rand_int_range(random, 0, WORKERS) : i - kills;

    await_draws(g_rand_int_range(random, 0, 40));
    kill(workers[victim], SIGKILL);
    await_end(workers[victim], SIGKILL);
    if (i < kills)
      workers[victim] = spawn(draw_in_threads, victim % 2 ? CACHED : 1);
  }
  g_test_message("%d values, up to %" G_GINT64_FORMAT, tally->drawn, get_state());
  g_assert_cmpint(tally->repeats, ==, 0);
  g_assert_cmpint(tally->busy, ==, 0);
  g_assert_cmpint(get_state() - 1 - tally->drawn, <=, (kills + WORKERS) * (CACHED + THREADS));
}

static int starting_gun[2];

static void
draw_at_the_gun(int unused)
{
  SeqGenerator *generator = open_in(STATE, 1, 1, 1);
  char nothing;

  close(starting_gun[1]);
  g_assert_cmpint(read(starting_gun[0], &nothing, 1), ==, 0);
  count_value(next(generator));
}

static void
test_race_to_create(void)
{
  for (int round = 0; round < 10; round++) {
    pid_t racers[16];

    new_tally();
    g_assert_cmpint(pipe(starting_gun), ==, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(racers); i++)
      racers[i] = spawn(draw_at_the_gun, 0);
    close(starting_gun[0]);
    close(starting_gun[1]);
    for (gsize i = 0; i < G_N_ELEMENTS(racers); i++)
      await_end(racers[i], 0);
    g_assert_cmpint(tally->repeats, ==, 0);
    g_assert_cmpint(get_state(), ==, 17);
    g_assert_cmpint(unlink(test_path(STATE)), ==, 0);
  }
}

static gint64
engine_read(int fd)
{
  gint64 bytes = 0;

  g_assert_cmpint(pread(fd, &bytes, 8, 0), ==, 8);
  return GINT64_FROM_BE(bytes);
}

static void
engine_write(int fd, gint64 value)
{
  gint64 bytes = GINT64_TO_BE(value);

  g_assert_cmpint(pwrite(fd, &bytes, 8, 0), ==, 8);
}

/* One job, with the engine's system calls: a single try for the lock, blocks of `cached`, and a give-back. */
static void
run_engine_job(int draws, int cached)
{
  struct flock whole = { .l_type = F_WRLCK, .l_whence = SEEK_SET };
  int fd = open(test_path(STATE), O_RDWR | O_CREAT | O_DSYNC, 0666);
  gint64 value;
  gint64 end;

  tally->locks_refused += fcntl(fd, F_SETLK, &whole) != 0;
  value = end = engine_read(fd);
  for (int i = 0; i < draws; i++) {
    if (value == end) {
      value = engine_read(fd);
      end = value + cached;
      engine_write(fd, end);
    }
    count_value(value++);
  }
  if (engine_read(fd) == end && value != end)
    engine_write(fd, value);
  close(fd);
}

static void
draw_alone(int cached)
{
  g_autoptr(SeqGenerator) generator = open_in(STATE, 1, 1, cached);

  draw_until_stopped(generator);
}

static void
test_beside_the_engine(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(5);
  pid_t workers[2];

  new_tally();
  set_state(1);
  workers[0] = spawn(draw_alone, 1);
  workers[1] = spawn(draw_alone, CACHED);
  for (int job = 0; job < 300; job++) {
    await_draws(g_rand_int_range(random, 1, 20));
    run_engine_job(g_rand_int_range(random, 0, 10), g_rand_int_range(random, 1, 5));
  }
  tally->stop = TRUE;
  await_end(workers[0], 0);
  await_end(workers[1], 0);
  g_test_message("%d values, %d draws were busy", tally->drawn, tally->busy);
  g_assert_cmpint(tally->repeats, ==, 0);
  g_assert_cmpint(tally->locks_refused, ==, 0);
  g_assert_cmpint(tally->busy, >, 0);
}

int
main(int argc, char **argv)
{
  test_init(&argc, &argv);
  g_test_add_func("/processes/killed", test_killed);
  g_test_add_func("/processes/race-to-create", test_race_to_create);
  g_test_add_func("/processes/beside-the-engine", test_beside_the_engine);
  return g_test_run();
}
