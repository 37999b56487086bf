/* A sequence's moves: the latest in the inspector, and all of them in a dialog. */
#include "app/positions/app-positions.h"

#define INSPECTOR_RECORDS 3
#define SECTION "positions-history"
#define SHOWN "positions-shown"

static gpointer
read_work(gpointer sequence, GCancellable *cancellable, GError **error)
{
  return seq_sequence_read_history(sequence, error);
}

static char *
describe_move(const SeqRecord *record)
{
  g_autofree char *before = seq_position_describe(&record->before);
  g_autofree char *after = seq_position_describe(&record->after);

  /* Translators: an action such as "Reset", and the next value before and after it */
  return g_strdup_printf(_("%s: %s → %s"), seq_record_get_title(record), before, after);
}

static char *
describe_origin(const SeqRecord *record)
{
  g_autoptr(GDateTime) local = g_date_time_to_local(record->time);
  /* Translators: a strftime format for when a sequence was moved */
  g_autofree char *time = g_date_time_format(local, _("%-d %b %Y, %H:%M"));

  /* Translators: a date and a user's name */
  return g_strdup_printf(_("%s, by %s"), time, record->user);
}

static GtkWidget *
entry_new(void)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *origin = app_label_new("", "caption");

  gtk_widget_add_css_class(origin, "dim-label");
  gtk_box_append(GTK_BOX(box), app_label_new("", "numeric"));
  gtk_box_append(GTK_BOX(box), origin);
  return box;
}

static void
entry_set(GtkWidget *entry, const char *move, const char *origin)
{
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(entry)), move);
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(entry)), origin);
}

static SeqChange *
plan_undo_reset(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_undo_reset(request->project, request->sequences, cancellable, error);
}

void
app_history_undo_reset(AppWindow *window)
{
  app_window_run_change(window, plan_undo_reset, app_request_new(window));
}

static void
add_button(GtkWidget *box, const char *label, const char *action, const char *tooltip)
{
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_BUTTON, "label", label, "action-name", action,
                                            "tooltip-text", tooltip, NULL));
}

static void
fill_section(GtkWidget *section, GPtrArray *history, const SeqRecord *undoable)
{
  GtkWidget *buttons = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

  for (guint i = 1; i <= MIN(history->len, INSPECTOR_RECORDS); i++) {
    g_autofree char *move = describe_move(history->pdata[history->len - i]);
    g_autofree char *origin = describe_origin(history->pdata[history->len - i]);
    GtkWidget *entry = entry_new();

    entry_set(entry, move, origin);
    app_section_add(section, entry);
  }
  if (undoable != NULL) {
    g_autofree char *value = seq_position_describe(&undoable->before);
    g_autofree char *tooltip = g_strdup_printf(_("Move forward to %s again"), value);

    add_button(buttons, _("Undo Reset"), "win.undo-reset", tooltip);
  }
  if (history->len > INSPECTOR_RECORDS)
    add_button(buttons, _("Show All"), "win.history", _("List every reset and other move"));
  gtk_widget_set_visible(buttons, gtk_widget_get_first_child(buttons) != NULL);
  app_section_add(section, buttons);
}

static void
section_done(gpointer section, gpointer result, const GError *error, gpointer sequence)
{
  const SeqStatus *status = app_window_get_selected_status(app_window_of(section));
  GPtrArray *history = result;
  const SeqRecord *undoable =
      history != NULL && status != NULL ? seq_history_find_undoable(history, &status->position) : NULL;
  g_autofree char *shown = g_strdup_printf("%s %d %d", seq_sequence_get_store_key(sequence),
                                           history != NULL ? (int)history->len : -1, undoable != NULL);

  /* A running graph changes the status every second, which must not take the focus off a button. */
  if (g_strcmp0(shown, g_object_get_data(section, SHOWN)) == 0)
    return;
  g_object_set_data_full(section, SHOWN, g_steal_pointer(&shown), g_free);
  app_section_clear(section);
  if (history == NULL)
    app_section_add_text(section, error->message, "error");
  else if (history->len == 0)
    app_section_add_text(section, _("No reset or other move is recorded."), "dim-label");
  else
    fill_section(section, history, undoable);
}

GtkWidget *
app_history_create_section(AppWindow *window)
{
  GtkWidget *section = app_section_new(_("History"));

  g_object_set_data(G_OBJECT(window), SECTION, section);
  return section;
}

static gboolean
read_section(GtkWidget *section, SeqSequence *sequence)
{
  static const AppTask task = { read_work, section_done, (GDestroyNotify)g_ptr_array_unref, g_object_unref };

  if (sequence == NULL || seq_sequence_get_store_key(sequence) == NULL)
    return FALSE;
  app_task_run(section, &task, g_object_ref(sequence));
  return TRUE;
}

gboolean
app_history_update_section(GtkWidget *section, AppWindow *window, AppItem *item)
{
  return read_section(section, app_item_get_sequence(item));
}

/* Another program's move is recorded a moment after its new value shows. */
void
app_history_refresh(AppWindow *window)
{
  GtkWidget *section = g_object_get_data(G_OBJECT(window), SECTION);

  if (section != NULL && gtk_widget_get_mapped(section))
    read_section(section, app_window_get_selected(window));
}

static void
setup_row_cb(GtkSignalListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *entry = entry_new();

  g_object_set(entry, "margin-start", 18, "margin-end", 18, "margin-top", 8, "margin-bottom", 8, NULL);
  gtk_list_item_set_activatable(item, FALSE);
  gtk_list_item_set_child(item, entry);
}

static void
bind_row_cb(GtkSignalListItemFactory *factory, GtkListItem *item, GPtrArray *history)
{
  const SeqRecord *record = history->pdata[history->len - 1 - gtk_list_item_get_position(item)];
  g_autofree char *move = describe_move(record);
  g_autofree char *origin = describe_origin(record);

  entry_set(gtk_list_item_get_child(item), move, origin);
}

/* Newest first. The model only counts the rows, which are worded as they scroll into view. */
static GtkWidget *
list_new(GPtrArray *history)
{
  GtkStringList *rows = gtk_string_list_new(NULL);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  GtkWidget *list;

  for (guint i = 0; i < history->len; i++)
    gtk_string_list_append(rows, "");
  g_object_set_data_full(G_OBJECT(factory), "history", g_ptr_array_ref(history),
                         (GDestroyNotify)g_ptr_array_unref);
  g_signal_connect(factory, "setup", G_CALLBACK(setup_row_cb), NULL);
  g_signal_connect(factory, "bind", G_CALLBACK(bind_row_cb), history);
  list = gtk_list_view_new(GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(rows))), factory);
  gtk_list_view_set_show_separators(GTK_LIST_VIEW(list), TRUE);
  app_set_accessible_name(list, _("Moves, with the next value before and after"));
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
}

static void
dialog_done(gpointer window, gpointer result, const GError *error, gpointer sequence)
{
  g_autofree char *title = g_strdup_printf(_("History of “%s”"), seq_sequence_get_title(sequence));
  GPtrArray *history = result;
  AppDialog *dialog;

  if (history == NULL) {
    app_show_error(window, _("Cannot Read the History"), error);
  } else if (history->len == 0) {
    app_window_show_toast(window, _("No reset or other move is recorded."));
  } else {
    dialog = app_dialog_new(window, title, NULL);
    app_dialog_set_body(dialog, list_new(history), 460, 480);
    gtk_window_present(GTK_WINDOW(dialog));
  }
}

void
app_history_show(AppWindow *window)
{
  static const AppTask task = { read_work, dialog_done, (GDestroyNotify)g_ptr_array_unref, g_object_unref };

  app_task_run(window, &task, g_object_ref(app_window_get_selected(window)));
}
