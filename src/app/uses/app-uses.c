/* The actions, and what the table of all sequences gains. */
#include "app/uses/app-uses.h"

static gboolean
can_merge(AppWindow *window)
{
  return seq_sequences_can_merge(app_window_get_selection(window));
}

/* The shared file that the selected sequence is, or links. */
static const char *
get_selected_config(AppWindow *window)
{
  SeqSequence *sequence = app_window_get_selected(window);

  if (sequence == NULL)
    return NULL;
  return seq_sequence_is_shared(sequence) ? seq_sequence_get_path(sequence)
                                          : seq_sequence_get_config_path(sequence);
}

static gboolean
selects_config(AppWindow *window)
{
  return get_selected_config(window) != NULL;
}

static void
move_selected_config(AppWindow *window)
{
  app_relocate_show(window, get_selected_config(window));
}

static gboolean
explores_config(AppWindow *window)
{
  const char *path = app_window_get_explorer_path(window);

  return path != NULL && seq_file_role_for_path(path) == SEQ_FILE_SHARED;
}

static void
move_explored_config(AppWindow *window)
{
  app_relocate_show(window, app_window_get_explorer_path(window));
}

static gboolean
can_separate(AppWindow *window)
{
  return app_window_selects_any(window, seq_sequence_can_separate);
}

static void
show_problems(AppWindow *window)
{
  app_window_open_entry(window, APP_PROBLEMS_ENTRY);
}

static gpointer
table_work(gpointer data, GCancellable *cancellable, GError **error)
{
  AppRequest *request = data;

  return seq_sequences_dup_tsv(request->sequences, request->data, seq_project_get_root(request->project));
}

static void
table_done(gpointer window, gpointer table, const GError *error, gpointer data)
{
  guint count = ((AppRequest *)data)->sequences->len;
  g_autofree char *toast = g_strdup_printf(ngettext("Copied %u row", "Copied %u rows", count), count);

  app_window_copy_text(window, table, toast);
}

static gboolean
has_index(AppWindow *window)
{
  return app_window_get_index(window) != NULL;
}

static void
copy_table(AppWindow *window)
{
  static const AppTask task = { table_work, table_done, g_free, (GDestroyNotify)app_request_free };
  g_autoptr(GPtrArray) listed = app_window_dup_listed(window);
  AppRequest *request = app_request_new(window);

  app_request_set_sequences(request, listed);
  request->data = g_object_ref(app_window_get_index(window));
  request->free_data = g_object_unref;
  app_window_run_task(window, _("Copying the table"), &task, request);
}

static char *
dup_use_count(AppWindow *window, SeqSequence *sequence)
{
  SeqIndex *index = app_window_get_index(window);

  if (index == NULL)
    return NULL;
  return seq_index_is_unlinked(index, sequence) ? g_strdup(_("unlinked"))
                                                : seq_index_describe_use_count(index, sequence);
}

static char *
dup_state_heading(AppWindow *window, AppItem *item)
{
  const char *path = app_item_get_state_path(item);

  return path != NULL ? app_window_dup_label(window, path) : g_strdup(_("No state file"));
}

static const AppAction actions[] = {
  { "rename", N_("Re_name…"), N_("Rename it, and the code that calls it by name"), "F2", APP_IN_ROW_MENU,
    app_window_has_one_selected, app_rename_show },
  { "share", N_("_Share One Sequence…"), N_("Replace these with links to one new definition"), NULL,
    APP_IN_ROW_MENU | APP_IN_BATCH, can_merge, app_merge_show },
  { "move-config", N_("Move or Rename _File…"), N_("Move the shared file, and update its links"), NULL,
    APP_IN_ROW_MENU | APP_SELDOM_USED | APP_HIDE_IF_DISABLED, selects_config, move_selected_config },
  { "move-file", N_("_Move or Rename…"), N_("Move the shared file, and update its links"), NULL,
    APP_IN_FILE_MENU | APP_HIDE_IF_DISABLED, explores_config, move_explored_config },
  { "separate-selected", N_("Separate Selected State Files…"), N_("Give their folder a parameter of its own"),
    NULL, APP_IN_ROW_MENU | APP_SELDOM_USED | APP_IN_BATCH | APP_HIDE_IF_DISABLED, can_separate,
    app_separate_show_selected },
  { "separate", N_("Separa_te State Files…"), N_("Let production keep its positions in a folder of its own"),
    NULL, APP_IN_MAIN_MENU, NULL, app_separate_show_all },
  { "copy-table", N_("_Copy as Table"), N_("Copy the listed sequences for a spreadsheet"),
    "<Control><Shift>c", APP_IN_TABLE_BAR, has_index, copy_table },
  { "problems", N_("_Problems"), N_("List the project’s problems"), "<Control><Shift>m", APP_IN_MAIN_MENU,
    NULL, show_problems },
  { NULL },
};

static const AppColumn columns[] = { { N_("Uses"), TRUE, dup_use_count }, { NULL } };
static const AppGrouping groupings[] = { { N_("_Group by State File"), dup_state_heading }, { NULL } };

const AppFeature app_uses_feature = {
  .actions = actions,
  .sections = app_use_sections,
  .columns = columns,
  .groupings = groupings,
  .open_project = app_problems_start,
  .add_rows = app_problems_add_strays,
  .mark_sequence = app_problems_mark_sequence,
  .mark_file = app_problems_mark_file,
};
