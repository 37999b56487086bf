#include "app/edit/app-edit.h"

typedef struct {
  AppDialog *dialog;
  GPtrArray *sequences;
  AdwEntryRow *value_row;
  GtkWidget *outlook;
} Reset;

static void
reset_free(gpointer data)
{
  Reset *self = data;

  g_ptr_array_unref(self->sequences);
  g_free(self);
}

static SeqChange *
plan_reset(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_reset(request->project, request->sequences, request->text, cancellable, error);
}

static AppRequest *
make_request(Reset *self)
{
  AppRequest *request = app_request_new(app_window_of(self->dialog));
  g_autofree char *typed = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->value_row))));

  app_request_set_sequences(request, self->sequences);
  request->text = *typed != '\0' ? g_steal_pointer(&typed) : NULL;
  return request;
}

static void
changed_cb(Reset *self)
{
  app_outlook_update(self->outlook, plan_reset, make_request(self), TRUE);
}

static void
confirm_cb(Reset *self)
{
  AppRequest *request = make_request(self);

  request->dialog = self->dialog;
  request->verb = _("_Reset");
  request->accepted = app_outlook_dup_warnings(self->outlook);
  app_window_run_change(app_window_of(self->dialog), plan_reset, request);
}

void
app_open_reset_dialog(gpointer parent, GPtrArray *sequences)
{
  g_autofree char *title =
      sequences->len == 1
          ? g_strdup_printf(_("Reset “%s”"), seq_sequence_get_title(sequences->pdata[0]))
          : g_strdup_printf(ngettext("Reset %u Sequence", "Reset %u Sequences", sequences->len),
                            sequences->len);
  Reset *self = g_new(Reset, 1);

  *self = (Reset){ app_dialog_new(parent, title, _("_Reset")), g_ptr_array_ref(sequences),
                   app_entry_row_new(_("New Next Value"), NULL), app_outlook_new() };
  g_object_set_data_full(G_OBJECT(self->dialog), "app-reset", self, reset_free);
  app_entry_row_set_message(self->value_row, NULL, _("Leave it empty to go back to the start."));
  adw_preferences_group_add(app_dialog_add_group(self->dialog, NULL), GTK_WIDGET(self->value_row));
  app_dialog_add(self->dialog, self->outlook);
  g_signal_connect_swapped(self->value_row, "changed", G_CALLBACK(changed_cb), self);
  g_signal_connect_swapped(self->dialog, "confirm", G_CALLBACK(confirm_cb), self);
  app_dialog_set_ready(self->dialog, FALSE);
  changed_cb(self);
  app_dialog_present(self->dialog, GTK_WIDGET(self->value_row));
}
