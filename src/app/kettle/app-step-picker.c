/* The database's pickers give exact names, which a step may have to spell in quotes. */
#include "app/kettle/app-kettle.h"

static SeqConnection *
open_connection(gpointer form, char **out_schema, char **out_table, GError **error)
{
  SeqDocument *document = app_form_get_document(form);
  const char *connection = app_form_get(form, SEQ_FIELD_CONNECTION);
  g_autofree char *schema = seq_document_expand(document, app_form_get(form, SEQ_FIELD_SCHEMA), NULL);

  if (connection[0] == '\0') {
    g_set_error_literal(error, SEQ_ERROR, SEQ_ERROR_INVALID, _("Enter the connection first."));
    return NULL;
  }
  if (schema != NULL && schema[0] != '\0')
    *out_schema = seq_kettle_convert_name(document, connection, schema, FALSE);
  return seq_kettle_open_connection(document, connection, error);
}

static void
set_name(AppForm *form, const char *key, const char *name)
{
  g_autofree char *spelled = seq_kettle_convert_name(app_form_get_document(form),
                                                     app_form_get(form, SEQ_FIELD_CONNECTION), name, TRUE);

  app_form_set(form, key, spelled);
}

static void
schema_picked_cb(AppForm *form, GtkEditable *picked)
{
  if (gtk_editable_get_text(picked)[0] != '\0')
    set_name(form, SEQ_FIELD_SCHEMA, gtk_editable_get_text(picked));
}

static void
sequence_picked_cb(AppForm *form, GtkEditable *picked)
{
  g_autofree char *schema = NULL;
  g_autofree char *name = NULL;

  if (gtk_editable_get_text(picked)[0] == '\0' ||
      !seq_sql_name_resolve(NULL, gtk_editable_get_text(picked), &schema, &name, NULL))
    return;
  if (schema != NULL && schema[0] != '\0')
    set_name(form, SEQ_FIELD_SCHEMA, schema);
  set_name(form, SEQ_FIELD_OBJECT, name);
}

/* Picking the same name again must count as a change. */
static void
forget_cb(GtkEditable *picked)
{
  gtk_editable_set_text(picked, "");
}

/* A slave server's sequence has the same row, and no list. */
static void
show_picker_cb(GtkWidget *picker, AppForm *form)
{
  gtk_widget_set_visible(picker, g_str_equal(app_form_get(form, SEQ_FIELD_KIND), SEQ_KIND_NATIVE));
}

void
app_step_add_picker(AppForm *form, AdwEntryRow *row, AppNameKind kind)
{
  GtkEditable *picked = g_object_ref_sink(GTK_EDITABLE(gtk_text_new()));
  GtkWidget *picker = app_name_picker_new(kind, picked, open_connection, form);

  g_object_set_data_full(G_OBJECT(picker), "app-step-picked", picked, g_object_unref);
  g_signal_connect_swapped(
      picked, "changed",
      kind == APP_NAME_SCHEMA ? G_CALLBACK(schema_picked_cb) : G_CALLBACK(sequence_picked_cb), form);
  g_signal_connect_swapped(picker, "clicked", G_CALLBACK(forget_cb), picked);
  g_signal_connect_object(form, "changed", G_CALLBACK(show_picker_cb), picker, G_CONNECT_SWAPPED);
  adw_entry_row_add_suffix(row, picker);
}
