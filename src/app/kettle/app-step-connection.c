/* Choosing, adding and editing the connections of a transformation, from a step's form. */
#include "app/kettle/app-kettle.h"

static const struct {
  const char *key;
  const char *title;
} settings[] = {
  { SEQ_FORM_SERVER, N_("Server") },
  { SEQ_FORM_PORT, N_("Port") },
  { SEQ_FORM_DATABASE, N_("Database") },
  { SEQ_FORM_USER, N_("User") },
};

typedef struct {
  AppForm *form;
  GStrv types;
  AdwComboRow *type; /* NULL when editing */
  AdwEntryRow *name;
  AdwEntryRow *rows[G_N_ELEMENTS(settings)];
} Editor;

static void
free_editor(gpointer data, GClosure *closure)
{
  g_strfreev(((Editor *)data)->types);
  g_free(data);
}

/* Only a new connection is given a type. */
static SeqChange *
plan_connection(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_step_connection(request->project, request->path, request->text, request->fields,
                                          seq_fields_is_filled(request->fields, SEQ_FORM_TYPE), cancellable,
                                          error);
}

static void
choose_added(AppWindow *window, const AppRequest *request, SeqChange *change)
{
  g_autoptr(AppForm) form = g_weak_ref_get(request->data);

  if (form != NULL)
    app_form_set(form, SEQ_FIELD_CONNECTION, request->text);
}

static void
free_weak_ref(gpointer data)
{
  g_weak_ref_clear(data);
  g_free(data);
}

static void
confirm_cb(AppDialog *dialog, Editor *self)
{
  AppWindow *window = app_form_get_window(self->form);
  AppRequest *request = app_request_new(window);

  request->dialog = dialog;
  request->path = g_strdup(seq_document_get_path(app_form_get_document(self->form)));
  request->text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->name)));
  request->fields = seq_fields_new();
  for (guint i = 0; i < G_N_ELEMENTS(settings); i++)
    seq_fields_set(request->fields, settings[i].key, gtk_editable_get_text(GTK_EDITABLE(self->rows[i])));
  if (self->type != NULL) {
    g_strstrip(request->text);
    seq_fields_set(request->fields, SEQ_FORM_TYPE, self->types[adw_combo_row_get_selected(self->type)]);
    request->data = g_new0(GWeakRef, 1);
    request->free_data = free_weak_ref;
    request->done = choose_added;
    g_weak_ref_init(request->data, self->form);
  }
  app_window_run_change(window, plan_connection, request);
}

static void
add_type_row(Editor *self, AdwPreferencesGroup *group)
{
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);

  self->types = seq_connection_form_dup_types();
  for (guint i = 0; self->types[i] != NULL; i++)
    gtk_string_list_append(titles, seq_connection_form_get_title(self->types[i]));
  self->type = g_object_new(ADW_TYPE_COMBO_ROW, "title", _("Type"), "model", titles, NULL);
  adw_preferences_group_add(group, GTK_WIDGET(self->type));
}

static AdwEntryRow *
add_entry(AdwPreferencesGroup *group, const char *title, const SeqFields *fields, const char *key)
{
  AdwEntryRow *row = app_entry_row_new(
      title, fields != NULL && seq_fields_is_filled(fields, key) ? seq_fields_get(fields, key) : "");

  adw_preferences_group_add(group, GTK_WIDGET(row));
  return row;
}

/* NULL `fields` are for a new connection. */
static void
open_dialog(AppForm *form, const SeqFields *fields)
{
  AppDialog *dialog = fields != NULL ? app_dialog_new(form, _("Edit Connection"), _("_Save"))
                                     : app_dialog_new(form, _("New Connection"), _("_Add"));
  AdwPreferencesGroup *group = app_dialog_add_group(dialog, NULL);
  Editor *self = g_new0(Editor, 1);

  self->form = form;
  self->name = add_entry(group, _("Name"), fields, SEQ_FIELD_NAME);
  gtk_widget_set_sensitive(GTK_WIDGET(self->name), fields == NULL);
  if (fields == NULL)
    add_type_row(self, group);
  for (guint i = 0; i < G_N_ELEMENTS(settings); i++)
    self->rows[i] = add_entry(group, _(settings[i].title), fields, settings[i].key);
  app_dialog_add(dialog,
                 app_label_new(fields != NULL
                                   ? _("Values may hold variables. A stored password stays as it is.")
                                   : _("Values may hold variables. No password is written to the file: set "
                                       "it in Pentaho or Hop."),
                               "dim-label"));
  g_signal_connect_data(dialog, "confirm", G_CALLBACK(confirm_cb), self, free_editor, 0);
  app_dialog_set_ready(dialog, TRUE);
  app_dialog_present(dialog, GTK_WIDGET(fields == NULL ? self->name : self->rows[0]));
}

static void
new_cb(GtkButton *button, AppForm *form)
{
  open_dialog(form, NULL);
}

static void
edit_cb(GtkButton *button, AppForm *form)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(SeqFields) fields = seq_kettle_dup_connection(app_form_get_document(form),
                                                          app_form_get(form, SEQ_FIELD_CONNECTION), &error);

  if (fields != NULL)
    open_dialog(form, fields);
  else
    app_show_error(form, _("Cannot Edit the Connection"), error);
}

static void
choose_cb(GSimpleAction *action, GVariant *name, gpointer form)
{
  app_form_set(form, SEQ_FIELD_CONNECTION, g_variant_get_string(name, NULL));
}

static void
fill_menu(GtkMenuButton *button, gpointer form)
{
  g_auto(GStrv) names = seq_kettle_dup_connection_names(app_form_get_document(form));
  g_autoptr(GMenu) menu = g_menu_new();

  for (guint i = 0; names[i] != NULL; i++) {
    g_autoptr(GString) label = g_string_new(names[i]);
    g_autoptr(GMenuItem) item = NULL;

    g_string_replace(label, "_", "__", 0);
    item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target(item, "connection.choose", "s", names[i]);
    g_menu_append_item(menu, item);
  }
  if (names[0] == NULL)
    g_menu_append(menu, _("No Connections Yet"), "connection.none");
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static gboolean
has_text(GBinding *binding, const GValue *text, GValue *result, gpointer unused)
{
  g_value_set_boolean(result, g_value_get_string(text)[0] != '\0');
  return TRUE;
}

void
app_step_connection_add_buttons(AppForm *form, AdwEntryRow *row)
{
  static const GActionEntry entries[] = {
    { .name = "choose", .activate = choose_cb, .parameter_type = "s" }
  };
  g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
  GtkWidget *chooser =
      g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "pan-down-symbolic", "has-frame", FALSE, "valign",
                   GTK_ALIGN_CENTER, "tooltip-text", _("Choose a Connection"), NULL);
  GtkWidget *edit = app_entry_row_add_button(row, "emblem-system-symbolic", _("Edit Connection"));

  g_signal_connect(edit, "clicked", G_CALLBACK(edit_cb), form);
  g_object_bind_property_full(row, "text", edit, "sensitive", G_BINDING_SYNC_CREATE, has_text, NULL, NULL,
                              NULL);
  g_signal_connect(app_entry_row_add_button(row, "list-add-symbolic", _("New Connection")), "clicked",
                   G_CALLBACK(new_cb), form);
  g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), form);
  gtk_widget_insert_action_group(chooser, "connection", G_ACTION_GROUP(actions));
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(chooser), fill_menu, form, NULL);
  app_set_accessible_name(chooser, _("Choose a Connection"));
  adw_entry_row_add_suffix(row, chooser);
}
