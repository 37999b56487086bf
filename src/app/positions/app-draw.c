/* Draw Values: takes numbers as a job would, for rows that are made by hand. */
#include "app/positions/app-positions.h"

/* As many as a text view and the clipboard take without a stall. */
#define MOST_VALUES 10000

typedef struct {
  AppDialog *dialog;
  GPtrArray *sequences;
  AdwEntryRow *count_row;
  char *context;
  gint64 count;
} Draw;

static void
draw_free(gpointer data)
{
  g_ptr_array_unref(((Draw *)data)->sequences);
  g_free(((Draw *)data)->context);
  g_free(data);
}

static gpointer
draw_work(gpointer data, GCancellable *cancellable, GError **error)
{
  AppRequest *request = data;
  g_autoptr(SeqGenerator) generator =
      seq_project_open_generator(request->project, request->sequences->pdata[0], request->text, error);
  g_autoptr(GArray) runs = NULL;
  GString *lines;

  if (generator == NULL)
    return NULL;
  seq_generator_set_cached(generator, 1);
  if ((runs = seq_generator_draw(generator, GPOINTER_TO_UINT(request->data), cancellable, error)) == NULL)
    return NULL;
  lines = g_string_new(NULL);
  for (guint i = 0; i < runs->len; i++) {
    char buffer[4096];

    for (SeqRun *run = &g_array_index(runs, SeqRun, i); run->count > 0;)
      g_string_append_len(lines, buffer, (gssize)seq_run_print(run, buffer, sizeof buffer));
  }
  return g_strchomp(g_string_free(lines, FALSE));
}

static void
draw_done(gpointer dialog, gpointer values, const GError *error, gpointer data)
{
  AppRequest *request = data;
  AppWindow *window = app_window_of(dialog);
  guint count = GPOINTER_TO_UINT(request->data);
  g_autofree char *title =
      g_strdup_printf(_("Drawn from “%s”"), seq_sequence_get_title(request->sequences->pdata[0]));
  g_autofree char *toast = g_strdup_printf(ngettext("Copied %u value", "Copied %u values", count), count);

  app_dialog_set_busy(dialog, FALSE);
  if (values == NULL) {
    app_dialog_set_error(dialog, error->message);
    return;
  }
  gtk_window_destroy(dialog);
  app_window_copy_text(window, values, toast);
  app_window_refresh_statuses(window, TRUE);
  app_show_source(window, title, &(AppSource){ .text = values });
}

static void
confirm_cb(Draw *self)
{
  static const AppTask task = { draw_work, draw_done, g_free, (GDestroyNotify)app_request_free };
  AppRequest *request = app_request_new(app_window_of(self->dialog));

  app_request_set_sequences(request, self->sequences);
  request->text = g_strdup(self->context);
  request->data = GUINT_TO_POINTER((guint)self->count);
  app_dialog_set_busy(self->dialog, TRUE);
  app_task_run(self->dialog, &task, request);
}

static void
changed_cb(Draw *self)
{
  g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->count_row))));
  g_autofree char *limits =
      g_strdup_printf(_("Type a number from 1 to %u. “Number a File” takes any count."), MOST_VALUES);
  gboolean is_valid =
      seq_number_parse(text, &self->count, NULL) && self->count > 0 && self->count <= MOST_VALUES;

  app_entry_row_set_message(self->count_row, is_valid ? NULL : limits, NULL);
  app_dialog_set_ready(self->dialog, is_valid);
}

char *
app_dialog_protect_drawing(AppDialog *dialog, SeqSequence *sequence)
{
  char *context = sequence != NULL && seq_sequence_is_persistent(sequence)
                      ? seq_project_dup_protected_context(app_window_get_project(app_window_of(dialog)))
                      : NULL;

  app_dialog_set_protection(dialog, context);
  return context;
}

void
app_draw_show(AppWindow *window)
{
  SeqSequence *sequence = app_window_get_selected(window);
  g_autofree char *title = g_strdup_printf(_("Draw from “%s”"), seq_sequence_get_title(sequence));
  Draw *self = g_new(Draw, 1);
  AdwPreferencesGroup *group;

  *self = (Draw){ app_dialog_new(window, title, _("_Draw")),
                  g_ptr_array_ref(app_window_get_selection(window)), app_entry_row_new(_("How Many"), "1") };
  g_object_set_data_full(G_OBJECT(self->dialog), "app-draw", self, draw_free);
  group = app_dialog_add_group(self->dialog, NULL);
  adw_preferences_group_set_description(
      group, seq_sequence_is_persistent(sequence)
                 ? _("The values are copied, and no job will get them.")
                 : _("It restarts on each run, so jobs will get the same values."));
  adw_preferences_group_add(group, GTK_WIDGET(self->count_row));
  self->context = app_dialog_protect_drawing(self->dialog, sequence);
  g_signal_connect_swapped(self->count_row, "changed", G_CALLBACK(changed_cb), self);
  g_signal_connect_swapped(self->dialog, "confirm", G_CALLBACK(confirm_cb), self);
  changed_cb(self);
  app_dialog_present(self->dialog, GTK_WIDGET(self->count_row));
}
