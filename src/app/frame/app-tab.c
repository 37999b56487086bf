#include "app/frame/app-tab.h"

#include "app/frame/app-actions.h"
#include "app/frame/app-list.h"
#include "app/widgets/app-sizer.h"

#define OUTLINE_HEIGHT 240

struct _AppTab {
  AppPage parent_instance;

  GtkPaned *paned;
  GtkWidget *problem_label;
  SeqDocument *document;
  gboolean was_asked; /* whether a load has begun */
  gboolean is_loading;
  SeqIndexedFile *indexed; /* the file in the index when that load began */
  guint wanted_line;
};

G_DEFINE_FINAL_TYPE(AppTab, app_tab, APP_TYPE_PAGE)

typedef struct {
  SeqProject *project;
  char *path;
  AppHold *hold;
  char *text; /* of a parameter file */
} Load;

static AppList *
get_list(AppTab *self)
{
  return app_page_get_list(APP_PAGE(self));
}

static void
load_free(gpointer data)
{
  Load *load = data;

  g_object_unref(load->project);
  g_free(load->path);
  g_free(load->text);
  app_hold_release(load->hold);
  g_free(load);
}

static gpointer
load_work(gpointer data, GCancellable *cancellable, GError **error)
{
  Load *load = data;

  if (seq_file_role_for_path(load->path) != SEQ_FILE_PARAMETERS)
    return seq_project_load_document(load->project, load->path, error);
  load->text = seq_project_read_text(load->project, load->path, error);
  return NULL;
}

static GtkWidget *
create_failure_page(const GError *error)
{
  g_autofree char *message = g_utf8_make_valid(error->message, -1);
  GtkWidget *page = app_empty_page_new("dialog-error-symbolic", _("Cannot Open This File"), message);
  gboolean is_gone = g_error_matches(error, SEQ_ERROR, SEQ_ERROR_NOT_FOUND);

  adw_status_page_set_child(ADW_STATUS_PAGE(page), app_actions_create_offer((const char *[]){
                                                       is_gone ? "close-tab" : "view-source", NULL }));
  return page;
}

static void
select_wanted_line(AppTab *self)
{
  GPtrArray *items = app_list_get_items(get_list(self));
  g_autoptr(GPtrArray) wanted = g_ptr_array_new();

  for (guint i = 0; i < items->len && self->wanted_line > 0 && wanted->len == 0; i++) {
    if (seq_sequence_get_line(app_item_get_sequence(items->pdata[i])) == self->wanted_line)
      g_ptr_array_add(wanted, items->pdata[i]);
  }
  self->wanted_line = 0;
  if (wanted->len > 0)
    app_list_select(get_list(self), wanted);
}

static void
load_done(gpointer owner, gpointer document, const GError *error, gpointer data)
{
  AppTab *self = owner;
  AppWindow *window = app_page_get_window(APP_PAGE(self));
  Load *load = data;
  g_autoptr(GPtrArray) none = g_ptr_array_new();
  const char *problem = document != NULL ? seq_document_get_problem(document) : NULL;

  self->is_loading = FALSE;
  g_set_object(&self->document, document);
  if (error != NULL)
    adw_bin_set_child(ADW_BIN(self), create_failure_page(error));
  else if (load->text != NULL)
    adw_bin_set_child(ADW_BIN(self),
                      app_source_view_new(&(AppSource){ load->text, app_source_guess_language(load->text),
                                                        self->wanted_line }));
  else
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->paned));
  gtk_label_set_text(GTK_LABEL(self->problem_label), problem != NULL ? problem : "");
  gtk_widget_set_visible(self->problem_label, problem != NULL);
  app_list_set_sequences(get_list(self), document != NULL ? seq_document_get_sequences(document) : none,
                         NULL);
  select_wanted_line(self);
  g_signal_emit_by_name(self, "document-changed");
  app_window_refresh_actions(window);
  app_window_refresh_statuses(window, TRUE);
  app_window_offer_focus(window, GTK_WIDGET(self));
}

/* The first index has nothing earlier to be compared with, so it is compared with the document. */
static gboolean
agrees_with_document(AppTab *self, SeqIndexedFile *indexed)
{
  GPtrArray *theirs = seq_indexed_file_get_sequences(indexed);
  GPtrArray *ours = self->document != NULL ? seq_document_get_sequences(self->document) : NULL;
  gboolean agrees = ours != NULL && ours->len == theirs->len;

  for (guint i = 0; agrees && i < ours->len; i++) {
    g_autoptr(SeqFields) changes = seq_fields_diff(seq_sequence_get_resolved(ours->pdata[i]),
                                                   seq_sequence_get_resolved(theirs->pdata[i]));

    agrees = seq_fields_get_count(changes) == 0 &&
             seq_sequence_get_line(ours->pdata[i]) == seq_sequence_get_line(theirs->pdata[i]) &&
             seq_sequence_is_linked(ours->pdata[i]) == seq_sequence_is_linked(theirs->pdata[i]);
  }
  return agrees;
}

static void
app_tab_reload(AppPage *page, gboolean all)
{
  static const AppTask task = { load_work, load_done, g_object_unref, load_free };
  AppTab *self = APP_TAB(page);
  AppWindow *window = app_page_get_window(page);
  SeqIndex *index = app_window_get_index(window);
  SeqIndexedFile *indexed = index != NULL ? seq_index_lookup_file(index, app_tab_get_path(self)) : NULL;
  gboolean is_fresh =
      self->was_asked && !all && indexed != NULL &&
      (self->indexed != NULL ? indexed == self->indexed : agrees_with_document(self, indexed));
  Load *load;

  g_set_object(&self->indexed, indexed);
  if (is_fresh)
    return;
  self->was_asked = self->is_loading = TRUE;
  load = g_new0(Load, 1);
  load->project = g_object_ref(app_window_get_project(window));
  load->path = g_strdup(app_tab_get_path(self));
  load->hold = app_window_hold(window);
  app_window_show_progress(window, _("Reading the file…"), app_task_run(self, &task, load));
}

static GtkWidget *
create_empty(AppWindow *window)
{
  GtkWidget *page = app_empty_page_new(NULL, _("No Sequences"), _("Add one to number the rows of this job."));

  adw_status_page_set_child(ADW_STATUS_PAGE(page),
                            app_actions_create_offer((const char *[]){ "new-sequence", "link", NULL }));
  return page;
}

static char *
dup_heading(AppWindow *window, AppItem *item)
{
  return g_strdup(_("Sequences"));
}

static void
app_tab_dispose(GObject *object)
{
  AppTab *self = APP_TAB(object);

  G_OBJECT_CLASS(app_tab_parent_class)->dispose(object);
  g_clear_object(&self->paned);
  g_clear_object(&self->document);
  g_clear_object(&self->indexed);
}

static void
app_tab_class_init(AppTabClass *klass)
{
  G_OBJECT_CLASS(klass)->dispose = app_tab_dispose;
  APP_PAGE_CLASS(klass)->reload = app_tab_reload;
  g_signal_new("document-changed", APP_TYPE_TAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
app_tab_init(AppTab *self)
{
  self->paned = g_object_ref_sink(g_object_new(GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL,
                                               "resize-end-child", FALSE, "shrink-start-child", FALSE,
                                               "shrink-end-child", FALSE, NULL));
  self->problem_label = app_label_new(NULL, "notice");
  gtk_widget_add_css_class(self->problem_label, "caution");
  app_set_accessible_name(self->paned, _("Canvas and outline"));
}

AppTab *
app_tab_new(AppWindow *window, const char *path)
{
  static const AppGrouping one_group = { .dup_heading = dup_heading };
  AppTab *self = app_page_new(APP_TYPE_TAB, window, path);
  AppList *list = app_list_new(window, FALSE, create_empty);

  app_page_set_list(APP_PAGE(self), list);
  app_list_set_grouping(list, &one_group);
  gtk_box_prepend(GTK_BOX(list), self->problem_label);
  gtk_widget_set_size_request(GTK_WIDGET(list), -1, app_scale_to_text(OUTLINE_HEIGHT));
  gtk_paned_set_end_child(self->paned, GTK_WIDGET(list));
  for (const AppFeature *const *feature = app_features; *feature != NULL; feature++) {
    if ((*feature)->open_tab != NULL && seq_file_role_for_path(path) == SEQ_FILE_JOB)
      (*feature)->open_tab(window, self);
  }
  return self;
}

const char *
app_tab_get_path(AppTab *self)
{
  return app_page_get_id(APP_PAGE(self));
}

SeqDocument *
app_tab_get_document(AppTab *self)
{
  return self->document;
}

void
app_tab_set_canvas(AppTab *self, GtkWidget *canvas)
{
  gtk_paned_set_start_child(self->paned, canvas);
}

GtkWidget *
app_tab_get_canvas(AppTab *self)
{
  return gtk_paned_get_start_child(self->paned);
}

GPtrArray *
app_tab_get_selection(AppTab *self)
{
  return app_page_get_selection(APP_PAGE(self));
}

void
app_tab_set_selection(AppTab *self, GPtrArray *sequences)
{
  GPtrArray *items = app_list_get_items(get_list(self));
  g_autoptr(GHashTable) ordinals = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) wanted = g_ptr_array_new();

  for (guint i = 0; i < sequences->len; i++)
    g_hash_table_add(ordinals, GUINT_TO_POINTER(seq_sequence_get_ordinal(sequences->pdata[i])));
  for (guint i = 0; i < items->len; i++) {
    guint ordinal = seq_sequence_get_ordinal(app_item_get_sequence(items->pdata[i]));

    if (g_hash_table_contains(ordinals, GUINT_TO_POINTER(ordinal)))
      g_ptr_array_add(wanted, items->pdata[i]);
  }
  app_list_select(get_list(self), wanted);
}

void
app_tab_select_line(AppTab *self, guint line)
{
  self->wanted_line = line;
  if (self->was_asked && !self->is_loading)
    select_wanted_line(self);
}
