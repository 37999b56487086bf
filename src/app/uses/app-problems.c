/* Checks the project in the background whenever it changes, and marks rows and files. */
#include "app/uses/app-uses.h"

#define PROBLEMS_KEY "app-problems"
/* A running graph moves its position all the time. */
#define POSITIONS_DELAY_MS 1000

/* All of it is made off the main loop. */
typedef struct {
  GPtrArray *findings;
  GHashTable *by_sequence; /* "ORDINAL:PATH" to its open findings */
  GHashTable *by_file;     /* a path to its gravest open error or warning */
  guint count;             /* of open errors and warnings */
  GStrv strays;
  char *digest; /* equal for reports that say the same of the same readings */
} Report;

struct _AppProblems {
  GObject parent_instance;

  AppWindow *window;
  AppCheckOptions options;
  Report *report;
  SeqWatcher *watcher; /* the one that is followed */
  guint timer;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE(AppProblems, app_problems, G_TYPE_OBJECT)

static void
clear_report(gpointer data)
{
  Report *report = data;

  g_hash_table_unref(report->by_sequence);
  g_hash_table_unref(report->by_file);
  g_ptr_array_unref(report->findings);
  g_strfreev(report->strays);
  g_free(report->digest);
}

static void
release_report(gpointer report)
{
  g_atomic_rc_box_release_full(report, clear_report);
}

static char *
dup_key(SeqSequence *sequence)
{
  return g_strdup_printf("%u:%s", seq_sequence_get_ordinal(sequence), seq_sequence_get_path(sequence));
}

static void
add_open_finding(Report *report, SeqFinding *finding)
{
  SeqSequence *sequence = seq_finding_get_sequence(finding);
  const char *path = sequence != NULL ? seq_sequence_get_path(sequence) : seq_finding_get_path(finding);

  if (sequence != NULL) {
    g_autofree char *key = dup_key(sequence);
    GPtrArray *own = g_hash_table_lookup(report->by_sequence, key);

    if (own == NULL)
      g_hash_table_insert(report->by_sequence, g_steal_pointer(&key), own = g_ptr_array_new());
    g_ptr_array_add(own, finding);
  }
  if (seq_finding_get_severity(finding) == SEQ_SEVERITY_NOTE)
    return;
  report->count++;
  if (!g_hash_table_contains(report->by_file, path))
    g_hash_table_insert(report->by_file, (gpointer)path, finding);
}

static char *
dup_digest(const Report *report)
{
  g_autoptr(GString) text = g_string_new(NULL);

  for (guint i = 0; i < report->findings->len; i++) {
    SeqFinding *finding = report->findings->pdata[i];
    const char *reason = seq_finding_get_accepted_reason(finding);

    g_string_append_printf(text, "%p %s:%u %s %s\n", (gpointer)seq_finding_get_sequence(finding),
                           seq_finding_get_path(finding), seq_finding_get_line(finding),
                           seq_finding_get_message(finding), reason != NULL ? reason : "");
  }
  for (GStrv stray = report->strays; *stray != NULL; stray++)
    g_string_append(text, *stray);
  return g_compute_checksum_for_string(G_CHECKSUM_SHA1, text->str, (gssize)text->len);
}

static int
compare_severities(gconstpointer a, gconstpointer b)
{
  return (int)seq_finding_get_severity(*(SeqFinding *const *)b) -
         (int)seq_finding_get_severity(*(SeqFinding *const *)a);
}

static gpointer
check_work(gpointer data, GCancellable *cancellable, GError **error)
{
  AppRequest *request = data;
  const AppCheckOptions *options = request->data;
  /* A state file that only another project names is no stray. */
  g_autoptr(SeqIndex) index = seq_project_scan_with_neighbours(request->project, cancellable, error);
  GPtrArray *findings = index != NULL
                            ? seq_project_check(request->project, NULL, (guint64)options->expected_rows,
                                                options->connect, cancellable, error)
                            : NULL;
  Report *report;

  if (findings == NULL)
    return NULL;
  report = g_atomic_rc_box_new0(Report);
  report->findings = findings;
  report->by_sequence =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
  report->by_file = g_hash_table_new(g_str_hash, g_str_equal);
  report->strays = seq_index_find_stray_states(index);
  g_ptr_array_sort(findings, compare_severities);
  for (guint i = 0; i < findings->len; i++) {
    if (seq_finding_get_accepted_reason(findings->pdata[i]) == NULL)
      add_open_finding(report, findings->pdata[i]);
  }
  report->digest = dup_digest(report);
  return report;
}

static void
check_done(gpointer window, gpointer result, const GError *error, gpointer request)
{
  AppProblems *self = app_problems_of(window);
  Report *report = result;

  if (report == NULL || (self->report != NULL && g_str_equal(report->digest, self->report->digest)))
    return;
  g_clear_pointer(&self->report, release_report);
  self->report = g_atomic_rc_box_acquire(report);
  app_window_set_entry_count(window, APP_PROBLEMS_ENTRY, report->count);
  app_window_refresh_marks(window);
  g_signal_emit(self, changed_signal, 0);
}

static void
check(AppProblems *self)
{
  static const AppTask task = { check_work, check_done, release_report, (GDestroyNotify)app_request_free };
  AppRequest *request;

  g_clear_handle_id(&self->timer, g_source_remove);
  if (app_window_get_index(self->window) == NULL)
    return;
  request = app_request_new(self->window);
  request->data = g_memdup2(&self->options, sizeof self->options);
  request->free_data = g_free;
  app_task_run(self->window, &task, request);
}

static gboolean
timer_cb(gpointer self)
{
  check(self);
  return G_SOURCE_REMOVE;
}

static void
positions_changed_cb(AppProblems *self)
{
  if (self->timer == 0)
    self->timer = g_timeout_add(POSITIONS_DELAY_MS, timer_cb, self);
}

static void
index_changed_cb(AppProblems *self)
{
  SeqWatcher *watcher = app_window_get_watcher(self->window);

  if (watcher != self->watcher)
    g_signal_connect_object(self->watcher = watcher, "positions-changed", G_CALLBACK(positions_changed_cb),
                            self, G_CONNECT_SWAPPED);
  check(self);
}

static void
app_problems_finalize(GObject *object)
{
  AppProblems *self = APP_PROBLEMS(object);

  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_pointer(&self->report, release_report);
  G_OBJECT_CLASS(app_problems_parent_class)->finalize(object);
}

static void
app_problems_class_init(AppProblemsClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = app_problems_finalize;
  changed_signal =
      g_signal_new("changed", APP_TYPE_PROBLEMS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
app_problems_init(AppProblems *self)
{
}

void
app_problems_start(AppWindow *window)
{
  AppProblems *self = g_object_new(APP_TYPE_PROBLEMS, NULL);

  self->window = window;
  g_object_set_data_full(G_OBJECT(window), PROBLEMS_KEY, self, g_object_unref);
  g_signal_connect_object(window, "index-changed", G_CALLBACK(index_changed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(window, "change-applied", G_CALLBACK(check), self, G_CONNECT_SWAPPED);
  app_window_set_entry(window, APP_PROBLEMS_ENTRY, _("Problems"), "dialog-warning-symbolic",
                       app_problems_page_new);
}

AppProblems *
app_problems_of(AppWindow *window)
{
  return g_object_get_data(G_OBJECT(window), PROBLEMS_KEY);
}

AppCheckOptions
app_problems_get_options(AppProblems *self)
{
  return self->options;
}

void
app_problems_set_options(AppProblems *self, AppCheckOptions options)
{
  self->options = options;
  check(self);
}

static const Report *
get_report(AppWindow *window)
{
  return app_problems_of(window) != NULL ? app_problems_of(window)->report : NULL;
}

GPtrArray *
app_problems_get_findings(AppProblems *self)
{
  return self->report != NULL ? self->report->findings : NULL;
}

GPtrArray *
app_problems_get_for(AppProblems *self, SeqSequence *sequence)
{
  g_autofree char *key = dup_key(sequence);
  GPtrArray *own =
      self != NULL && self->report != NULL ? g_hash_table_lookup(self->report->by_sequence, key) : NULL;

  /* After a removal, another sequence has the place until the next check ends. */
  if (own == NULL || g_strcmp0(seq_sequence_get_id(seq_finding_get_sequence(own->pdata[0])),
                               seq_sequence_get_id(sequence)) != 0)
    return NULL;
  return own;
}

static gboolean
make_mark(SeqFinding *finding, AppMark *out_mark)
{
  if (finding == NULL || seq_finding_get_severity(finding) == SEQ_SEVERITY_NOTE)
    return FALSE;
  *out_mark = (AppMark){ seq_finding_get_severity(finding) == SEQ_SEVERITY_ERROR ? SEQ_STANDING_ERROR
                                                                                 : SEQ_STANDING_WARNING,
                         seq_finding_get_title(finding), seq_finding_get_message(finding) };
  return TRUE;
}

gboolean
app_problems_mark_sequence(AppWindow *window, SeqSequence *sequence, AppMark *out_mark)
{
  GPtrArray *own = app_problems_get_for(app_problems_of(window), sequence);

  return own != NULL && make_mark(own->pdata[0], out_mark);
}

gboolean
app_problems_mark_file(AppWindow *window, const char *path, AppMark *out_mark)
{
  const Report *report = get_report(window);

  return report != NULL && make_mark(g_hash_table_lookup(report->by_file, path), out_mark);
}

void
app_problems_add_strays(AppWindow *window, GPtrArray *items)
{
  SeqStatus status = { .standing = SEQ_STANDING_UNSTARTED, .summary = _("nothing names it") };
  const Report *report = get_report(window);

  for (guint i = 0; report != NULL && report->strays[i] != NULL; i++) {
    g_autofree char *name = g_filename_display_basename(report->strays[i]);

    g_ptr_array_add(items, app_item_new_note(name, report->strays[i], &status));
  }
}
