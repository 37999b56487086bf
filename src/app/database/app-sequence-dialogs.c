/* Converting the selected sequence, and catching it up with a column. */
#include "app/database/app-database.h"
#include "app/database/app-plan-dialog.h"

#define SEQUENCE_KEY "app-sequence"

static const char *const kinds[] = {
  SEQ_KIND_REPOSITORY, SEQ_KIND_TABLE, SEQ_KIND_NATIVE, SEQ_KIND_FILE, SEQ_KIND_COUNTER,
};

static SeqConnection *
find_source(gpointer dialog, char **out_schema, char **out_table, GError **error)
{
  *out_table = g_strdup(app_plan_dialog_get(dialog, SEQ_FIELD_TABLE));
  return app_find_place(app_window_of(dialog), seq_sequence_get_root(g_object_get_data(dialog, SEQUENCE_KEY)),
                        app_plan_dialog_get(dialog, SEQ_FIELD_CONNECTION),
                        app_plan_dialog_get(dialog, SEQ_FIELD_SCHEMA), out_schema, error);
}

static AppPlanDialog *
new_dialog(AppWindow *window, const char *title, const char *verb, AppPlanFunc plan)
{
  AppPlanDialog *dialog = app_plan_dialog_new(window, title, verb, plan, NULL);

  g_object_set_data(G_OBJECT(dialog), SEQUENCE_KEY, app_window_get_selected(window));
  return dialog;
}

static AdwEntryRow *
add_field(AppPlanDialog *dialog, const AppPlaceField *field, const char *text, gboolean needed)
{
  AdwEntryRow *row = app_plan_dialog_add_entry(dialog, field->key, _(field->title), text, needed);

  app_place_row_add_buttons(row, field, find_source, dialog);
  return row;
}

static SeqChange *
plan_convert(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_convert(request->project, request->sequences->pdata[0], request->fields, NULL,
                                  cancellable, error);
}

static void
kind_chosen_cb(AppPlanDialog *dialog, GParamSpec *property, AdwComboRow *row)
{
  const char *kind = kinds[adw_combo_row_get_selected(row)];

  app_plan_dialog_set(dialog, SEQ_FIELD_KIND, kind);
  for (const AppPlaceField *field = app_place_fields; field->key != NULL; field++)
    app_plan_dialog_show_field(dialog, field->key, seq_kind_has_field(kind, field->key));
}

void
app_convert_dialog_open(AppWindow *window)
{
  const char *labels[] = { _("Repository"), _("Cell of a table"), _("Database sequence"),
                           _("State file"), _("Counter"),         NULL };
  SeqSequence *sequence = app_window_get_selected(window);
  g_autofree char *title = g_strdup_printf(_("Convert “%s”"), seq_sequence_get_title(sequence));
  AppPlanDialog *dialog = new_dialog(window, title, _("C_onvert"), plan_convert);
  AdwComboRow *kind = app_combo_row_new(_("Kind"), labels, 0);

  app_plan_dialog_add_row(dialog, GTK_WIDGET(kind));
  for (const AppPlaceField *field = app_place_fields; field->key != NULL; field++)
    add_field(dialog, field, seq_fields_get(seq_sequence_get_fields(sequence), field->key), FALSE);
  g_signal_connect_swapped(kind, "notify::selected", G_CALLBACK(kind_chosen_cb), dialog);
  kind_chosen_cb(dialog, NULL, kind);
  app_plan_dialog_present(dialog);
}

static SeqChange *
plan_past_column(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqFields) column = seq_fields_copy(request->fields);

  if (seq_fields_is_filled(column, SEQ_FIELD_TABLE)) {
    g_autofree char *name = seq_sql_name_escape(seq_fields_get(column, SEQ_FIELD_COLUMN));
    g_autofree char *dotted = g_strjoin(".", seq_fields_get(column, SEQ_FIELD_TABLE), name, NULL);

    seq_fields_set(column, SEQ_FIELD_COLUMN, dotted);
    seq_fields_set(column, SEQ_FIELD_TABLE, NULL);
  }
  return seq_project_plan_advance_past_column(request->project, request->sequences->pdata[0], column,
                                              cancellable, error);
}

static void
source_chosen_cb(AppPlanDialog *dialog, GParamSpec *property, AdwComboRow *row)
{
  gboolean in_file = adw_combo_row_get_selected(row) == 1;

  app_plan_dialog_show_field(dialog, SEQ_FIELD_CONNECTION, !in_file);
  app_plan_dialog_show_field(dialog, SEQ_FIELD_TABLE, !in_file);
  app_plan_dialog_show_field(dialog, SEQ_FIELD_FILE, in_file);
}

static void
file_chosen_cb(gpointer row, const char *path)
{
  gtk_editable_set_text(
      row, seq_path_relative(seq_project_get_root(app_window_get_project(app_window_of(row))), path));
}

static void
choose_file_cb(GtkWidget *row)
{
  const char *root = seq_project_get_root(app_window_get_project(app_window_of(row)));

  app_choose(row, &(AppChoice){ APP_CHOOSE_FILE, _("Choose a Delimited File"), _("_Choose"), root },
             file_chosen_cb);
}

static void
add_key_column(AppPlanDialog *dialog, const SeqFields *old, const char *connection)
{
  static const AppPlaceField table_field = { SEQ_FIELD_TABLE, N_("Table, or Schema.Table"), TRUE,
                                             APP_NAME_TABLE };
  static const AppPlaceField column_field = { SEQ_FIELD_COLUMN, N_("Key Column"), TRUE, APP_NAME_COLUMN };
  const char *column = seq_fields_get(old, SEQ_FIELD_COLUMN);
  g_auto(GStrv) names = seq_fields_is_filled(old, SEQ_FIELD_CONNECTION) && column != NULL
                            ? seq_sql_column_split(column, "", NULL)
                            : NULL;
  g_autofree char *table = names != NULL ? seq_sql_name_join(names[0], names[1]) : NULL;
  AdwEntryRow *file;

  add_field(dialog, app_place_fields, names != NULL ? seq_fields_get(old, SEQ_FIELD_CONNECTION) : connection,
            TRUE);
  add_field(dialog, &table_field, table, TRUE);
  file =
      app_plan_dialog_add_entry(dialog, SEQ_FIELD_FILE, _("File"), seq_fields_get(old, SEQ_FIELD_FILE), TRUE);
  g_signal_connect_swapped(
      app_entry_row_add_button(file, "document-open-symbolic", _("Choose a Delimited File")), "clicked",
      G_CALLBACK(choose_file_cb), file);
  add_field(dialog, &column_field, names != NULL ? names[2] : column, TRUE);
}

void
app_key_column_dialog_open(AppWindow *window)
{
  SeqSequence *sequence = app_window_get_selected(window);
  const char *own = seq_fields_get(seq_sequence_get_resolved(sequence), SEQ_FIELD_CONNECTION);
  const char *connection = own != NULL ? own : app_setup_get(window)->connections[0];
  g_autofree char *title = g_strdup_printf(_("Catch Up “%s”"), seq_sequence_get_title(sequence));
  g_autoptr(GError) error = NULL;
  g_autoptr(SeqFields) old = seq_project_dup_key_column(app_window_get_project(window), sequence, &error);
  AppPlanDialog *dialog;
  AdwComboRow *source;

  if (old == NULL) {
    app_show_error(window, title, error);
    return;
  }
  dialog = new_dialog(window, title, _("Catch _Up"), plan_past_column);
  source =
      app_combo_row_new(_("The Keys Are In"), (const char *[]){ _("A table"), _("A delimited file"), NULL },
                        seq_fields_is_filled(old, SEQ_FIELD_FILE));
  /* How the file is written is remembered too, and has no rows. */
  for (guint i = 0; i < seq_fields_get_count(old); i++)
    app_plan_dialog_set(dialog, seq_fields_get_key(old, i), seq_fields_get(old, seq_fields_get_key(old, i)));
  app_plan_dialog_add_row(dialog, GTK_WIDGET(source));
  add_key_column(dialog, old, connection);
  g_signal_connect_swapped(source, "notify::selected", G_CALLBACK(source_chosen_cb), dialog);
  source_chosen_cb(dialog, NULL, source);
  app_plan_dialog_tell_step(dialog);
  app_plan_dialog_present(dialog);
}
