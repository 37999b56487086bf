/* What a form type builds a form from. */
#include "app/edit/app-form-private.h"
#include "app/widgets/app-value.h"

#define FIELD_KEY "app-field"
#define CHOICES_KEY "app-choices"

AppWindow *
app_form_get_window(AppForm *self)
{
  return self->window;
}

SeqSequence *
app_form_get_original(AppForm *self)
{
  return self->original;
}

SeqDocument *
app_form_get_document(AppForm *self)
{
  return self->document;
}

SeqDraft *
app_form_get_draft(AppForm *self)
{
  return self->draft;
}

const char *
app_form_get(AppForm *self, const char *key)
{
  const char *value = seq_fields_get(self->values, key);

  return value != NULL && !g_hash_table_contains(self->hidden, key) ? value : "";
}

static guint
find_choice(GtkWidget *row, const char *value)
{
  GStrv choices = g_object_get_data(G_OBJECT(row), CHOICES_KEY);

  for (guint i = 0; choices[i] != NULL; i++) {
    if (g_strcmp0(choices[i], value) == 0)
      return i;
  }
  return 0;
}

/* Returns whether it differs. */
static gboolean
store(AppForm *self, const char *key, const char *value)
{
  const char *former = seq_fields_get(self->values, key);

  if (g_str_equal(former != NULL ? former : "", value))
    return FALSE;
  seq_fields_set(self->values, key, value);
  return TRUE;
}

void
app_form_set(AppForm *self, const char *key, const char *value)
{
  g_autofree char *text = g_strdup(value != NULL ? value : "");
  GtkWidget *row = g_hash_table_lookup(self->rows, key);
  gboolean was_building = self->is_building;

  if (!store(self, key, text))
    return;
  self->is_building = TRUE;
  if (ADW_IS_COMBO_ROW(row))
    adw_combo_row_set_selected(ADW_COMBO_ROW(row), find_choice(row, text));
  else if (row != NULL)
    gtk_editable_set_text(GTK_EDITABLE(row), text);
  self->is_building = was_building;
  app_form_note_change(self);
}

void
app_form_show_field(AppForm *self, const char *key, gboolean visible)
{
  GtkWidget *row = g_hash_table_lookup(self->rows, key);

  if (row != NULL)
    gtk_widget_set_visible(row, visible);
  if (visible ? g_hash_table_remove(self->hidden, key) : g_hash_table_add(self->hidden, g_strdup(key)))
    app_form_note_change(self);
}

void
app_form_set_folder(AppForm *self, const char *folder)
{
  if (g_strcmp0(folder, self->folder) == 0)
    return;
  g_free(self->folder);
  self->folder = g_strdup(folder);
  app_form_note_change(self);
}

AdwPreferencesGroup *
app_form_add_group(AppForm *self, const char *title)
{
  return self->group = app_dialog_add_group(APP_DIALOG(self), title);
}

void
app_form_add_row(AppForm *self, GtkWidget *row)
{
  adw_preferences_group_add(self->group != NULL ? self->group : app_form_add_group(self, NULL), row);
}

static void
add_field_row(AppForm *self, const char *key, gpointer row)
{
  g_object_set_data_full(row, FIELD_KEY, g_strdup(key), g_free);
  g_hash_table_insert(self->rows, g_strdup(key), row);
  app_form_add_row(self, row);
}

static void
entry_changed_cb(AppForm *self, GtkEditable *row)
{
  if (store(self, g_object_get_data(G_OBJECT(row), FIELD_KEY), gtk_editable_get_text(row)))
    app_form_note_change(self);
}

AdwEntryRow *
app_form_add_entry(AppForm *self, const char *key, const char *title, const char *initial)
{
  const char *carried = seq_fields_get(self->carried, key);
  AdwEntryRow *row;

  if (self->original == NULL)
    seq_fields_set(self->values, key, carried != NULL ? carried : initial);
  row = app_entry_row_new(title, seq_fields_get(self->values, key));
  g_signal_connect_swapped(row, "changed", G_CALLBACK(entry_changed_cb), self);
  add_field_row(self, key, row);
  return row;
}

static void
choice_changed_cb(AppForm *self, GParamSpec *property, AdwComboRow *row)
{
  GStrv choices = g_object_get_data(G_OBJECT(row), CHOICES_KEY);

  if (store(self, g_object_get_data(G_OBJECT(row), FIELD_KEY), choices[adw_combo_row_get_selected(row)]))
    app_form_note_change(self);
}

AdwComboRow *
app_form_add_choice(AppForm *self, const char *key, const char *title, const char *const *values,
                    const char *const *labels)
{
  g_autoptr(GtkStringList) model = gtk_string_list_new(labels);
  GtkWidget *row =
      g_object_new(ADW_TYPE_COMBO_ROW, "use-markup", FALSE, "title", title, "model", model, NULL);

  if (self->original == NULL && !seq_fields_is_filled(self->values, key))
    seq_fields_set(self->values, key, values[0]);
  g_object_set_data_full(G_OBJECT(row), CHOICES_KEY, g_strdupv((GStrv)values), (GDestroyNotify)g_strfreev);
  adw_combo_row_set_selected(ADW_COMBO_ROW(row), find_choice(row, seq_fields_get(self->values, key)));
  g_signal_connect_swapped(row, "notify::selected", G_CALLBACK(choice_changed_cb), self);
  add_field_row(self, key, row);
  return ADW_COMBO_ROW(row);
}

void
app_form_show_messages(AppForm *self)
{
  GHashTableIter iter;
  gpointer key;
  gpointer row;

  g_hash_table_iter_init(&iter, self->rows);
  while (g_hash_table_iter_next(&iter, &key, &row)) {
    const char *error = seq_draft_get_error(self->draft, key);
    const char *hint = seq_draft_get_hint(self->draft, key);

    if (ADW_IS_ENTRY_ROW(row)) {
      app_entry_row_set_message(row, error, hint);
    } else {
      g_autofree char *markup = g_markup_escape_text(error != NULL ? error : hint != NULL ? hint : "", -1);

      adw_preferences_row_set_use_markup(row, TRUE);
      adw_action_row_set_subtitle(row, markup);
      app_set_style(row, "error", error != NULL);
    }
  }
}

static GtkWidget *
find_row_below(GtkWidget *widget, gboolean any)
{
  GtkWidget *found = NULL;

  if (!gtk_widget_get_visible(widget) || !gtk_widget_get_sensitive(widget))
    return NULL;
  if (g_object_get_data(G_OBJECT(widget), FIELD_KEY) != NULL)
    return (any ? ADW_IS_ENTRY_ROW(widget) : gtk_widget_has_css_class(widget, "error")) ? widget : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling(child))
    found = find_row_below(child, any);
  return found;
}

GtkWidget *
app_form_find_row(AppForm *self, gboolean any)
{
  return find_row_below(adw_window_get_content(ADW_WINDOW(self)), any);
}

static void
reset_cb(AppForm *self)
{
  g_autoptr(GPtrArray) sequences = g_ptr_array_new_with_free_func(g_object_unref);

  g_ptr_array_add(sequences, g_object_ref(self->original));
  app_open_reset_dialog(self, sequences);
}

static void
show_preview_cb(AppForm *self, GtkWidget *box)
{
  const SeqDefinition *definition = seq_draft_get_definition(self->draft);
  const SeqPosition *position = seq_draft_get_position(self->draft);
  const SeqStatus *status = app_window_get_selected_status(self->window);
  const char *store_key = self->original != NULL ? seq_sequence_get_store_key(self->original) : NULL;
  gboolean keeps_store =
      store_key != NULL && definition != NULL && g_strcmp0(store_key, definition->store_key) == 0;

  /* A draft asks no database, but the window may have. */
  if (position == NULL && keeps_store && status != NULL &&
      g_strcmp0(seq_sequence_get_store_key(app_window_get_selected(self->window)), store_key) == 0)
    position = &status->position;
  app_value_show(gtk_widget_get_first_child(box), definition, position);
  gtk_widget_set_visible(gtk_widget_get_last_child(box), store_key != NULL);
  gtk_widget_set_sensitive(gtk_widget_get_last_child(box), keeps_store);
}

void
app_form_add_preview(AppForm *self)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *value = app_value_new();
  GtkWidget *reset = g_object_new(GTK_TYPE_BUTTON, "label", _("R_eset…"), "use-underline", TRUE, "valign",
                                  GTK_ALIGN_CENTER, "visible", FALSE, NULL);

  gtk_widget_set_hexpand(value, TRUE);
  gtk_widget_add_css_class(box, "card");
  gtk_widget_add_css_class(box, "preview");
  gtk_box_append(GTK_BOX(box), value);
  gtk_box_append(GTK_BOX(box), reset);
  g_signal_connect_swapped(reset, "clicked", G_CALLBACK(reset_cb), self);
  g_signal_connect_object(self, "drafted", G_CALLBACK(show_preview_cb), box, 0);
  adw_preferences_group_add(app_form_add_group(self, _("Current Value")), box);
}
