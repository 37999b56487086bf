/* The form's object: it drafts the sequence as the user types, and saves it. */
#include "app/edit/app-form-private.h"

G_DEFINE_FINAL_TYPE(AppForm, app_form, APP_TYPE_DIALOG)

typedef struct {
  SeqProject *project;
  SeqIndex *index;
  SeqDocument *document; /* NULL for a new shared sequence, whose file follows its name */
  SeqSequence *original;
  SeqFields *fields;
  char *folder;
  const char *extension;
} Drafting;

static SeqFields *
dup_fields(AppForm *self)
{
  g_autoptr(SeqFields) fields = seq_fields_copy(self->values);
  GHashTableIter iter;
  gpointer key;

  g_hash_table_iter_init(&iter, self->hidden);
  while (g_hash_table_iter_next(&iter, &key, NULL))
    seq_fields_set(fields, key, "");
  return seq_fields_diff(self->baseline, fields);
}

static void
drafting_free(gpointer data)
{
  Drafting *drafting = data;

  g_object_unref(drafting->project);
  g_clear_object(&drafting->index);
  g_clear_object(&drafting->document);
  g_clear_object(&drafting->original);
  seq_fields_free(drafting->fields);
  g_free(drafting->folder);
  g_free(drafting);
}

static gpointer
draft_work(gpointer data, GCancellable *cancellable, GError **error)
{
  Drafting *drafting = data;

  if (drafting->document == NULL) {
    const char *typed = seq_fields_get(drafting->fields, SEQ_FIELD_NAME);
    g_autofree char *name = g_strstrip(g_strdup(typed != NULL ? typed : ""));
    g_autofree char *path =
        seq_project_suggest_shared_path(drafting->project, drafting->folder, name, drafting->extension);

    if ((drafting->document = seq_project_new_document(drafting->project, path, error)) == NULL)
      return NULL;
  }
  return seq_draft_new(drafting->document, drafting->original, drafting->fields, drafting->index);
}

static void
draft_done(gpointer owner, gpointer draft, const GError *error, gpointer data)
{
  AppForm *self = owner;

  self->is_drafting = FALSE;
  if (draft == NULL) {
    app_dialog_set_error(APP_DIALOG(self), error->message);
    app_dialog_set_ready(APP_DIALOG(self), FALSE);
    return;
  }
  g_set_object(&self->draft, draft);
  g_set_object(&self->document, ((Drafting *)data)->document);
  if (self->destination != NULL) {
    g_autofree char *label = app_window_dup_label(self->window, seq_document_get_path(self->document));
    g_autofree char *text = g_strdup_printf(_("It will be saved as %s."), label);

    gtk_label_set_text(self->destination, text);
  }
  app_form_show_messages(self);
  g_signal_emit_by_name(self, "drafted");
  if (!self->is_drafting)
    app_dialog_set_ready(APP_DIALOG(self), seq_draft_is_valid(draft));
}

void
app_form_draft_again(AppForm *self)
{
  static const AppTask task = { draft_work, draft_done, g_object_unref, drafting_free };
  Drafting *drafting = g_new0(Drafting, 1);

  drafting->project = g_object_ref(app_window_get_project(self->window));
  g_set_object(&drafting->index, app_window_get_index(self->window));
  drafting->document = self->is_new_shared ? NULL : g_object_ref(self->document);
  g_set_object(&drafting->original, self->original);
  drafting->fields = dup_fields(self);
  drafting->folder = g_strdup(self->folder);
  drafting->extension = self->type->extension;
  self->is_drafting = TRUE;
  app_dialog_set_checking(APP_DIALOG(self));
  app_task_run(self, &task, drafting);
}

void
app_form_note_change(AppForm *self)
{
  if (self->is_building)
    return;
  g_signal_emit_by_name(self, "changed");
  app_form_draft_again(self);
}

static SeqChange *
plan_save(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  if (request->sequences->len > 0)
    return seq_project_plan_set(request->project, request->sequences->pdata[0], request->fields, cancellable,
                                error);
  return seq_project_plan_create(request->project, request->path, request->fields, request->text, cancellable,
                                 error);
}

static void
open_created(AppWindow *window, const AppRequest *request, SeqChange *change)
{
  app_window_open_file(window, request->path, 0);
}

static void
confirm_cb(AppForm *self)
{
  AppRequest *request = app_request_new(self->window);
  g_autoptr(GPtrArray) edited = g_ptr_array_new_with_free_func(g_object_unref);
  gboolean links = self->link_switch != NULL && gtk_switch_get_active(self->link_switch) &&
                   app_window_has_job(self->window);

  if (self->original != NULL)
    g_ptr_array_add(edited, g_object_ref(self->original));
  app_request_set_sequences(request, edited);
  request->path = g_strdup(seq_document_get_path(self->document));
  request->text = links ? g_strdup(seq_document_get_path(app_window_get_job(self->window))) : NULL;
  request->fields = dup_fields(self);
  request->dialog = APP_DIALOG(self);
  request->verb = self->original != NULL ? _("_Save") : _("C_reate");
  if (self->is_new_shared && !links)
    request->done = open_created;
  else if (self->original == NULL)
    app_request_select_added(request, self->window);
  app_window_run_change(self->window, self->type->plan != NULL ? self->type->plan : plan_save, request);
}

static void
refused_cb(AppForm *self)
{
  GtkWidget *row = app_form_find_row(self, FALSE);

  gtk_widget_error_bell(GTK_WIDGET(self));
  if (row != NULL)
    gtk_widget_grab_focus(row);
}

static void
app_form_dispose(GObject *object)
{
  APP_FORM(object)->is_building = TRUE;
  G_OBJECT_CLASS(app_form_parent_class)->dispose(object);
}

static void
app_form_finalize(GObject *object)
{
  AppForm *self = APP_FORM(object);

  g_clear_object(&self->document);
  g_clear_object(&self->original);
  g_clear_object(&self->draft);
  g_ptr_array_unref(self->kinds);
  g_free(self->folder);
  seq_fields_free(self->baseline);
  seq_fields_free(self->carried);
  g_clear_pointer(&self->values, seq_fields_free);
  g_hash_table_unref(self->rows);
  g_hash_table_unref(self->hidden);
  G_OBJECT_CLASS(app_form_parent_class)->finalize(object);
}

static void
app_form_class_init(AppFormClass *klass)
{
  G_OBJECT_CLASS(klass)->dispose = app_form_dispose;
  G_OBJECT_CLASS(klass)->finalize = app_form_finalize;
  g_signal_new("changed", APP_TYPE_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("drafted", APP_TYPE_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
app_form_init(AppForm *self)
{
  self->kinds = g_ptr_array_new();
  self->baseline = seq_fields_new();
  self->carried = seq_fields_new();
  self->rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  self->hidden = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_signal_connect(self, "confirm", G_CALLBACK(confirm_cb), NULL);
  g_signal_connect(self, "refused", G_CALLBACK(refused_cb), NULL);
}
