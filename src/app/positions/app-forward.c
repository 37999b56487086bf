/* The Move Forward dialog. It plans while the user types, and shows what would move. */
#include "app/positions/app-positions.h"

G_DECLARE_FINAL_TYPE(AppForward, app_forward, APP, FORWARD, AppDialog)

struct _AppForward {
  AppDialog parent_instance;

  GPtrArray *sequences;
  GtkCheckButton *past;
  AdwEntryRow *value;
  AdwBin *outcome;
};

G_DEFINE_FINAL_TYPE(AppForward, app_forward, APP_TYPE_DIALOG)

static SeqChange *
plan_forward(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  if (GPOINTER_TO_INT(request->data))
    return seq_project_plan_advance_past(request->project, request->sequences, request->text, cancellable,
                                         error);
  return seq_project_plan_advance_to(request->project, request->sequences, request->text, cancellable, error);
}

static AppRequest *
new_request(AppForward *self)
{
  AppRequest *request = app_request_new(app_window_of(self));

  app_request_set_sequences(request, self->sequences);
  request->text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->value)));
  request->data = GINT_TO_POINTER(gtk_check_button_get_active(self->past));
  return request;
}

static void
changed_cb(AppForward *self)
{
  const char *title =
      gtk_check_button_get_active(self->past) ? _("Highest Value in Use") : _("New Next Value");

  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self->value), title);
  app_set_accessible_name(self->value, title);
  app_set_accessible_name(gtk_editable_get_delegate(GTK_EDITABLE(self->value)), title);
  app_dialog_set_error(APP_DIALOG(self), NULL);
  if (*gtk_editable_get_text(GTK_EDITABLE(self->value)) != '\0') {
    app_outlook_update(adw_bin_get_child(self->outcome), plan_forward, new_request(self), TRUE);
    return;
  }
  /* A new outlook also drops the answer that the old one waits for. */
  adw_bin_set_child(self->outcome, app_outlook_new());
  app_dialog_set_ready(APP_DIALOG(self), FALSE);
}

static void
confirm_cb(AppForward *self)
{
  AppRequest *request = new_request(self);

  request->dialog = APP_DIALOG(self);
  request->verb = _("_Move");
  app_window_run_change(app_window_of(self), plan_forward, request);
}

static GtkCheckButton *
add_choice(AdwPreferencesGroup *group, const char *title, const char *subtitle, GtkCheckButton *other)
{
  GtkWidget *check =
      g_object_new(GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, "active", other == NULL, NULL);
  AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, NULL);

  gtk_check_button_set_group(GTK_CHECK_BUTTON(check), other);
  app_set_accessible_name(check, title);
  adw_action_row_add_prefix(row, check);
  adw_action_row_set_activatable_widget(row, check);
  adw_preferences_group_add(group, GTK_WIDGET(row));
  return GTK_CHECK_BUTTON(check);
}

static char *
describe_now(AppWindow *window)
{
  const SeqStatus *status = app_window_get_selected_status(window);
  g_autofree char *next =
      status != NULL && status->position.known ? seq_number_format(status->position.next) : NULL;

  if (next == NULL)
    return g_strdup(_("Skipped values stay unused. No sequence moves back."));
  return g_strdup_printf(_("The next value is now %s. Skipped values stay unused."), next);
}

static char *
dup_title(GPtrArray *sequences)
{
  if (sequences->len == 1)
    return g_strdup_printf(_("Move “%s” Forward"), seq_sequence_get_title(sequences->pdata[0]));
  return g_strdup_printf(ngettext("Move %u Sequence Forward", "Move %u Sequences Forward", sequences->len),
                         sequences->len);
}

void
app_forward_show(AppWindow *window)
{
  AppForward *self = g_object_new(app_forward_get_type(), NULL);
  AppDialog *dialog = APP_DIALOG(self);
  g_autofree char *title = dup_title(app_window_get_selection(window));
  g_autofree char *now = describe_now(window);
  AdwPreferencesGroup *group;
  GtkCheckButton *exact;

  self->sequences = g_ptr_array_ref(app_window_get_selection(window));
  app_dialog_setup(dialog, window, title, _("_Move"));
  group = app_dialog_add_group(dialog, NULL);
  adw_preferences_group_set_description(group, now);
  exact = add_choice(group, _("To a Value"), _("The next row gets exactly this number"), NULL);
  self->past = add_choice(group, _("Past a Value"), _("Keeps to the step, such as after a bulk load"), exact);
  self->value = app_entry_row_new("", "");
  adw_preferences_group_add(app_dialog_add_group(dialog, NULL), GTK_WIDGET(self->value));
  /* Room for a line or two, so that the dialog keeps its size while the user types. */
  self->outcome = g_object_new(ADW_TYPE_BIN, "height-request", 40, NULL);
  app_dialog_add(dialog, GTK_WIDGET(self->outcome));

  g_signal_connect_object(self->value, "changed", G_CALLBACK(changed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->past, "toggled", G_CALLBACK(changed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect(self, "confirm", G_CALLBACK(confirm_cb), NULL);
  changed_cb(self);
  app_dialog_present(dialog, GTK_WIDGET(self->value));
}

static void
app_forward_finalize(GObject *object)
{
  g_clear_pointer(&APP_FORWARD(object)->sequences, g_ptr_array_unref);
  G_OBJECT_CLASS(app_forward_parent_class)->finalize(object);
}

static void
app_forward_class_init(AppForwardClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = app_forward_finalize;
}

static void
app_forward_init(AppForward *self)
{
}
