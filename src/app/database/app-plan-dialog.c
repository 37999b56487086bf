#include "app/database/app-plan-dialog.h"

#define NEEDED_KEY "app-needed"

/* Planning may ask a database, so it waits for a pause in the typing. */
#define PAUSE_MS 250

struct _AppPlanDialog {
  AppDialog parent_instance;

  AppPlanFunc plan;
  GObject *subject;
  GPtrArray *sequences;
  const char *verb;
  SeqFields *fields; /* those without a row */
  GHashTable *rows;  /* by key */
  AdwPreferencesGroup *group;
  GtkWidget *first;
  GtkWidget *outlook;
  guint pause;
  gboolean tells_step;
};

G_DEFINE_FINAL_TYPE(AppPlanDialog, app_plan_dialog, APP_TYPE_DIALOG)

/* NULL while a needed field is empty. */
static AppRequest *
new_request(AppPlanDialog *self)
{
  g_autoptr(AppRequest) request = app_request_new(app_window_of(self));
  GHashTableIter iter;
  gpointer key;
  gpointer row;

  app_request_set_sequences(request, self->sequences);
  request->fields = seq_fields_copy(self->fields);
  request->data = self->subject != NULL ? g_object_ref(self->subject) : NULL;
  request->free_data = self->subject != NULL ? g_object_unref : NULL;
  for (g_hash_table_iter_init(&iter, self->rows); g_hash_table_iter_next(&iter, &key, &row);) {
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(row)));

    if (gtk_widget_get_visible(row) && *text == '\0' && g_object_get_data(row, NEEDED_KEY) != NULL)
      return NULL;
    seq_fields_set(request->fields, key, gtk_widget_get_visible(row) ? text : NULL);
  }
  return g_steal_pointer(&request);
}

static gboolean
plan_cb(gpointer data)
{
  AppPlanDialog *self = data;
  AppRequest *request = new_request(self);

  self->pause = 0;
  gtk_widget_set_visible(gtk_widget_get_parent(self->outlook), request != NULL);
  if (request != NULL)
    app_outlook_update(self->outlook, self->plan, request, TRUE);
  else
    app_dialog_set_ready(APP_DIALOG(self), FALSE);
  return G_SOURCE_REMOVE;
}

static void
changed_cb(AppPlanDialog *self)
{
  if (self->outlook == NULL)
    return;
  app_dialog_set_error(APP_DIALOG(self), NULL);
  app_dialog_set_checking(APP_DIALOG(self));
  g_clear_handle_id(&self->pause, g_source_remove);
  self->pause = g_timeout_add(PAUSE_MS, plan_cb, self);
}

static void
tell_step(AppWindow *window, const AppRequest *request, SeqChange *change)
{
  g_auto(GStrv) steps = seq_change_dup_steps(change);

  if (steps[0] != NULL)
    app_window_show_toast(window, steps[0]);
}

static void
confirm_cb(AppPlanDialog *self)
{
  AppRequest *request = new_request(self);

  if (request == NULL)
    return;
  request->dialog = APP_DIALOG(self);
  request->verb = self->verb;
  request->done = self->tells_step ? tell_step : NULL;
  request->accepted = app_outlook_dup_warnings(self->outlook);
  app_window_run_change(app_window_of(self), self->plan, request);
}

AdwEntryRow *
app_plan_dialog_add_entry(AppPlanDialog *self, const char *key, const char *title, const char *text,
                          gboolean needed)
{
  AdwEntryRow *row = app_entry_row_new(title, text);

  g_object_set_data(G_OBJECT(row), NEEDED_KEY, GINT_TO_POINTER(needed));
  g_hash_table_insert(self->rows, g_strdup(key), row);
  g_signal_connect_object(row, "changed", G_CALLBACK(changed_cb), self, G_CONNECT_SWAPPED);
  app_plan_dialog_add_row(self, GTK_WIDGET(row));
  return row;
}

void
app_plan_dialog_add_row(AppPlanDialog *self, GtkWidget *row)
{
  if (self->first == NULL)
    self->first = row;
  adw_preferences_group_add(self->group, row);
}

void
app_plan_dialog_show_field(AppPlanDialog *self, const char *key, gboolean visible)
{
  gtk_widget_set_visible(g_hash_table_lookup(self->rows, key), visible);
  changed_cb(self);
}

void
app_plan_dialog_set(AppPlanDialog *self, const char *key, const char *value)
{
  seq_fields_set(self->fields, key, value);
  changed_cb(self);
}

const char *
app_plan_dialog_get(AppPlanDialog *self, const char *key)
{
  GtkEditable *row = g_hash_table_lookup(self->rows, key);
  const char *text = row != NULL ? gtk_editable_get_text(row) : seq_fields_get(self->fields, key);

  return text != NULL ? text : "";
}

/* The first field that is still to be filled in, or else the first row. */
static GtkWidget *
find_focus(AppPlanDialog *self)
{
  for (GtkWidget *row = self->first; row != NULL; row = gtk_widget_get_next_sibling(row)) {
    if (g_object_get_data(G_OBJECT(row), NEEDED_KEY) != NULL && gtk_widget_get_visible(row) &&
        *gtk_editable_get_text(GTK_EDITABLE(row)) == '\0')
      return row;
  }
  return self->first;
}

void
app_plan_dialog_tell_step(AppPlanDialog *self)
{
  self->tells_step = TRUE;
}

void
app_plan_dialog_present(AppPlanDialog *self)
{
  self->outlook = app_outlook_new();
  app_dialog_add(APP_DIALOG(self), g_object_new(ADW_TYPE_BIN, "child", self->outlook, NULL));
  plan_cb(self);
  app_dialog_present(APP_DIALOG(self), find_focus(self));
}

static void
app_plan_dialog_dispose(GObject *object)
{
  AppPlanDialog *self = APP_PLAN_DIALOG(object);

  g_clear_handle_id(&self->pause, g_source_remove);
  self->outlook = NULL;
  G_OBJECT_CLASS(app_plan_dialog_parent_class)->dispose(object);
}

static void
app_plan_dialog_finalize(GObject *object)
{
  AppPlanDialog *self = APP_PLAN_DIALOG(object);

  g_clear_object(&self->subject);
  g_ptr_array_unref(self->sequences);
  seq_fields_free(self->fields);
  g_hash_table_unref(self->rows);
  G_OBJECT_CLASS(app_plan_dialog_parent_class)->finalize(object);
}

static void
app_plan_dialog_class_init(AppPlanDialogClass *klass)
{
  G_OBJECT_CLASS(klass)->dispose = app_plan_dialog_dispose;
  G_OBJECT_CLASS(klass)->finalize = app_plan_dialog_finalize;
}

static void
app_plan_dialog_init(AppPlanDialog *self)
{
  self->fields = seq_fields_new();
  self->rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_signal_connect(self, "confirm", G_CALLBACK(confirm_cb), NULL);
}

AppPlanDialog *
app_plan_dialog_new(gpointer parent, const char *title, const char *verb, AppPlanFunc plan, gpointer subject)
{
  AppPlanDialog *self = g_object_new(APP_TYPE_PLAN_DIALOG, NULL);

  self->plan = plan;
  self->verb = verb;
  self->sequences = g_ptr_array_ref(app_window_get_selection(app_window_of(parent)));
  g_set_object(&self->subject, subject);
  app_dialog_setup(APP_DIALOG(self), parent, title, verb);
  self->group = app_dialog_add_group(APP_DIALOG(self), NULL);
  return self;
}

GtkWidget *
app_switch_row_new(const char *title, const char *subtitle, GtkSwitch **out_switch)
{
  AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, NULL);

  *out_switch = g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
  app_set_accessible_name(*out_switch, title);
  adw_action_row_add_suffix(row, GTK_WIDGET(*out_switch));
  adw_action_row_set_activatable_widget(row, GTK_WIDGET(*out_switch));
  return GTK_WIDGET(row);
}

AdwComboRow *
app_combo_row_new(const char *title, const char *const *labels, guint selected)
{
  g_autoptr(GtkStringList) model = gtk_string_list_new(labels);
  AdwComboRow *row = g_object_new(ADW_TYPE_COMBO_ROW, "title", title, "model", model, NULL);

  adw_combo_row_set_selected(row, selected);
  return row;
}
