/* Threads on one state file, and a disk that stalls or fails. Meant for ThreadSanitizer too. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "seqfile/store/seq-store-private.h"
#include "store/store-support.h"

#define THREADS 8

static atomic_int sync_failure;
static atomic_int sync_count;
static atomic_int stall_us;
static atomic_int write_failure;
/* What the file held when the last successful sync began. */
static _Atomic gint64 durable;

/* These two replace the C library's, for the code under test. */
int
fdatasync(int fildes)
{
  gint64 bytes = 0;

  sync_count++;
  if (pread(fildes, &bytes, 8, 0) < 0)
    return -1;
  if (stall_us > 0)
    g_usleep((gulong)stall_us);
  if (sync_failure != 0) {
    errno = sync_failure;
    return -1;
  }
  durable = GINT64_FROM_BE(bytes);
  return 0;
}

ssize_t
pwrite(int fd, const void *buf, size_t nbytes, off_t offset)
{
  if (write_failure == 0)
    return syscall(SYS_pwrite64, fd, buf, nbytes, offset);
  errno = write_failure;
  return -1;
}

typedef struct {
  SeqGenerator *generator;
  guint rounds;
  gboolean ranges;
  gboolean checks_sync;
  GCancellable *cancellable;
  GArray *values;
  guint failures;
} Drawer;

static void
draw_range(Drawer *self, guint count)
{
  g_autoptr(GArray) runs = seq_generator_draw(self->generator, count, NULL, NULL);

  for (guint i = 0; i < runs->len; i++) {
    for (SeqRun run = g_array_index(runs, SeqRun, i); run.count > 0; run.count--, run.first += run.step)
      g_array_append_val(self->values, run.first);
  }
}

static void *
draw(void *data)
{
  Drawer *self = data;
  gint64 value;

  for (guint i = 0; i < self->rounds; i++) {
    if (self->ranges && i % 50 == 0) {
      draw_range(self, i % 37);
      g_assert_true(seq_generator_current(self->generator, &value, NULL, NULL));
    } else if (seq_generator_next(self->generator, &value, self->cancellable, NULL)) {
      g_assert_true(!self->checks_sync || value < durable);
      g_array_append_val(self->values, value);
    } else {
      self->failures++;
    }
  }
  return NULL;
}

static int
compare_values(gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

/* Runs copies of `model`, every other one on `second` if that is given. Returns all values, sorted. */
static GArray *
race(Drawer *model, SeqGenerator *second)
{
  GArray *values = g_array_new(FALSE, FALSE, sizeof(gint64));
  Drawer drawers[THREADS];
  pthread_t threads[THREADS];

  for (int i = 0; i < THREADS; i++) {
    drawers[i] = *model;
    drawers[i].generator = second != NULL && i % 2 ? second : model->generator;
    drawers[i].values = g_array_sized_new(FALSE, FALSE, sizeof(gint64), model->rounds * 2);
    g_assert_cmpint(pthread_create(&threads[i], NULL, draw, &drawers[i]), ==, 0);
  }
  for (int i = 0; i < THREADS; i++) {
    pthread_join(threads[i], NULL);
    g_array_append_vals(values, drawers[i].values->data, drawers[i].values->len);
    g_array_unref(drawers[i].values);
    model->failures += drawers[i].failures;
  }
  g_array_sort(values, compare_values);
  return values;
}

static void
test_no_gap_no_repeat(gconstpointer cached)
{
  g_autoptr(SeqGenerator) generator = open_in(STATE, 1, 3, GPOINTER_TO_INT(cached));
  Drawer model = { generator, GPOINTER_TO_INT(cached) > 1 ? 20000 : 1000, .ranges = TRUE };
  g_autoptr(GArray) values = race(&model, NULL);

  g_assert_cmpuint(model.failures, ==, 0);
  for (guint i = 0; i < values->len; i++)
    g_assert_cmpint(g_array_index(values, gint64, i), ==, 1 + 3 * (gint64)i);
  g_clear_object(&generator);
  g_assert_cmpint(get_state(), ==, 1 + 3 * (gint64)values->len);
}

static void
test_two_generators(void)
{
  g_autoptr(SeqGenerator) first = open_in(STATE, 1, 1, 7);
  g_autoptr(SeqGenerator) second = open_in(STATE, 1, 1, 1);
  Drawer model = { first, 1000, .ranges = TRUE };
  g_autoptr(GArray) values = race(&model, second);

  g_assert_cmpuint(model.failures, ==, 0);
  for (guint i = 1; i < values->len; i++)
    g_assert_cmpint(g_array_index(values, gint64, i - 1), <, g_array_index(values, gint64, i));
}

static void *
draw_until_closed(void *data)
{
  Drawer *self = data;
  gint64 value;

  while (self->values->len < 200000 && seq_generator_next(self->generator, &value, NULL, NULL))
    g_array_append_val(self->values, value);
  return NULL;
}

/* A thread that has had the generator to itself takes values unlocked, right up to another's first call. */
static void
test_second_thread_joins(void)
{
  for (int round = 0; round < 20; round++) {
    g_autoptr(SeqGenerator) generator = open_in(STATE, 1, 1, 1 << 30);
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(gint64));
    Drawer first = { generator, .values = values };
    gint64 own[20];
    guint count = round % 2 ? G_N_ELEMENTS(own) : 0;
    pthread_t thread;

    set_state(1);
    durable = 0;
    g_assert_cmpint(pthread_create(&thread, NULL, draw_until_closed, &first), ==, 0);
    do
      g_usleep(100);
    while (durable == 0);
    for (guint i = 0; i < count; i++)
      own[i] = next(generator);
    g_assert_true(seq_generator_close(generator, NULL, NULL));
    pthread_join(thread, NULL);
    g_array_sort(g_array_append_vals(values, own, count), compare_values);
    for (guint i = 0; i < values->len; i++)
      g_assert_cmpint(g_array_index(values, gint64, i), ==, i + 1);
    g_assert_cmpint(get_state(), ==, values->len + 1);
  }
}

/* Stands for a program that enters a sandbox once it is set up. The filter ends with the thread. */
static void *
draw_without_barrier(void *generator)
{
  struct sock_filter rules[] = {
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_membarrier, 0, 1),
    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  struct sock_fprog filter = { G_N_ELEMENTS(rules), rules };

  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0)
    return NULL;
  return GSIZE_TO_POINTER(next(generator));
}

static void
test_barrier_refused(void)
{
  g_autoptr(SeqGenerator) generator = open_in(STATE, 1, 1, 100);
  pthread_t thread;
  void *value;

  g_assert_cmpint(next(generator), ==, 1);
  g_assert_cmpint(next(generator), ==, 2);
  g_assert_cmpint(pthread_create(&thread, NULL, draw_without_barrier, generator), ==, 0);
  pthread_join(thread, &value);
  if (value == NULL) {
    g_test_skip("System calls cannot be filtered here");
    return;
  }
  g_assert_cmpuint(GPOINTER_TO_SIZE(value), ==, 3);
  g_assert_cmpint(next(generator), ==, 4);
}

static void
test_shared_syncs(void)
{
  g_autoptr(SeqGenerator) generator = open_in(STATE, 1, 1, 1);
  Drawer model = { generator, 50, .checks_sync = TRUE };
  g_autoptr(GArray) values = NULL;

  sync_count = 0;
  durable = 0;
  stall_us = 1000;
  values = race(&model, NULL);
  stall_us = 0;
  g_assert_cmpuint(values->len, ==, THREADS * 50);
  g_assert_cmpint(sync_count, <, THREADS * 50);
  g_assert_cmpint(get_state(), ==, THREADS * 50 + 1);
}

static void
test_failed_sync_fails_all(gconstpointer cause)
{
  g_autoptr(SeqGenerator) generator = open_in(STATE, 1, 1, 1);
  Drawer model = { generator, 10 };
  g_autoptr(GArray) values = NULL;

  set_state(100);
  sync_failure = GPOINTER_TO_INT(cause);
  stall_us = 1000;
  values = race(&model, NULL);
  sync_failure = stall_us = 0;
  g_assert_cmpuint(values->len, ==, 0);
  g_assert_cmpuint(model.failures, ==, THREADS * 10);
  g_assert_cmpint(next(generator), >=, 100);
}

/* Whatever fails, the file is afterwards as it was. */
static void
test_failed_moves(gconstpointer cause)
{
  const char *reason = g_strerror(GPOINTER_TO_INT(cause));
  atomic_int *faults[] = { &write_failure, &sync_failure };
  g_autoptr(SeqStore) store = open_store(1);
  SeqPosition before;

  for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
    *faults[i] = GPOINTER_TO_INT(cause);
    assert_fails(seq_store_reset(store, 1, &before, NULL, &error), SEQ_ERROR_IO, reason);
    g_assert_false(g_file_test(test_path(STATE), G_FILE_TEST_EXISTS));
    *faults[i] = 0;
  }
  set_state(100);
  sync_failure = GPOINTER_TO_INT(cause);
  assert_fails(seq_store_reset(store, 1, &before, NULL, &error), SEQ_ERROR_IO, reason);
  g_assert_cmpint(get_state(), ==, 100);

  g_assert_cmpint(truncate(test_path(STATE), 0), ==, 0);
  assert_fails(seq_store_reset(store, 1, &before, NULL, &error), SEQ_ERROR_IO, reason);
  sync_failure = 0;
  assert_fails(seq_store_peek(store, &before, NULL, &error), SEQ_ERROR_CORRUPT_STATE, "truncated");
}

static void
test_end_of_range(void)
{
  g_autoptr(SeqGenerator) generator = open_in(STATE, G_MAXINT64 - 100, 1, 64);
  Drawer model = { generator, 20 };
  g_autoptr(GArray) values = race(&model, NULL);

  g_assert_cmpuint(values->len, ==, 100);
  for (guint i = 0; i < values->len; i++)
    g_assert_cmpint(g_array_index(values, gint64, i), ==, G_MAXINT64 - 100 + i);
}

static void *
cancel_at_first_sync(void *cancellable)
{
  while (sync_count == 0)
    g_usleep(100);
  g_cancellable_cancel(cancellable);
  return NULL;
}

/* Threads give up while a sync stalls, and what was reserved for them goes to the next that asks. */
static void
test_cancelled(void)
{
  g_autoptr(SeqGenerator) generator = open_in(STATE, 1, 1, 1);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  Drawer model = { generator, 1000, .cancellable = cancellable };
  g_autoptr(GArray) values = NULL;
  pthread_t canceller;

  sync_count = 0;
  stall_us = 100 * 1000;
  g_assert_cmpint(pthread_create(&canceller, NULL, cancel_at_first_sync, cancellable), ==, 0);
  values = race(&model, NULL);
  pthread_join(canceller, NULL);
  stall_us = 0;
  g_assert_cmpuint(model.failures, >, 0);
  g_assert_cmpint(next(generator), ==, values->len + 1);
}

int
main(int argc, char **argv)
{
  test_init(&argc, &argv);
  g_test_add_data_func("/threads/uncached", GINT_TO_POINTER(1), test_no_gap_no_repeat);
  g_test_add_data_func("/threads/small-cache", GINT_TO_POINTER(16), test_no_gap_no_repeat);
  g_test_add_data_func("/threads/large-cache", GINT_TO_POINTER(10000), test_no_gap_no_repeat);
  g_test_add_func("/threads/two-generators", test_two_generators);
  g_test_add_func("/threads/second-thread-joins", test_second_thread_joins);
  g_test_add_func("/threads/barrier-refused", test_barrier_refused);
  g_test_add_func("/threads/shared-syncs", test_shared_syncs);
  g_test_add_func("/threads/end-of-range", test_end_of_range);
  g_test_add_func("/threads/cancelled", test_cancelled);
  g_test_add_data_func("/faults/sync/full-disk", GINT_TO_POINTER(ENOSPC), test_failed_sync_fails_all);
  g_test_add_data_func("/faults/sync/broken-disk", GINT_TO_POINTER(EIO), test_failed_sync_fails_all);
  g_test_add_data_func("/faults/move/full-disk", GINT_TO_POINTER(ENOSPC), test_failed_moves);
  g_test_add_data_func("/faults/move/broken-disk", GINT_TO_POINTER(EIO), test_failed_moves);
  return g_test_run();
}
