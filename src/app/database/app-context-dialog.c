/* Adding or editing a context: its name, its protection, and pairs of a name and what that stands for. */
#include "app/database/app-database.h"
#include "app/database/app-plan-dialog.h"

#include <string.h>

#define SECTION_KEY "app-section"

typedef struct {
  const char *prefix;
  const char *title;
  const char *add;
  const char *name;
  const char *value;
} Section;

static const Section sections[] = {
  { "parameter.", N_("Parameters"), N_("Override a Parameter"), N_("Parameter"), N_("Value") },
  { "connection.", N_("Connections"), N_("Map a Connection"), N_("Logical connection"),
    N_("Real connection") },
  { "schema.", N_("Schemas"), N_("Map a Schema"), N_("Logical schema"), N_("Real schema") },
};

G_DECLARE_FINAL_TYPE(AppContextDialog, app_context_dialog, APP, CONTEXT_DIALOG, AppDialog)

struct _AppContextDialog {
  AppDialog parent_instance;

  SeqFields *old; /* NULL for a new one */
  GtkEditable *name;
  GtkSwitch *protection;
  GPtrArray *pairs; /* boxes that begin with the name's entry; a removed one is hidden */
};

G_DEFINE_FINAL_TYPE(AppContextDialog, app_context_dialog, APP_TYPE_DIALOG)

static GtkWidget *
add_entry(GtkWidget *pair, const char *label, const char *text)
{
  GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", label, "text", text, "hexpand", TRUE,
                                  "width-chars", 8, NULL);

  app_set_accessible_name(entry, label);
  gtk_box_append(GTK_BOX(pair), entry);
  return entry;
}

static void
remove_cb(GtkWidget *pair)
{
  gtk_widget_set_visible(pair, FALSE);
}

static GtkWidget *
add_pair(AppContextDialog *self, AdwPreferencesGroup *group, const char *name, const char *value)
{
  const Section *section = g_object_get_data(G_OBJECT(group), SECTION_KEY);
  GtkWidget *pair = g_object_new(GTK_TYPE_BOX, "spacing", 6, "margin-bottom", 6, NULL);
  GtkWidget *first = add_entry(pair, _(section->name), name);
  GtkWidget *remove = app_icon_button_new("list-remove-symbolic", _("Remove"));

  gtk_box_append(GTK_BOX(pair), app_icon_new("go-next-symbolic"));
  add_entry(pair, _(section->value), value);
  gtk_box_append(GTK_BOX(pair), remove);
  g_signal_connect_swapped(remove, "clicked", G_CALLBACK(remove_cb), pair);
  g_object_set_data(G_OBJECT(pair), SECTION_KEY, (gpointer)section);
  g_ptr_array_add(self->pairs, pair);
  adw_preferences_group_add(group, pair);
  return first;
}

static void
add_cb(AdwPreferencesGroup *group)
{
  gtk_widget_grab_focus(add_pair(APP_CONTEXT_DIALOG(gtk_widget_get_root(GTK_WIDGET(group))), group, "", ""));
}

/* The parameter that gives state files a folder of their own, if the project has it. */
static const char *
suggest_parameter(AppWindow *window)
{
  SeqIndex *index = app_window_get_index(window);
  GPtrArray *sequences = index != NULL ? seq_index_get_sequences(index) : NULL;

  for (guint i = 0; sequences != NULL && i < sequences->len; i++) {
    const char *file = seq_fields_get(seq_sequence_get_fields(sequences->pdata[i]), SEQ_FIELD_FILE);

    if (file != NULL && g_str_has_prefix(file, "${STATE_DIR}"))
      return "STATE_DIR";
  }
  return "";
}

static void
add_section(AppContextDialog *self, const Section *section)
{
  AdwPreferencesGroup *group = app_dialog_add_group(APP_DIALOG(self), _(section->title));
  GtkWidget *add = app_icon_button_new("list-add-symbolic", _(section->add));
  guint before = self->pairs->len;

  g_object_set_data(G_OBJECT(group), SECTION_KEY, (gpointer)section);
  adw_preferences_group_set_header_suffix(group, add);
  g_signal_connect_swapped(add, "clicked", G_CALLBACK(add_cb), group);
  for (guint i = 0; self->old != NULL && i < seq_fields_get_count(self->old); i++) {
    const char *key = seq_fields_get_key(self->old, i);

    if (g_str_has_prefix(key, section->prefix))
      add_pair(self, group, key + strlen(section->prefix), seq_fields_get(self->old, key));
  }
  if (self->pairs->len == before)
    add_pair(self, group, section == sections ? suggest_parameter(app_window_of(self)) : "", "");
}

/* Old keys that no pair has any longer are left empty, which drops them. */
static SeqFields *
dup_settings(AppContextDialog *self)
{
  SeqFields *settings = seq_fields_new();

  for (guint i = 0; self->old != NULL && i < seq_fields_get_count(self->old); i++)
    seq_fields_set(settings, seq_fields_get_key(self->old, i), "");
  seq_fields_set(settings, SEQ_CONTEXT_PROTECTED, gtk_switch_get_active(self->protection) ? "true" : "");
  for (guint i = 0; i < self->pairs->len; i++) {
    GtkWidget *pair = self->pairs->pdata[i];
    const Section *section = g_object_get_data(G_OBJECT(pair), SECTION_KEY);
    const char *name = gtk_editable_get_text(GTK_EDITABLE(gtk_widget_get_first_child(pair)));
    GtkEditable *second = GTK_EDITABLE(gtk_widget_get_prev_sibling(gtk_widget_get_last_child(pair)));
    g_autofree char *value = g_strstrip(g_strdup(gtk_editable_get_text(second)));
    g_autofree char *key = g_strchomp(g_strconcat(section->prefix, name + strspn(name, " "), NULL));

    if (gtk_widget_get_visible(pair) && *value != '\0')
      seq_fields_set(settings, key, value);
  }
  return settings;
}

static SeqChange *
plan_add(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_add_context(request->project, request->text, request->fields, error);
}

static SeqChange *
plan_edit(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_change_context(request->project, request->text, request->fields, error);
}

static void
confirm_cb(AppContextDialog *self)
{
  AppRequest *request = app_request_new(app_window_of(self));

  request->text = g_strstrip(g_strdup(gtk_editable_get_text(self->name)));
  request->fields = dup_settings(self);
  request->dialog = APP_DIALOG(self);
  request->verb = _("_Save");
  app_window_run_change(app_window_of(self), self->old == NULL ? plan_add : plan_edit, request);
}

void
app_context_dialog_open(AppWindow *window, const char *name)
{
  g_autofree char *title =
      name != NULL ? g_strdup_printf(_("Edit Context “%s”"), name) : g_strdup(_("New Context"));
  g_autoptr(GError) error = NULL;
  SeqFields *old =
      name != NULL ? seq_project_dup_context_settings(app_window_get_project(window), name, &error) : NULL;
  AppContextDialog *self;
  AdwPreferencesGroup *group;

  if (error != NULL) {
    app_show_error(window, title, error);
    return;
  }
  self = g_object_new(app_context_dialog_get_type(), NULL);
  self->old = old;
  app_dialog_setup(APP_DIALOG(self), window, title, old == NULL ? _("_Add") : _("_Save"));
  group = app_dialog_add_group(APP_DIALOG(self), NULL);
  self->name = GTK_EDITABLE(app_entry_row_new(_("Name"), name));
  gtk_widget_set_visible(GTK_WIDGET(self->name), old == NULL);
  adw_preferences_group_add(group, GTK_WIDGET(self->name));
  adw_preferences_group_add(
      group,
      app_switch_row_new(_("Protected"), _("Drawing, moving, resetting and dropping need its name typed"),
                         &self->protection));
  gtk_switch_set_active(self->protection, old != NULL && seq_fields_is_filled(old, SEQ_CONTEXT_PROTECTED));
  for (gsize i = 0; i < G_N_ELEMENTS(sections); i++)
    add_section(self, &sections[i]);
  app_dialog_set_protection(APP_DIALOG(self), gtk_switch_get_active(self->protection) ? name : NULL);
  app_dialog_set_ready(APP_DIALOG(self), TRUE);
  app_dialog_present(APP_DIALOG(self), old == NULL ? GTK_WIDGET(self->name) : NULL);
}

static void
app_context_dialog_finalize(GObject *object)
{
  g_clear_pointer(&APP_CONTEXT_DIALOG(object)->old, seq_fields_free);
  g_ptr_array_unref(APP_CONTEXT_DIALOG(object)->pairs);
  G_OBJECT_CLASS(app_context_dialog_parent_class)->finalize(object);
}

static void
app_context_dialog_class_init(AppContextDialogClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = app_context_dialog_finalize;
}

static void
app_context_dialog_init(AppContextDialog *self)
{
  self->pairs = g_ptr_array_new();
  g_signal_connect(self, "confirm", G_CALLBACK(confirm_cb), NULL);
}
