/* The basic operations on sequences. */
#include "app/edit/app-edit.h"

static void
select_added(AppWindow *window, const AppRequest *request, SeqChange *change)
{
  SeqDocument *before = request->data;
  SeqDocument *after = app_window_get_job(window);
  g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) added = g_ptr_array_new();

  if (after == NULL || !g_str_equal(seq_document_get_path(before), seq_document_get_path(after)))
    return;
  for (guint i = 0; i < seq_document_get_sequences(before)->len; i++) {
    const char *id = seq_sequence_get_id(seq_document_get_sequences(before)->pdata[i]);

    if (id != NULL)
      g_hash_table_add(ids, (gpointer)id);
  }
  for (guint i = 0; i < seq_document_get_sequences(after)->len; i++) {
    SeqSequence *sequence = seq_document_get_sequences(after)->pdata[i];

    if (seq_sequence_get_id(sequence) != NULL && !g_hash_table_contains(ids, seq_sequence_get_id(sequence)))
      g_ptr_array_add(added, sequence);
  }
  app_tab_set_selection(app_window_get_tab(window), added);
}

void
app_request_select_added(AppRequest *request, AppWindow *window)
{
  if (!app_window_has_job(window))
    return;
  request->data = g_object_ref(app_window_get_job(window));
  request->free_data = g_object_unref;
  request->done = select_added;
}

static void
new_sequence(AppWindow *window)
{
  app_form_open_new(window, app_window_get_job(window));
}

static gboolean
can_link(AppWindow *window)
{
  return app_window_has_job(window) && seq_document_can_link(app_window_get_job(window));
}

static void
edit(AppWindow *window)
{
  app_form_open_edit(window, app_window_get_selected(window));
}

static gboolean
has_store(SeqSequence *sequence)
{
  return seq_sequence_get_store_key(sequence) != NULL;
}

gboolean
app_window_selects_position(AppWindow *window)
{
  return app_window_selects_any(window, has_store);
}

static void
reset(AppWindow *window)
{
  g_autoptr(AppRequest) request = app_request_new_where(window, has_store);

  app_open_reset_dialog(window, request->sequences);
}

static gboolean
can_externalize(AppWindow *window)
{
  return app_window_selects_any(window, seq_sequence_can_externalize);
}

static gboolean
can_export(AppWindow *window)
{
  return app_window_selects_any(window, seq_sequence_can_export);
}

static gboolean
can_internalize(AppWindow *window)
{
  return app_window_selects_any(window, seq_sequence_can_internalize);
}

static SeqChange *
plan_internalize(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_internalize(request->project, request->sequences, cancellable, error);
}

static void
internalize(AppWindow *window)
{
  AppRequest *request = app_request_new_where(window, seq_sequence_can_internalize);

  request->verb = _("_Internalize");
  app_window_run_change(window, plan_internalize, request);
}

static SeqChange *
plan_remove(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_remove(request->project, request->sequences, cancellable, error);
}

static void
remove_selected(AppWindow *window)
{
  AppRequest *request = app_request_new(window);

  request->verb = _("_Remove");
  app_window_run_change(window, plan_remove, request);
}

static gboolean
has_expression(AppWindow *window)
{
  return app_window_selects_any(window, seq_sequence_has_expression);
}

static void
copy_expressions(AppWindow *window, SeqLanguage language)
{
  g_autoptr(AppRequest) request = app_request_new_where(window, seq_sequence_has_expression);
  GPtrArray *sequences = request->sequences;
  g_autoptr(GString) lines = g_string_new(NULL);

  for (guint i = 0; i < sequences->len; i++) {
    g_autoptr(GError) error = NULL;
    g_autofree char *expression = seq_sequence_dup_expression(sequences->pdata[i], language, &error);

    if (expression == NULL) {
      app_show_error(window, _("No Expression to Copy"), error);
      return;
    }
    g_string_append_printf(lines, "%s%s", i > 0 ? "\n" : "", expression);
  }
  app_window_copy_text(window, lines->str,
                       ngettext("Copied the expression", "Copied the expressions", sequences->len));
}

static void
copy_expression(AppWindow *window)
{
  copy_expressions(window, SEQ_LANGUAGE_DEFAULT);
}

static gboolean
has_java_expression(AppWindow *window)
{
  SeqSequence *sequence = app_window_get_selected(window);

  return sequence != NULL && g_str_equal(seq_sequence_get_format(sequence), "clover-graph");
}

static void
copy_java_expression(AppWindow *window)
{
  copy_expressions(window, SEQ_LANGUAGE_JAVA);
}

static gboolean
has_source(AppWindow *window)
{
  return app_window_has_one_selected(window) || app_window_get_tab(window) != NULL;
}

static void
view_source(AppWindow *window)
{
  GPtrArray *selection = app_window_get_selection(window);
  SeqSequence *first = selection->len > 0 ? selection->pdata[0] : NULL;
  AppTab *tab = app_window_get_tab(window);

  app_show_line(window, tab != NULL ? app_tab_get_path(tab) : seq_sequence_get_path(first),
                first != NULL ? seq_sequence_get_line(first) : 0, NULL);
}

static gboolean
can_go_to_file(AppWindow *window)
{
  SeqSequence *sequence = app_window_get_selected(window);

  return sequence != NULL &&
         (app_window_get_tab(window) == NULL || seq_sequence_get_config_path(sequence) != NULL);
}

static void
go_to_file(AppWindow *window)
{
  g_autoptr(SeqSequence) sequence = g_object_ref(app_window_get_selected(window));

  if (app_window_get_tab(window) == NULL)
    app_window_open_sequence(window, sequence);
  else
    app_window_open_file(window, seq_sequence_get_config_path(sequence), 0);
}

static gboolean
accept_cb(GtkDropTarget *target, GdkDrop *drop, AppWindow *window)
{
  GdkContentFormats *formats = gdk_drop_get_formats(drop);

  return can_link(window) && gdk_content_formats_contain_gtype(formats, SEQ_TYPE_SEQUENCE) &&
         gdk_content_formats_contain_gtype(formats, G_TYPE_FILE);
}

static gboolean
drop_cb(AppTab *tab, const GValue *value)
{
  char *paths[] = { (char *)seq_sequence_get_path(g_value_get_object(value)), NULL };

  app_link_files(app_window_of(tab), app_tab_get_path(tab), paths, NULL);
  return TRUE;
}

/* A shared sequence that is dragged from the explorer to the outline is linked. */
static void
open_tab(AppWindow *window, AppTab *tab)
{
  GtkDropTarget *target = gtk_drop_target_new(SEQ_TYPE_SEQUENCE, GDK_ACTION_COPY);

  g_signal_connect(target, "accept", G_CALLBACK(accept_cb), window);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(drop_cb), tab);
  gtk_widget_add_controller(GTK_WIDGET(app_page_get_list(APP_PAGE(tab))), GTK_EVENT_CONTROLLER(target));
}

#define FOR_NEW (APP_IN_NEW_MENU | APP_IN_GROUP_MENU)
#define FOR_ROWS (APP_IN_ROW_MENU | APP_IN_BUTTON_BAR)

static const AppAction actions[] = {
  { "new-sequence", N_("_New Sequence…"), N_("Add a sequence to this job"), "<Control>n", FOR_NEW,
    app_window_has_job, new_sequence },
  { "new-shared-sequence", N_("New _Shared Sequence…"), N_("Create a sequence that several graphs can link"),
    "<Control><Shift>n", FOR_NEW, NULL, app_form_open_new_shared },
  { "edit", N_("_Edit…"), N_("Edit the definition"), "Return|KP_Enter", FOR_ROWS, app_window_has_one_selected,
    edit },
  { "reset", N_("_Reset…"), N_("Set the next value back to the start, or to any value"), "<Control>r",
    FOR_ROWS | APP_IN_INSPECTOR | APP_IN_BATCH, app_window_selects_position, reset },
  { "externalize", N_("E_xternalize…"), N_("Move the definition to a shared file, and link that"),
    "<Control>e", FOR_ROWS | APP_IN_BATCH | APP_HIDE_IF_DISABLED, can_externalize,
    app_open_externalize_dialog },
  { "internalize", N_("_Internalize"), N_("Copy the linked definition into the graph, in place of the link"),
    "<Control>i", FOR_ROWS | APP_IN_BATCH | APP_HIDE_IF_DISABLED, can_internalize, internalize },
  { "export", N_("Ex_port…"), N_("Copy the definition to a shared file"), "<Control><Shift>e",
    FOR_ROWS | APP_IN_BATCH | APP_HIDE_IF_DISABLED, can_export, app_open_export_dialog },
  { "link", N_("_Link…"), N_("Use a shared sequence in this graph"), "<Control>l",
    FOR_NEW | APP_IN_BUTTON_BAR | APP_HIDE_IF_DISABLED, can_link, app_open_link_dialog },
  { "remove", N_("Re_move"), N_("Remove the definition or link; the position is kept"), "Delete|KP_Delete",
    FOR_ROWS | APP_IN_BATCH, app_window_has_selection, remove_selected },
  { "copy-expression", N_("_Copy Expression"), N_("Copy the expression that draws the next value"),
    "<Control>c", APP_IN_ROW_MENU | APP_BEGINS_SECTION, has_expression, copy_expression },
  { "copy-java-expression", N_("Copy _Java Expression"), NULL, NULL,
    APP_IN_ROW_MENU | APP_SELDOM_USED | APP_HIDE_IF_DISABLED, has_java_expression, copy_java_expression },
  { "go-to-file", N_("_Go to File"), NULL, "<Control>j", APP_IN_ROW_MENU | APP_HIDE_IF_DISABLED,
    can_go_to_file, go_to_file },
  { "view-source", N_("_View Source"), NULL, "<Control>u", APP_IN_ROW_MENU, has_source, view_source },
  { NULL },
};

const AppFeature app_edit_feature = { .actions = actions, .forms = app_clover_forms, .open_tab = open_tab };
