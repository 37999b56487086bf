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

typedef struct {
  SeqProject *project;
  SeqSequence *sequence; /* nullable */
  char *path;
  AppHold *hold;
} Reading;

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

static void
draft_again(AppForm *self)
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
  draft_again(self);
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

static void build(AppForm *self);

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
  build(self);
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

static void
build(AppForm *self)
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

static void
reading_free(gpointer data)
{
  Reading *reading = data;

  g_object_unref(reading->project);
  g_clear_object(&reading->sequence);
  g_clear_pointer(&reading->hold, app_hold_release);
  g_free(reading->path);
  g_free(reading);
}

static Reading *
reading_new(AppWindow *window, const char *path, SeqSequence *sequence)
{
  Reading *reading = g_new0(Reading, 1);

  reading->project = g_object_ref(app_window_get_project(window));
  reading->path = g_strdup(path);
  g_set_object(&reading->sequence, sequence);
  return reading;
}

static gpointer
read_work(gpointer data, GCancellable *cancellable, GError **error)
{
  Reading *reading = data;

  return seq_project_load_document(reading->project, reading->path, error);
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
  draft_again(self);
}

static void
read_again(AppForm *self)
{
  static const AppTask task = { read_work, read_again_done, g_object_unref, reading_free };

  app_dialog_set_checking(APP_DIALOG(self));
  if (self->is_new_shared)
    draft_again(self);
  else
    app_task_run(self, &task, reading_new(self->window, seq_document_get_path(self->document), NULL));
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
  g_signal_connect(self, "failed", G_CALLBACK(read_again), NULL);
  g_signal_connect(self, "refused", G_CALLBACK(refused_cb), NULL);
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
  build(self);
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
  SeqSequence *sequence = document != NULL ? find_again(document, ((Reading *)data)->sequence) : NULL;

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
  static const AppTask task = { read_work, read_for_edit_done, g_object_unref, reading_free };
  AppTab *tab = app_window_get_tab(window);
  SeqDocument *shown = tab != NULL ? app_tab_get_document(tab) : NULL;
  Reading *reading;

  if (shown != NULL && g_ptr_array_find(seq_document_get_sequences(shown), sequence, NULL)) {
    open_in(window, shown, sequence);
    return;
  }
  reading = reading_new(window, seq_sequence_get_path(sequence), sequence);
  reading->hold = app_window_hold(window);
  app_window_run_task(window, _("Reading the file…"), &task, reading);
}
