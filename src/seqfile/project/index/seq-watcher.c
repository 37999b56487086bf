#include "seqfile/project/index/seq-watcher.h"

#include <string.h>

#include "seqfile/base/seq-path.h"
#include "seqfile/project/index/seq-index-private.h"

/* Long enough to gather the events of one save, and for the saved file's stamp to settle. */
#define SCAN_DELAY_MS 25
/* A running job writes its state file all the time. */
#define POSITIONS_DELAY_MS 100

/* What is worth watching for one index. Made with it, off the main thread. */
typedef struct {
  SeqIndex *index;
  GHashTable *folders;
  GHashTable *inputs;
  GHashTable *states;
} Interests;

struct _SeqWatcher {
  GObject parent_instance;

  SeqProject *project;
  GMainContext *context;
  GCancellable *cancellable;
  Interests *interests;
  GHashTable *monitors; /* by folder */
  GSource *scan_timer;
  GSource *positions_timer;
  gboolean scanning;
  gboolean stale; /* something happened after the running scan began */
};

enum {
  INDEX_CHANGED,
  POSITIONS_CHANGED,
  SIGNAL_COUNT,
};

static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(SeqWatcher, seq_watcher, G_TYPE_OBJECT)

static void
free_interests(gpointer data)
{
  Interests *self = data;

  g_hash_table_unref(self->folders);
  g_hash_table_unref(self->inputs);
  g_hash_table_unref(self->states);
  g_object_unref(self->index);
  g_free(self);
}

static void
add_interest(Interests *self, GHashTable *set, const char *path)
{
  if (path != NULL && g_hash_table_add(set, (gpointer)path))
    g_hash_table_add(self->folders, g_path_get_dirname(path));
}

static Interests *
find_interests(SeqIndex *index)
{
  Interests *self = g_new(Interests, 1);
  GHashTableIter iter;
  gpointer folder;

  *self = (Interests){ index, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_hash_table_new(g_str_hash, g_str_equal), g_hash_table_new(g_str_hash, g_str_equal) };
  for (g_hash_table_iter_init(&iter, index->walk->folders); g_hash_table_iter_next(&iter, &folder, NULL);)
    g_hash_table_add(self->folders, g_strdup(folder));
  add_interest(self, self->inputs, index->conf.path);
  for (guint i = 0; i < index->files->len; i++) {
    SeqIndexedFile *file = index->files->pdata[i];

    for (guint j = 0; j < file->input_count; j++)
      add_interest(self, self->inputs, file->inputs[j].path);
  }
  for (guint i = 0; i < index->sequences->len; i++)
    add_interest(self, self->states, seq_sequence_get_state_path(index->sequences->pdata[i]));
  return self;
}

static void
stop_timer(GSource *timer)
{
  g_source_destroy(timer);
  g_source_unref(timer);
}

static void
start_timer(SeqWatcher *self, GSource **timer, guint delay, GSourceFunc callback)
{
  if (*timer != NULL)
    return;
  *timer = g_timeout_source_new(delay);
  g_source_set_callback(*timer, callback, self, NULL);
  g_source_attach(*timer, self->context);
}

static gboolean
scan_timer_cb(gpointer user_data)
{
  seq_watcher_refresh(user_data);
  return G_SOURCE_REMOVE;
}

static gboolean
positions_timer_cb(gpointer user_data)
{
  SeqWatcher *self = user_data;

  g_clear_pointer(&self->positions_timer, stop_timer);
  g_signal_emit(self, signals[POSITIONS_CHANGED], 0);
  return G_SOURCE_REMOVE;
}

static gboolean
can_change_index(const Interests *interests, const char *path, GFileMonitorEvent event)
{
  if (seq_file_role_for_path(path) != SEQ_FILE_OTHER || g_hash_table_contains(interests->inputs, path))
    return TRUE;
  if (event != G_FILE_MONITOR_EVENT_CREATED && event != G_FILE_MONITOR_EVENT_DELETED)
    return FALSE;
  /* A hidden or JSON file may mark a project's root. The data files that jobs make change nothing. */
  return strrchr(path, G_DIR_SEPARATOR)[1] == '.' || seq_path_has_extension(path, ".json") ||
         seq_walk_may_be_state(path) || g_hash_table_contains(interests->folders, path) ||
         g_file_test(path, G_FILE_TEST_IS_DIR);
}

static void
folder_changed_cb(SeqWatcher *self, GFile *file, GFile *other_file, GFileMonitorEvent event)
{
  const char *path = g_file_peek_path(file);

  if (g_hash_table_contains(self->interests->states, path))
    start_timer(self, &self->positions_timer, POSITIONS_DELAY_MS, positions_timer_cb);
  else if (can_change_index(self->interests, path, event))
    start_timer(self, &self->scan_timer, SCAN_DELAY_MS, scan_timer_cb);

  /* GIO takes seconds to notice that a folder is back, so the next scan makes a new monitor. */
  if (event == G_FILE_MONITOR_EVENT_CREATED && g_hash_table_remove(self->monitors, path))
    start_timer(self, &self->positions_timer, POSITIONS_DELAY_MS, positions_timer_cb);
}

static void
drop_monitor(gpointer monitor)
{
  g_file_monitor_cancel(monitor);
  g_object_unref(monitor);
}

static gboolean
add_monitor(SeqWatcher *self, const char *path)
{
  g_autoptr(GFile) folder = g_file_new_for_path(path);
  GFileMonitor *monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor == NULL)
    return FALSE;
  g_file_monitor_set_rate_limit(monitor, POSITIONS_DELAY_MS);
  g_signal_connect_object(monitor, "changed", G_CALLBACK(folder_changed_cb), self, G_CONNECT_SWAPPED);
  g_hash_table_insert(self->monitors, g_strdup(path), monitor);
  return TRUE;
}

static gboolean
is_unwanted(gpointer folder, gpointer monitor, gpointer wanted)
{
  return !g_hash_table_contains(wanted, folder);
}

static void
update_monitors(SeqWatcher *self)
{
  GHashTableIter iter;
  gpointer folder;

  g_hash_table_foreach_remove(self->monitors, is_unwanted, self->interests->folders);
  for (g_hash_table_iter_init(&iter, self->interests->folders);
       g_hash_table_iter_next(&iter, &folder, NULL);) {
    /* What happened in a folder between its scan and now went unseen. */
    if (!g_hash_table_contains(self->monitors, folder) && add_monitor(self, folder))
      self->stale = TRUE;
  }
}

static void
scan_in_thread(GTask *task, gpointer project, gpointer task_data, GCancellable *cancellable)
{
  SeqIndex *index = seq_project_scan(project, cancellable, NULL);

  g_task_return_pointer(task, index != NULL ? find_interests(index) : NULL,
                        index != NULL ? free_interests : NULL);
}

static void
scanned_cb(GObject *project, GAsyncResult *result, gpointer user_data)
{
  g_autoptr(SeqWatcher) self = NULL;
  gboolean changed = FALSE;
  Interests *interests;

  /* Only the end of the watcher cancels a scan. */
  if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
    return;
  self = g_object_ref(user_data);
  self->scanning = FALSE;
  interests = g_task_propagate_pointer(G_TASK(result), NULL);
  if (interests != NULL) {
    changed = interests->index != seq_watcher_get_index(self);
    g_clear_pointer(&self->interests, free_interests);
    self->interests = interests;
    update_monitors(self);
  }
  if (self->stale)
    start_timer(self, &self->scan_timer, SCAN_DELAY_MS, scan_timer_cb);
  if (changed)
    g_signal_emit(self, signals[INDEX_CHANGED], 0);
}

static void
seq_watcher_dispose(GObject *object)
{
  SeqWatcher *self = SEQ_WATCHER(object);

  g_cancellable_cancel(self->cancellable);
  g_clear_pointer(&self->scan_timer, stop_timer);
  g_clear_pointer(&self->positions_timer, stop_timer);
  g_clear_pointer(&self->monitors, g_hash_table_unref);
  g_clear_pointer(&self->interests, free_interests);
  g_clear_pointer(&self->context, g_main_context_unref);
  g_clear_object(&self->cancellable);
  g_clear_object(&self->project);
  G_OBJECT_CLASS(seq_watcher_parent_class)->dispose(object);
}

static void
seq_watcher_class_init(SeqWatcherClass *klass)
{
  G_OBJECT_CLASS(klass)->dispose = seq_watcher_dispose;

  /**
   * SeqWatcher::index-changed:
   *
   * seq_watcher_get_index() has a new index.
   */
  signals[INDEX_CHANGED] =
      g_signal_new("index-changed", SEQ_TYPE_WATCHER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  /**
   * SeqWatcher::positions-changed:
   *
   * A state file was written, created or deleted.
   */
  signals[POSITIONS_CHANGED] = g_signal_new("positions-changed", SEQ_TYPE_WATCHER, G_SIGNAL_RUN_LAST, 0, NULL,
                                            NULL, NULL, G_TYPE_NONE, 0);
}

static void
seq_watcher_init(SeqWatcher *self)
{
  self->context = g_main_context_ref_thread_default();
  self->cancellable = g_cancellable_new();
  self->monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, drop_monitor);
}

/**
 * seq_watcher_new:
 * @project: a project
 *
 * Returns: (transfer full): a watcher whose first scan has begun
 */
SeqWatcher *
seq_watcher_new(SeqProject *project)
{
  SeqWatcher *self = g_object_new(SEQ_TYPE_WATCHER, NULL);

  self->project = g_object_ref(project);
  seq_watcher_refresh(self);
  return self;
}

/**
 * seq_watcher_get_index:
 * @self: a watcher
 *
 * Returns: (transfer none) (nullable): the latest index; %NULL until the first scan ends
 */
SeqIndex *
seq_watcher_get_index(SeqWatcher *self)
{
  return self->interests != NULL ? self->interests->index : NULL;
}

/**
 * seq_watcher_refresh:
 * @self: a watcher
 *
 * Scans now, such as after a change or a new launch setting.
 */
void
seq_watcher_refresh(SeqWatcher *self)
{
  g_autoptr(GTask) task = NULL;

  g_clear_pointer(&self->scan_timer, stop_timer);
  self->stale = self->scanning;
  if (self->scanning)
    return;
  self->scanning = TRUE;
  task = g_task_new(self->project, self->cancellable, scanned_cb, self);
  g_task_run_in_thread(task, scan_in_thread);
}
