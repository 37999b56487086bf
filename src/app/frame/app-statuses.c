/* Reads the statuses of the page in front: first without a database, so that a slow server holds up nothing
 * else, then from those that the user has asked for. */
#include "app/frame/app-list.h"
#include "app/frame/app-window-private.h"

typedef struct {
  GPtrArray *items;
  GPtrArray *sequences; /* of those items when the reading began */
  SeqIndex *index;
  gboolean connect;
} Reading;

static Reading *
reading_new(AppWindow *window, gboolean connect)
{
  Reading *reading = g_new(Reading, 1);

  *reading = (Reading){ g_ptr_array_new_with_free_func(g_object_unref),
                        g_ptr_array_new_with_free_func(g_object_unref),
                        window->index != NULL ? g_object_ref(window->index) : NULL, connect };
  return reading;
}

static void
reading_add(Reading *reading, AppItem *item)
{
  g_ptr_array_add(reading->items, g_object_ref(item));
  g_ptr_array_add(reading->sequences, g_object_ref(app_item_get_sequence(item)));
}

static void
reading_free(gpointer data)
{
  Reading *reading = data;

  g_ptr_array_unref(reading->items);
  g_ptr_array_unref(reading->sequences);
  g_clear_object(&reading->index);
  g_free(reading);
}

static gpointer
read_work(gpointer data, GCancellable *cancellable, GError **error)
{
  Reading *reading = data;
  GPtrArray *statuses = g_ptr_array_new_full(reading->sequences->len, (GDestroyNotify)seq_status_free);

  seq_survey_begin();
  for (guint i = 0; i < reading->sequences->len && !g_cancellable_is_cancelled(cancellable); i++) {
    SeqSequence *sequence = reading->sequences->pdata[i];
    guint sharers = reading->index != NULL ? seq_index_count_sharers(reading->index, sequence) : 0;

    g_ptr_array_add(statuses, seq_status_read(sequence, sharers, reading->connect, cancellable));
  }
  seq_survey_end();
  return statuses;
}

gboolean
app_window_may_connect(AppWindow *self, SeqSequence *sequence)
{
  for (const AppFeature *const *feature = app_features; *feature != NULL; feature++) {
    if ((*feature)->may_connect != NULL && (*feature)->may_connect(self, sequence))
      return TRUE;
  }
  return FALSE;
}

static void
announce(AppWindow *window)
{
  if (window->page == NULL)
    return;
  if (app_page_get_list(window->page) != NULL)
    app_list_refresh(app_page_get_list(window->page));
  app_inspector_refresh(window->inspector);
  app_window_refresh_actions(window);
  g_signal_emit_by_name(window, "statuses-changed");
}

/* Those that a database should answer for go to `remote`, and meanwhile keep its last answer. */
static void
take_statuses(AppWindow *window, Reading *reading, GPtrArray *statuses, Reading *remote)
{
  gboolean changed = FALSE;

  for (guint i = 0; i < statuses->len; i++) {
    AppItem *item = reading->items->pdata[i];
    const SeqStatus *status = statuses->pdata[i];

    if (app_item_get_sequence(item) != reading->sequences->pdata[i])
      continue;
    if (remote != NULL && status->standing == SEQ_STANDING_NOT_CONNECTED &&
        app_window_may_connect(window, app_item_get_sequence(item))) {
      reading_add(remote, item);
      if (app_item_get_status(item) != NULL)
        continue;
    }
    changed |= app_item_set_status(item, status);
  }
  if (changed)
    announce(window);
}

static void
remote_done(gpointer owner, gpointer statuses, const GError *error, gpointer data)
{
  take_statuses(owner, data, statuses, NULL);
}

static void
local_done(gpointer owner, gpointer statuses, const GError *error, gpointer data)
{
  static const AppTask task = { read_work, remote_done, (GDestroyNotify)g_ptr_array_unref, reading_free };
  AppWindow *self = owner;
  Reading *remote = reading_new(self, TRUE);

  take_statuses(self, data, statuses, remote);
  if (self->statuses.connect && remote->items->len > 0)
    app_window_run_task(self, _("Asking the database…"), &task, remote);
  else
    reading_free(remote);
  self->statuses.running = self->statuses.connect = FALSE;
  if (self->statuses.again)
    app_window_refresh_statuses(self, FALSE);
}

void
app_window_refresh_statuses(AppWindow *self, gboolean connect)
{
  static const AppTask task = { read_work, local_done, (GDestroyNotify)g_ptr_array_unref, reading_free };
  GPtrArray *items = self->page != NULL ? app_page_get_items(self->page) : NULL;
  Reading *reading;

  /* A mere look again waits for the reading under way, which on a slow disk might otherwise never end. */
  self->statuses.again = self->statuses.running && !connect;
  if (self->statuses.again || items == NULL || items->len == 0)
    return;
  self->statuses.running = TRUE;
  self->statuses.connect = connect;
  reading = reading_new(self, FALSE);
  for (guint i = 0; i < items->len; i++) {
    if (app_item_get_sequence(items->pdata[i]) != NULL)
      reading_add(reading, items->pdata[i]);
  }
  app_task_run(self, &task, reading);
}
