/* Rename, Share, Move, Separate and Accept. Each asks for one text, and plans while the user types. */
#include "app/uses/app-uses.h"

#define PROMPT_KEY "app-prompt"
#define PREVIEW_WIDTH 720
#define PREVIEW_HEIGHT 240

typedef struct {
  const char *title;
  const char *verb;
  const char *description;
  const char *label;
  const char *text;
  AppPlanFunc plan;
  gboolean previews;
  gboolean must_change; /* the suggested text is what it has now */
} Question;

typedef struct {
  AppDialog *dialog;
  AppPlanFunc plan;
  const char *verb;
  char *unchanged;
  GPtrArray *sequences;
  char *path;
  SeqFinding *finding;
  AdwEntryRow *entry;
  AdwBin *outlook;
  AdwBin *preview; /* nullable */
} Prompt;

typedef struct {
  AppPlanFunc plan;
  AppRequest *request;
} Trial;

static void
free_prompt(gpointer data)
{
  Prompt *self = data;

  g_free(self->unchanged);
  g_ptr_array_unref(self->sequences);
  g_free(self->path);
  g_clear_object(&self->finding);
  g_free(self);
}

static AppRequest *
new_finding_request(AppWindow *window, SeqFinding *finding)
{
  AppRequest *request = app_request_new(window);

  request->data = finding != NULL ? g_object_ref(finding) : NULL;
  request->free_data = g_object_unref;
  return request;
}

static AppRequest *
new_request(Prompt *self)
{
  AppRequest *request = new_finding_request(app_window_of(self->dialog), self->finding);

  app_request_set_sequences(request, self->sequences);
  request->path = g_strdup(self->path);
  request->text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry))));
  return request;
}

static void
free_trial(gpointer data)
{
  app_request_free(((Trial *)data)->request);
  g_free(data);
}

static gpointer
diff_work(gpointer data, GCancellable *cancellable, GError **error)
{
  Trial *trial = data;
  g_autoptr(SeqChange) change = trial->plan(trial->request, cancellable, error);

  return change != NULL ? seq_change_dup_diff(change) : NULL;
}

static void
show_placeholder(AdwBin *preview, const char *text)
{
  adw_bin_set_child(preview, app_line_new(text, "dim-label"));
  gtk_widget_set_halign(adw_bin_get_child(preview), GTK_ALIGN_CENTER);
}

static void
diff_done(gpointer preview, gpointer diff, const GError *error, gpointer data)
{
  if (diff == NULL)
    show_placeholder(preview, _("The changes will show here."));
  else if (*(char *)diff == '\0')
    show_placeholder(preview, _("Nothing to change"));
  else
    adw_bin_set_child(preview, app_source_view_new(&(AppSource){ .text = diff, .language = "diff" }));
}

static const AppTask diff_task = { diff_work, diff_done, g_free, free_trial };

/* A new outlook is empty, and the end of the old one cancels its work. */
static void
show_nothing(Prompt *self)
{
  adw_bin_set_child(self->outlook, app_outlook_new());
  app_dialog_set_ready(self->dialog, FALSE);
  if (self->preview != NULL) {
    app_task_cancel(self->preview, &diff_task);
    show_placeholder(self->preview, _("The changes will show here."));
  }
}

static void
changed_cb(Prompt *self)
{
  g_autoptr(AppRequest) request = new_request(self);

  app_dialog_set_error(self->dialog, NULL);
  if (*request->text == '\0' || g_strcmp0(request->text, self->unchanged) == 0) {
    show_nothing(self);
    return;
  }
  app_outlook_update(adw_bin_get_child(self->outlook), self->plan, g_steal_pointer(&request), TRUE);
  if (self->preview != NULL)
    app_task_run(self->preview, &diff_task,
                 g_memdup2(&(Trial){ self->plan, new_request(self) }, sizeof(Trial)));
}

static void
add_preview(Prompt *self)
{
  self->preview =
      g_object_new(ADW_TYPE_BIN, "height-request", PREVIEW_HEIGHT, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self->preview), "inset-source");
  app_dialog_add(self->dialog, GTK_WIDGET(self->preview));
  app_dialog_set_width(self->dialog, PREVIEW_WIDTH);
}

static void
confirm_cb(Prompt *self)
{
  AppRequest *request = new_request(self);

  request->dialog = self->dialog;
  request->verb = self->verb;
  request->accepted = app_outlook_dup_warnings(adw_bin_get_child(self->outlook));
  app_window_run_change(app_window_of(self->dialog), self->plan, request);
}

static void
ask(AppWindow *window, const Question *question, const char *path, SeqFinding *finding)
{
  Prompt *self = g_new0(Prompt, 1);
  g_autofree char *description = g_markup_escape_text(question->description, -1);
  AdwPreferencesGroup *group;

  self->dialog = app_dialog_new(window, question->title, question->verb);
  self->plan = question->plan;
  self->verb = question->verb;
  self->unchanged = question->must_change ? g_strdup(question->text) : NULL;
  self->sequences = g_ptr_array_ref(app_window_get_selection(window));
  self->path = g_strdup(path);
  g_set_object(&self->finding, finding);
  g_object_set_data_full(G_OBJECT(self->dialog), PROMPT_KEY, self, free_prompt);

  group = app_dialog_add_group(self->dialog, NULL);
  adw_preferences_group_set_description(group, description);
  adw_preferences_group_add(group,
                            GTK_WIDGET(self->entry = app_entry_row_new(question->label, question->text)));
  self->outlook = g_object_new(ADW_TYPE_BIN, "child", app_outlook_new(), NULL);
  app_dialog_add(self->dialog, GTK_WIDGET(self->outlook));
  if (question->previews)
    add_preview(self);
  g_signal_connect_swapped(self->entry, "changed", G_CALLBACK(changed_cb), self);
  g_signal_connect_swapped(self->dialog, "confirm", G_CALLBACK(confirm_cb), self);
  changed_cb(self);
  app_dialog_present(self->dialog, GTK_WIDGET(self->entry));
}

static SeqChange *
plan_rename(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_rename(request->project, request->sequences->pdata[0], request->text, cancellable,
                                 error);
}

void
app_rename_show(AppWindow *window)
{
  SeqSequence *sequence = app_window_get_selected(window);
  g_autofree char *title = g_strdup_printf(_("Rename “%s”"), seq_sequence_get_title(sequence));

  ask(window,
      &(Question){ title, _("_Rename"),
                   _("Code that calls it by name follows. Its id, its files and its position stay."),
                   _("Name"), seq_fields_get(seq_sequence_get_fields(sequence), SEQ_FIELD_NAME), plan_rename,
                   TRUE, TRUE },
      NULL, NULL);
}

static SeqChange *
plan_merge(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_merge(request->project, request->sequences, request->text, NULL, cancellable,
                                error);
}

void
app_merge_show(AppWindow *window)
{
  GPtrArray *sequences = app_window_get_selection(window);
  g_autofree char *description = g_strdup_printf(
      ngettext("%u sequence becomes a link to one new definition, and keeps its id.",
               "%u sequences become links to one new definition, and keep their ids.", sequences->len),
      sequences->len);

  ask(window,
      &(Question){ _("Share One Sequence"), _("_Share"), description, _("Name"),
                   seq_sequence_get_name(sequences->pdata[0]), plan_merge, TRUE },
      NULL, NULL);
}

static SeqChange *
plan_relocate(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  g_autofree char *target =
      g_path_is_absolute(request->text)
          ? g_strdup(request->text)
          : g_build_filename(seq_project_get_root(request->project), request->text, NULL);

  return seq_project_plan_relocate(request->project, request->path, target, cancellable, error);
}

void
app_relocate_show(AppWindow *window, const char *path)
{
  g_autofree char *label = app_window_dup_label(window, path);

  ask(window,
      &(Question){ _("Move or Rename File"), _("_Move"),
                   _("Every link to it follows. Its state file stays where it is."), _("New Path"), label,
                   plan_relocate, TRUE, TRUE },
      path, NULL);
}

static SeqChange *
plan_separate_all(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_separate(request->project, NULL, request->text, cancellable, error);
}

static SeqChange *
plan_separate_selected(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_separate(request->project, request->sequences, request->text, cancellable, error);
}

static void
ask_to_separate(AppWindow *window, const char *title, AppPlanFunc plan)
{
  ask(window,
      &(Question){ title, _("_Separate"),
                   _("The state files get a parameter for their folder. Production can then set it, and keep "
                     "positions that no deployment overwrites."),
                   _("Parameter"), SEQ_STATE_PARAMETER, plan, TRUE },
      NULL, NULL);
}

void
app_separate_show_all(AppWindow *window)
{
  ask_to_separate(window, _("Separate State Files"), plan_separate_all);
}

void
app_separate_show_selected(AppWindow *window)
{
  ask_to_separate(window, _("Separate Selected State Files"), plan_separate_selected);
}

static SeqChange *
plan_accept(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_accept(request->project, request->data, request->text, cancellable, error);
}

void
app_accept_show(AppWindow *window, SeqFinding *finding)
{
  g_autofree char *about = g_strdup_printf(_("The rule “%s” will no longer report %s. The reason is kept in "
                                             "seqedit.conf, for everyone who works on the project."),
                                           seq_finding_get_rule(finding), seq_finding_get_subject(finding));
  g_autofree char *description = g_utf8_make_valid(about, -1);

  ask(window, &(Question){ _("Accept Finding"), _("_Accept"), description, _("Reason"), "", plan_accept },
      NULL, finding);
}

void
app_finding_revoke(AppWindow *window, SeqFinding *finding)
{
  app_window_run_change(window, plan_accept, new_finding_request(window, finding));
}

static SeqChange *
plan_fix(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_fix(request->project, request->data, cancellable, error);
}

void
app_finding_fix(AppWindow *window, SeqFinding *finding)
{
  app_window_run_change(window, plan_fix, new_finding_request(window, finding));
}
