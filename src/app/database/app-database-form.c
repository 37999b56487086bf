/* The form for .sequence files. */
#include "app/database/app-database.h"
#include "app/database/app-plan-dialog.h"

#define SCOPE_KEY "app-scope-row"

const AppPlaceField app_place_fields[] = {
  { SEQ_FIELD_CONNECTION, N_("Connection"), TRUE, APP_NAME_CONNECTION },
  { SEQ_FIELD_SCHEMA, N_("Schema (Optional)"), TRUE, APP_NAME_SCHEMA },
  { SEQ_FIELD_OBJECT, N_("Sequence"), TRUE, APP_NAME_SEQUENCE },
  { SEQ_FIELD_TABLE, N_("Table"), TRUE, APP_NAME_TABLE },
  { SEQ_FIELD_COLUMN, N_("Column With the Last Value Given"), TRUE, APP_NAME_COLUMN },
  { SEQ_FIELD_FILTER, N_("SQL Filter That Selects One Row") },
  { SEQ_FIELD_FILE, N_("State File") },
  { NULL },
};

void
app_place_row_add_buttons(AdwEntryRow *row, const AppPlaceField *field, AppNameSourceFunc source,
                          gpointer data)
{
  if (field->picker == APP_NAME_CONNECTION)
    adw_entry_row_add_suffix(row, app_connection_button_new(GTK_EDITABLE(row)));
  if (field->has_picker)
    adw_entry_row_add_suffix(row, app_name_picker_new(field->picker, GTK_EDITABLE(row), source, data));
}

static gboolean
handles(const char *format, SeqSequence *sequence)
{
  return g_str_equal(format, "sequence");
}

static SeqConnection *
find_source(gpointer form, char **out_schema, char **out_table, GError **error)
{
  AppWindow *window = app_form_get_window(form);
  SeqDocument *document = app_form_get_document(form);

  *out_table = g_strdup(app_form_get(form, SEQ_FIELD_TABLE));
  return app_find_place(window,
                        document != NULL ? seq_document_get_root(document)
                                         : seq_project_get_root(app_window_get_project(window)),
                        app_form_get(form, SEQ_FIELD_CONNECTION), app_form_get(form, SEQ_FIELD_SCHEMA),
                        out_schema, error);
}

/* Says which of two sequences of one name a bare name means. */
static void
show_hiding_cb(AppForm *form)
{
  AdwComboRow *row = g_object_get_data(G_OBJECT(form), SCOPE_KEY);
  AppWindow *window = app_form_get_window(form);
  SeqIndex *index = app_window_get_index(window);
  gboolean global = adw_combo_row_get_selected(row) == 1;
  GPtrArray *others = !global         ? app_setup_get(window)->global
                      : index != NULL ? seq_index_get_sequences(index)
                                      : NULL;
  const char *text = "";

  if (others != NULL && seq_sequences_find_namesake(others, app_form_get(form, SEQ_FIELD_NAME)) != NULL)
    text = global ? _("The project’s sequence of this name hides it here")
                  : _("It hides your global sequence of this name");
  adw_action_row_set_subtitle(ADW_ACTION_ROW(row), text);
}

static void
scope_chosen_cb(AppForm *form, GParamSpec *property, AdwComboRow *row)
{
  g_autofree char *folder = adw_combo_row_get_selected(row) == 1 ? seq_project_dup_global_folder() : NULL;

  app_form_set_folder(form, folder);
}

static void
add_scope(AppForm *form)
{
  SeqSequence *original = app_form_get_original(form);
  AdwComboRow *row = app_combo_row_new(_("Scope"), (const char *[]){ _("This project"), _("Global"), NULL },
                                       original != NULL && seq_sequence_is_global(original));

  gtk_widget_set_sensitive(GTK_WIDGET(row), original == NULL);
  g_object_set_data(G_OBJECT(form), SCOPE_KEY, row);
  g_signal_connect_swapped(row, "notify::selected", G_CALLBACK(scope_chosen_cb), form);
  g_signal_connect(form, "changed", G_CALLBACK(show_hiding_cb), form);
  app_form_add_row(form, GTK_WIDGET(row));
}

static void
add_place(AppForm *form, const char *kind)
{
  gboolean is_repository = g_str_equal(kind, SEQ_KIND_REPOSITORY);
  const char *first = is_repository ? NULL : app_setup_get(app_form_get_window(form))->connections[0];

  if (seq_kind_has_field(kind, SEQ_FIELD_CONNECTION))
    adw_preferences_group_set_description(
        app_form_add_group(form, _("Database")),
        is_repository ? _("Without a connection, the position is kept in a file on this machine.") : NULL);
  for (const AppPlaceField *field = app_place_fields; field->key != NULL; field++) {
    AdwEntryRow *row;

    if (!seq_kind_has_field(kind, field->key))
      continue;
    row = app_form_add_entry(form, field->key, _(field->title), field == app_place_fields ? first : NULL);
    app_place_row_add_buttons(row, field, find_source, form);
  }
}

static void
add_number(AppForm *form, const char *kind, const char *key, const char *title, const char *initial)
{
  if (seq_kind_has_field(kind, key))
    app_form_add_entry(form, key, title, initial);
}

/* A kind that is none can be typed over. */
static const char *
add_kind(AppForm *form)
{
  const char *kind = app_form_get(form, SEQ_FIELD_KIND);

  if (seq_kind_has_field(kind, SEQ_FIELD_NAME))
    return kind;
  app_form_add_entry(form, SEQ_FIELD_KIND, _("Kind"), NULL);
  return "";
}

static void
build(AppForm *form)
{
  g_autofree char *kind = g_ascii_strdown(add_kind(form), -1);

  app_form_add_entry(form, SEQ_FIELD_NAME, _("Name"), NULL);
  add_scope(form);
  add_number(form, kind, SEQ_FIELD_START, _("Start"), "1");
  add_number(form, kind, SEQ_FIELD_STEP, _("Step"), "1");
  add_number(form, kind, SEQ_FIELD_MAX, _("Maximum, After Which It Cycles (Optional)"), NULL);
  add_number(form, kind, SEQ_FIELD_CACHED, _("Cached"), seq_kind_get_cached(kind));
  add_place(form, kind);
  if (seq_kind_has_field(kind, SEQ_FIELD_CONNECTION))
    app_form_add_live_value(form);
  else
    app_form_add_preview(form);
}

const AppFormType app_database_forms[] = {
  { handles, build, N_("Repository"), ".sequence", SEQ_KIND_REPOSITORY },
  { NULL, build, N_("Cell of a table"), ".sequence", SEQ_KIND_TABLE },
  { NULL, build, N_("Database sequence"), ".sequence", SEQ_KIND_NATIVE },
  { NULL, build, N_("Counter"), ".sequence", SEQ_KIND_COUNTER },
  { NULL },
};
