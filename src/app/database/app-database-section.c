/* The inspector's part on where a position is kept, and what it must stay ahead of. */
#include "app/database/app-database.h"

GtkWidget *
app_database_section_new(AppWindow *window)
{
  return app_section_new(_("Database"));
}

static gboolean
add_key_column(GtkWidget *section, AppWindow *window, SeqSequence *sequence)
{
  g_autoptr(SeqFields) key = seq_project_dup_key_column(app_window_get_project(window), sequence, NULL);
  const char *column = key != NULL ? seq_fields_get(key, SEQ_FIELD_COLUMN) : NULL;
  g_autofree char *text = NULL;

  if (column == NULL)
    return FALSE;
  text = g_strjoin(
      ": ",
      seq_fields_get(key, seq_fields_is_filled(key, SEQ_FIELD_FILE) ? SEQ_FIELD_FILE : SEQ_FIELD_CONNECTION),
      column, NULL);
  app_section_add_value(section, _("Key column"), *text != '\0' ? text : column);
  return TRUE;
}

gboolean
app_database_section_update(GtkWidget *section, AppWindow *window, AppItem *item)
{
  SeqSequence *sequence = app_item_get_sequence(item);
  const SeqDefinition *definition = sequence != NULL ? seq_sequence_get_definition(sequence, NULL) : NULL;
  g_autoptr(SeqConnection) connection =
      definition != NULL ? seq_connection_new_for_definition(definition, NULL) : NULL;
  g_autofree char *summary = connection != NULL ? seq_connection_dup_summary(connection) : NULL;
  gboolean has_key;

  app_section_clear(section);
  app_section_set_title(section, connection != NULL ? _("Database") : _("Catching Up"));
  app_section_add_value(section, _("Kept in"), summary);
  app_section_add_value(section, _("Position"), connection != NULL ? definition->store_label : NULL);
  has_key = definition != NULL && definition->store_key != NULL && add_key_column(section, window, sequence);
  if (connection != NULL && g_str_equal(definition->kind, SEQ_KIND_NATIVE) &&
      seq_connection_get_advice(connection) != NULL)
    app_section_add_text(section, seq_connection_get_advice(connection), "dim-label");
  return connection != NULL || has_key;
}
