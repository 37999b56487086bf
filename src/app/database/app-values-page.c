/* Two pages of next values: the project's sequences in every context, and the user's global ones. */
#include "app/database/app-database.h"

#define PAGE_KEY "app-values-page"

typedef struct {
  AppWindow *window;
  AppGrid *grid;
  gboolean is_global;
  gboolean connect;     /* the user has asked for the databases */
  GPtrArray *sequences; /* one a row */
  GPtrArray *resolved;  /* each in every context */
} Page;

typedef struct {
  SeqProject *project;
  SeqIndex *index;
  gboolean is_global;
  gboolean connect;

  /* Results. */
  GStrv contexts;
  GPtrArray *sequences;
  GPtrArray *resolved;
} Reading;

static void
page_free(gpointer data)
{
  Page *page = data;

  g_clear_pointer(&page->sequences, g_ptr_array_unref);
  g_clear_pointer(&page->resolved, g_ptr_array_unref);
  g_free(page);
}

static void
reading_free(gpointer data)
{
  Reading *reading = data;

  g_object_unref(reading->project);
  g_object_unref(reading->index);
  g_strfreev(reading->contexts);
  g_clear_pointer(&reading->sequences, g_ptr_array_unref);
  g_ptr_array_unref(reading->resolved);
  g_free(reading);
}

/* `outside` (nullable) is the value without a context. */
static void
add_value(GStrvBuilder *row, Reading *reading, const SeqValue *value, const SeqValue *outside)
{
  const SeqStatus *status = value->status;
  g_autofree char *next = status->position.known ? seq_number_format(status->position.next) : NULL;
  gboolean is_shared = outside != NULL && seq_value_shares_store(value, outside);
  gboolean is_new = next != NULL && value->store != NULL && !status->position.exists;
  const char *place = is_shared ? _("the same as without a context") : value->store;
  g_autofree char *text = g_strdup_printf(is_shared ? _("%s (not its own)")
                                          : is_new  ? _("%s (not started)")
                                                    : "%s",
                                          next != NULL ? next : status->summary);
  g_autofree char *cell = g_strjoin("\n", text, status->problem != NULL ? status->problem : place, NULL);

  g_strv_builder_add(row, cell);
  if (value->sequence != NULL)
    g_ptr_array_add(reading->resolved, g_object_ref(value->sequence));
}

/* For each context that is shown, an array of SeqValue. */
static GPtrArray *
read_columns(const Reading *reading, GCancellable *cancellable)
{
  GPtrArray *columns = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  g_autofree char *first = reading->is_global ? seq_project_dup_context(reading->project) : NULL;

  for (guint i = 0; i <= (reading->is_global ? 0 : g_strv_length(reading->contexts)); i++)
    g_ptr_array_add(columns, seq_project_read_values(reading->project, reading->sequences,
                                                     i > 0 ? reading->contexts[i - 1] : first,
                                                     reading->connect, cancellable));
  return columns;
}

static GStrv
make_row(Reading *reading, GPtrArray *columns, guint place)
{
  SeqSequence *sequence = reading->sequences->pdata[place];
  g_autoptr(GStrvBuilder) row = g_strv_builder_new();
  SeqSequence *hider = reading->is_global
                           ? seq_sequences_find_namesake(seq_index_get_sequences(reading->index),
                                                         seq_sequence_get_name(sequence))
                           : NULL;
  g_autofree char *ref = seq_sequence_dup_ref(hider != NULL ? hider : sequence);
  g_autofree char *hidden = hider != NULL ? g_strdup_printf(_("hidden by %s"), ref) : g_strdup("");

  g_strv_builder_add_many(row, seq_sequence_get_title(sequence),
                          reading->is_global ? seq_sequence_get_kind(sequence) : ref, NULL);
  for (guint i = 0; i < columns->len; i++)
    add_value(row, reading, ((GPtrArray *)columns->pdata[i])->pdata[place],
              i > 0 ? ((GPtrArray *)columns->pdata[0])->pdata[place] : NULL);
  if (reading->is_global)
    g_strv_builder_add(row, hidden);
  return g_strv_builder_end(row);
}

static gpointer
read_work(gpointer data, GCancellable *cancellable, GError **error)
{
  Reading *reading = data;
  g_autoptr(GPtrArray) columns = NULL;
  GPtrArray *rows;

  if ((reading->contexts = seq_project_dup_context_names(reading->project, error)) == NULL)
    return NULL;
  reading->sequences = reading->is_global ? seq_project_list_global(reading->project, cancellable, error)
                                          : seq_index_list_kept(reading->index);
  if (reading->sequences == NULL)
    return NULL;
  columns = read_columns(reading, cancellable);
  rows = app_grid_new_rows();
  for (guint i = 0; i < reading->sequences->len; i++)
    g_ptr_array_add(rows, make_row(reading, columns, i));
  return rows;
}

static void
set_columns(const Page *page, GStrv contexts)
{
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_autofree char *numbers = g_strnfill(g_strv_length(contexts) + 1, 'n');
  g_autofree char *kinds = g_strconcat("tT", numbers, NULL);
  g_auto(GStrv) titles = NULL;

  if (page->is_global) {
    app_grid_set_columns(
        page->grid, (const char *[]){ _("Name"), _("Kind"), _("Next Value"), _("Status"), NULL }, "Ttnt");
    return;
  }
  g_strv_builder_add_many(builder, _("Name"), _("Defined In"), _("No context"), NULL);
  g_strv_builder_addv(builder, (const char **)contexts);
  titles = g_strv_builder_end(builder);
  app_grid_set_columns(page->grid, (const char *const *)titles, kinds);
}

static void
selected_cb(GtkWidget *widget)
{
  const Page *page = g_object_get_data(G_OBJECT(widget), PAGE_KEY);
  g_autoptr(GPtrArray) selected = g_ptr_array_new_with_free_func(g_object_unref);
  int place = app_grid_get_selected(page->grid);

  if (page->sequences != NULL && place >= 0 && (guint)place < page->sequences->len)
    g_ptr_array_add(selected, g_object_ref(page->sequences->pdata[place]));
  app_window_set_page_selection(page->window, widget, selected);
}

static void
read_done(gpointer widget, gpointer rows, const GError *error, gpointer data)
{
  Page *page = g_object_get_data(widget, PAGE_KEY);
  Reading *reading = data;

  g_clear_pointer(&page->sequences, g_ptr_array_unref);
  g_clear_pointer(&page->resolved, g_ptr_array_unref);
  page->sequences = g_steal_pointer(&reading->sequences);
  page->resolved = g_ptr_array_ref(reading->resolved);
  if (rows == NULL) {
    app_show_listing_failure(page->grid, error, NULL);
  } else if (page->sequences->len == 0) {
    app_grid_show_message(page->grid, "edit-find-symbolic", _("No Values"),
                          _("No sequence here keeps its position."), NULL);
  } else {
    set_columns(page, reading->contexts);
    app_grid_set_rows(page->grid, g_ptr_array_ref(rows));
  }
  selected_cb(widget);
}

static void
read_values(GtkWidget *widget)
{
  static const AppTask task = { read_work, read_done, (GDestroyNotify)g_ptr_array_unref, reading_free };
  const Page *page = g_object_get_data(G_OBJECT(widget), PAGE_KEY);
  SeqIndex *index = app_window_get_index(page->window);
  Reading reading = { app_window_get_project(page->window), index, page->is_global, page->connect };

  if (index == NULL || !gtk_widget_get_mapped(widget))
    return;
  g_object_ref(reading.project);
  g_object_ref(reading.index);
  reading.resolved = g_ptr_array_new_with_free_func(g_object_unref);
  app_window_show_progress(page->window, _("Reading values…"),
                           app_task_run(widget, &task, g_memdup2(&reading, sizeof reading)));
}

static void
connected(GtkWidget *widget)
{
  ((Page *)g_object_get_data(G_OBJECT(widget), PAGE_KEY))->connect = TRUE;
  read_values(widget);
}

static void
connect_cb(GtkWidget *widget)
{
  const Page *page = g_object_get_data(G_OBJECT(widget), PAGE_KEY);

  if (page->resolved != NULL)
    app_connect_sequences(page->window, page->resolved, widget, connected);
}

static void
activated_cb(AppWindow *window)
{
  g_action_group_activate_action(G_ACTION_GROUP(window), "edit", NULL);
}

static GtkWidget *
new_page(AppWindow *window, const char *name, gboolean is_global)
{
  Page *page = g_new0(Page, 1);
  GtkWidget *connect =
      g_object_new(GTK_TYPE_BUTTON, "label", _("Ask the _Databases"), "use-underline", TRUE, NULL);
  GtkWidget *widget;

  page->window = window;
  page->grid = app_grid_new(name);
  page->is_global = is_global;
  widget = app_grid_page_new(page->grid, (GtkWidget *[]){ app_grid_new_filter(page->grid), connect, NULL });
  g_object_set_data_full(G_OBJECT(widget), PAGE_KEY, page, page_free);
  g_signal_connect_swapped(connect, "clicked", G_CALLBACK(connect_cb), widget);
  g_signal_connect(widget, "map", G_CALLBACK(read_values), NULL);
  g_signal_connect_object(page->grid, "selection-changed", G_CALLBACK(selected_cb), widget,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(page->grid, "activated", G_CALLBACK(activated_cb), window, G_CONNECT_SWAPPED);
  g_signal_connect_object(window, "index-changed", G_CALLBACK(read_values), widget, G_CONNECT_SWAPPED);
  g_signal_connect_object(window, "change-applied", G_CALLBACK(read_values), widget, G_CONNECT_SWAPPED);
  return widget;
}

GtkWidget *
app_values_page_new(AppWindow *window, const char *id)
{
  return new_page(window, _("Values"), FALSE);
}

GtkWidget *
app_global_page_new(AppWindow *window, const char *id)
{
  return new_page(window, _("Global sequences"), TRUE);
}
