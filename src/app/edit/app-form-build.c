/* Lays a form out, and does so again when another kind is chosen. */
#include "app/edit/app-form-private.h"

static gboolean
rebuild_cb(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  AppForm *self = APP_FORM(widget);
  static const char *const common[] = { SEQ_FIELD_NAME, SEQ_FIELD_START, SEQ_FIELD_STEP };

  for (guint i = 0; i < G_N_ELEMENTS(common); i++) {
    if (seq_fields_is_filled(self->values, common[i]))
      seq_fields_set(self->carried, common[i], seq_fields_get(self->values, common[i]));
  }
  g_signal_handlers_disconnect_matched(self, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, self);
  self->is_building = TRUE;
  g_hash_table_remove_all(self->rows);
  g_hash_table_remove_all(self->hidden);
  app_dialog_clear(APP_DIALOG(self));
  g_clear_object(&self->document);
  g_clear_object(&self->draft);
  g_clear_pointer(&self->folder, g_free);
  app_form_build(self);
  gtk_widget_grab_focus(app_form_find_row(self, TRUE));
  return G_SOURCE_REMOVE;
}

static void
kind_chosen_cb(AppForm *self, GParamSpec *property, AdwComboRow *row)
{
  self->type = self->kinds->pdata[adw_combo_row_get_selected(row)];
  app_dialog_set_checking(APP_DIALOG(self));
  /* Not from within the row that the rebuilding destroys. */
  gtk_widget_add_tick_callback(GTK_WIDGET(self), rebuild_cb, NULL, NULL);
}

static void
add_kinds(AppForm *self)
{
  g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
  guint chosen = 0;
  GtkWidget *row;

  for (guint i = 0; i < self->kinds->len; i++)
    gtk_string_list_append(labels, _(((const AppFormType *)self->kinds->pdata[i])->label));
  g_ptr_array_find(self->kinds, self->type, &chosen);
  row = g_object_new(ADW_TYPE_COMBO_ROW, "title", _("Kind"), "model", labels, NULL);
  adw_combo_row_set_selected(ADW_COMBO_ROW(row), chosen);
  g_signal_connect_swapped(row, "notify::selected", G_CALLBACK(kind_chosen_cb), self);
  adw_preferences_group_add(app_dialog_add_group(APP_DIALOG(self), NULL), row);
}

static void
add_link_offer(AppForm *self, SeqDocument *job)
{
  g_autofree char *name = g_filename_display_basename(seq_document_get_path(job));
  g_autofree char *title = g_strdup_printf(_("Link it to %s"), name);
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", title, NULL);

  self->link_switch = g_object_new(GTK_TYPE_SWITCH, "active", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  app_set_accessible_name(self->link_switch, title);
  adw_action_row_add_suffix(ADW_ACTION_ROW(row), GTK_WIDGET(self->link_switch));
  adw_action_row_set_activatable_widget(ADW_ACTION_ROW(row), GTK_WIDGET(self->link_switch));
  adw_preferences_group_add(app_dialog_add_group(APP_DIALOG(self), NULL), row);
}

static void
add_linked_remark(AppForm *self, const char *config_path)
{
  g_autofree char *label = app_window_dup_label(self->window, config_path);
  g_autofree char *text = g_strdup_printf(_("This edits %s, for every graph that links it."), label);

  app_dialog_add(APP_DIALOG(self), app_remark_new("seqedit-link-symbolic", "accent", text));
}

void
app_form_build(AppForm *self)
{
  SeqDocument *job = app_window_get_job(self->window);

  self->is_building = TRUE;
  self->group = NULL;
  self->link_switch = NULL;
  g_clear_pointer(&self->values, seq_fields_free);
  self->values = seq_fields_copy(self->baseline);
  if (self->original == NULL)
    seq_fields_set(self->values, SEQ_FIELD_KIND, self->type->kind);
  if (self->kinds->len > 1)
    add_kinds(self);
  if (self->original != NULL && seq_sequence_get_config_path(self->original) != NULL)
    add_linked_remark(self, seq_sequence_get_config_path(self->original));
  if (self->is_new_shared && self->type->linkable && job != NULL && seq_document_can_link(job))
    add_link_offer(self, job);
  self->type->build(self);
  if (self->is_new_shared) {
    self->destination = GTK_LABEL(app_label_new(NULL, "dim-label"));
    app_dialog_add(APP_DIALOG(self), GTK_WIDGET(self->destination));
  }
  self->is_building = FALSE;
  app_form_note_change(self);
}
