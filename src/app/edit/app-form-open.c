/* Opens a form on a reading of its file, and keeps that reading current. */
#include "app/edit/app-form-private.h"

static gpointer
read_work(gpointer data, GCancellable *cancellable, GError **error)
{
  AppRequest *request = data;

  return seq_project_load_document(request->project, request->path, error);
}

static AppRequest *
new_reading(AppWindow *window, const char *path)
{
  AppRequest *request = app_request_new(window);

  request->path = g_strdup(path);
  return request;
}

/* The sequence in a later reading of its file, or NULL. */
static SeqSequence *
find_again(SeqDocument *document, SeqSequence *sequence)
{
  GPtrArray *sequences = seq_document_get_sequences(document);

  for (guint i = 0; i < sequences->len; i++) {
    if (seq_sequence_get_ordinal(sequences->pdata[i]) == seq_sequence_get_ordinal(sequence) &&
        g_strcmp0(seq_sequence_get_id(sequences->pdata[i]), seq_sequence_get_id(sequence)) == 0)
      return sequences->pdata[i];
  }
  return NULL;
}

/* Fields that the user has not touched follow the file. */
static void
rebase(AppForm *self)
{
  const SeqFields *fields = seq_sequence_get_fields(self->original);
  g_autoptr(SeqFields) theirs = seq_fields_diff(self->baseline, fields);
  g_autoptr(SeqFields) ours = seq_fields_diff(self->baseline, self->values);

  seq_fields_update(self->baseline, theirs);
  for (guint i = 0; i < seq_fields_get_count(theirs); i++) {
    const char *key = seq_fields_get_key(theirs, i);

    if (seq_fields_get(ours, key) == NULL)
      app_form_set(self, key, seq_fields_get(theirs, key));
  }
}

static void
read_again_done(gpointer owner, gpointer document, const GError *error, gpointer data)
{
  AppForm *self = owner;
  SeqSequence *original =
      document != NULL && self->original != NULL ? find_again(document, self->original) : NULL;

  if (document != NULL && (original != NULL || self->original == NULL)) {
    g_set_object(&self->document, document);
    g_set_object(&self->original, original);
  }
  if (original != NULL)
    rebase(self);
  app_form_draft_again(self);
}

static void
read_again(AppForm *self)
{
  static const AppTask task = { read_work, read_again_done, g_object_unref,
                                (GDestroyNotify)app_request_free };

  app_dialog_set_checking(APP_DIALOG(self));
  if (self->is_new_shared)
    app_form_draft_again(self);
  else
    app_task_run(self, &task, new_reading(self->window, seq_document_get_path(self->document)));
}

static const AppFormType *
find_type(const char *format, SeqSequence *sequence)
{
  const AppFormType *found = NULL;

  for (const AppFeature *const *feature = app_features; *feature != NULL; feature++) {
    for (const AppFormType *type = (*feature)->forms; type != NULL && type->build != NULL; type++) {
      if (type->handles != NULL && type->handles(format, sequence)) {
        found = type;
        break;
      }
    }
  }
  return found;
}

static void
present(AppForm *self, AppWindow *window, const char *title, const char *verb)
{
  self->window = window;
  app_dialog_setup(APP_DIALOG(self), window, title, verb);
  app_form_build(self);
  g_signal_connect(self, "failed", G_CALLBACK(read_again), NULL);
  g_signal_connect_object(window, "change-applied", G_CALLBACK(read_again), self, G_CONNECT_SWAPPED);
  app_dialog_present(APP_DIALOG(self), app_form_find_row(self, TRUE));
}

static void
open_in(AppWindow *window, SeqDocument *document, SeqSequence *original)
{
  const AppFormType *type = find_type(seq_document_get_format(document), original);
  g_autofree char *title = original != NULL
                               ? g_strdup_printf(_("Edit “%s”"), seq_sequence_get_title(original))
                               : g_strdup(_("New Sequence"));
  AppForm *self;

  if (type == NULL) {
    app_show_message(window, title, _("Sequences in this kind of file cannot be edited here."));
    return;
  }
  self = g_object_new(APP_TYPE_FORM, NULL);
  self->type = type;
  self->document = g_object_ref(document);
  if (original != NULL) {
    self->original = g_object_ref(original);
    seq_fields_update(self->baseline, seq_sequence_get_fields(original));
  }
  present(self, window, title, original != NULL ? _("_Save") : _("C_reate"));
}

void
app_form_open_new(AppWindow *window, SeqDocument *job)
{
  open_in(window, job, NULL);
}

void
app_form_open_new_shared(AppWindow *window)
{
  AppForm *self = g_object_new(APP_TYPE_FORM, NULL);

  for (const AppFeature *const *feature = app_features; *feature != NULL; feature++) {
    for (const AppFormType *type = (*feature)->forms; type != NULL && type->build != NULL; type++) {
      if (type->label != NULL)
        g_ptr_array_add(self->kinds, (gpointer)type);
    }
  }
  self->is_new_shared = TRUE;
  self->type = self->kinds->pdata[0];
  present(self, window, _("New Shared Sequence"), _("C_reate"));
}

static void
read_for_edit_done(gpointer window, gpointer document, const GError *error, gpointer data)
{
  SeqSequence *sequence =
      document != NULL ? find_again(document, ((AppRequest *)data)->sequences->pdata[0]) : NULL;

  if (document == NULL) {
    app_show_error(window, _("Could Not Edit"), error);
  } else if (sequence == NULL) {
    app_show_message(window, _("Could Not Edit"), _("Another program has just changed the file. Try again."));
    app_window_reload(window);
  } else {
    open_in(window, document, sequence);
  }
}

void
app_form_open_edit(AppWindow *window, SeqSequence *sequence)
{
  static const AppTask task = { read_work, read_for_edit_done, g_object_unref,
                                (GDestroyNotify)app_request_free };
  AppTab *tab = app_window_get_tab(window);
  SeqDocument *shown = tab != NULL ? app_tab_get_document(tab) : NULL;
  g_autoptr(GPtrArray) edited = g_ptr_array_new_with_free_func(g_object_unref);
  AppRequest *reading;

  if (shown != NULL && g_ptr_array_find(seq_document_get_sequences(shown), sequence, NULL)) {
    open_in(window, shown, sequence);
    return;
  }
  g_ptr_array_add(edited, g_object_ref(sequence));
  reading = new_reading(window, seq_sequence_get_path(sequence));
  app_request_set_sequences(reading, edited);
  reading->data = app_window_hold(window);
  reading->free_data = (GDestroyNotify)app_hold_release;
  app_window_run_task(window, _("Reading the file…"), &task, reading);
}
