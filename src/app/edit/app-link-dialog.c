/* Link: picks among the project's shared sequences, or takes a file from elsewhere. */
#include "app/edit/app-edit.h"
#include "app/widgets/app-rows.h"

#define REFUSAL_KEY "app-refusal"
#define LINK_KEY "app-link"

typedef struct {
  SeqProject *project;
  SeqDocument *job;
  AppHold *hold;
} Opening;

typedef struct {
  AppDialog *dialog;
  char *job_path;
  GPtrArray *candidates; /* AppItem; those that can be linked come first */
  GListStore *shown;
  GtkSelectionModel *selection;
  GtkWidget *list;
  GtkWidget *empty;
} Link;

static SeqChange *
plan_link(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_link(request->project, request->path, (const char *const *)request->paths,
                               cancellable, error);
}

void
app_link_files(AppWindow *window, const char *job_path, GStrv paths, AppDialog *dialog)
{
  AppRequest *request = app_request_new(window);

  request->path = g_strdup(job_path);
  request->paths = g_strdupv(paths);
  request->dialog = dialog;
  request->verb = _("_Link");
  app_request_select_added(request, window);
  app_window_run_change(window, plan_link, request);
}

static void
link_free(gpointer data)
{
  Link *self = data;

  g_free(self->job_path);
  g_ptr_array_unref(self->candidates);
  g_signal_handlers_disconnect_by_data(self->selection, self);
  g_object_unref(self->selection);
  g_free(self);
}

static const char *
get_refusal(gpointer item)
{
  return g_object_get_data(item, REFUSAL_KEY);
}

/* The selected files that can be linked. */
static GStrv
dup_chosen(Link *self)
{
  g_autoptr(GStrvBuilder) paths = g_strv_builder_new();

  for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(self->shown)); i++) {
    g_autoptr(AppItem) item = g_list_model_get_item(G_LIST_MODEL(self->shown), i);

    if (gtk_selection_model_is_selected(self->selection, i) && get_refusal(item) == NULL)
      g_strv_builder_add(paths, seq_sequence_get_path(app_item_get_sequence(item)));
  }
  return g_strv_builder_end(paths);
}

static void
selection_changed_cb(Link *self)
{
  g_auto(GStrv) paths = dup_chosen(self);

  app_dialog_set_ready(self->dialog, paths[0] != NULL);
}

static void
confirm_cb(Link *self)
{
  g_auto(GStrv) paths = dup_chosen(self);

  app_link_files(app_window_of(self->dialog), self->job_path, paths, self->dialog);
}

static void
search_cb(Link *self, GtkEditable *entry)
{
  g_auto(GStrv) words = app_search_split(gtk_editable_get_text(entry));
  g_autoptr(GPtrArray) matches = g_ptr_array_new();

  for (guint i = 0; i < self->candidates->len; i++) {
    if (app_item_matches(self->candidates->pdata[i], words))
      g_ptr_array_add(matches, self->candidates->pdata[i]);
  }
  g_list_store_splice(self->shown, 0, g_list_model_get_n_items(G_LIST_MODEL(self->shown)), matches->pdata,
                      matches->len);
  if (matches->len > 0 && get_refusal(matches->pdata[0]) == NULL)
    gtk_selection_model_select_item(self->selection, 0, TRUE);
  gtk_widget_set_visible(self->list, matches->len > 0);
  gtk_widget_set_visible(self->empty, matches->len == 0);
  selection_changed_cb(self);
}

static void
setup_cb(GtkListItemFactory *factory, GtkListItem *list_item)
{
  GtkWidget *lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);

  gtk_box_append(GTK_BOX(lines), app_line_new(NULL, NULL));
  gtk_box_append(GTK_BOX(lines), app_label_new(NULL, "subline"));
  gtk_list_item_set_child(list_item, lines);
}

static void
bind_cb(GtkListItemFactory *factory, GtkListItem *list_item, AppWindow *window)
{
  AppItem *item = gtk_list_item_get_item(list_item);
  GtkWidget *lines = gtk_list_item_get_child(list_item);
  g_autofree char *label = app_window_dup_label(window, seq_sequence_get_path(app_item_get_sequence(item)));
  const char *detail = get_refusal(item) != NULL ? get_refusal(item) : label;
  g_autofree char *name = g_strjoin(", ", app_item_get_title(item), detail, NULL);

  gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(lines)), app_item_get_title(item));
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(lines)), detail);
  app_set_style(gtk_widget_get_first_child(lines), "dim-label", get_refusal(item) != NULL);
  gtk_list_item_set_selectable(list_item, get_refusal(item) == NULL);
  gtk_list_item_set_activatable(list_item, get_refusal(item) == NULL);
  app_set_accessible_name(gtk_widget_get_parent(lines), name);
}

static void
other_chosen_cb(gpointer dialog, const char *path)
{
  Link *self = g_object_get_data(dialog, LINK_KEY);

  app_link_files(app_window_of(dialog), self->job_path, (char *[]){ (char *)path, NULL }, dialog);
}

static void
other_cb(AppDialog *dialog)
{
  g_autofree char *folder =
      g_path_get_dirname(seq_project_get_root(app_window_get_project(app_window_of(dialog))));

  app_choose(dialog,
             &(AppChoice){ APP_CHOOSE_FILE, _("Link a Sequence"), _("_Link"), folder,
                           .filter = _("Shared Sequences"), .extensions = (const char *[]){ ".cfg", NULL } },
             other_chosen_cb);
}

static GtkWidget *
create_list(Link *self, AppWindow *window)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  GtkWidget *view;

  g_signal_connect(factory, "setup", G_CALLBACK(setup_cb), NULL);
  g_signal_connect(factory, "bind", G_CALLBACK(bind_cb), window);
  view = gtk_list_view_new(g_object_ref(self->selection), factory);
  gtk_widget_add_css_class(view, "navigation-sidebar");
  gtk_widget_add_css_class(view, "choices");
  app_rows_leave_on_tab(view);
  app_set_accessible_name(view, _("Shared sequences"));
  g_signal_connect_swapped(view, "activate", G_CALLBACK(app_dialog_confirm), self->dialog);
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "vexpand", TRUE, "hscrollbar-policy",
                      GTK_POLICY_NEVER, NULL);
}

/* Returns the search entry. */
static GtkWidget *
build(Link *self, AppWindow *window)
{
  GtkWidget *body = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Name or file"), NULL);
  GtkWidget *other = gtk_button_new_with_mnemonic(_("From _Another Project…"));

  self->list = create_list(self, window);
  self->empty =
      self->candidates->len > 0
          ? app_empty_page_new("edit-find-symbolic", _("No Matches"), _("Try a part of a name or a file."))
          : app_empty_page_new("seqedit-link-symbolic", _("No Shared Sequences"),
                               _("Create one from the New menu, or externalize a sequence of a graph."));
  gtk_widget_add_css_class(search, "inset");
  gtk_widget_add_css_class(other, "inset");
  app_set_accessible_name(search, _("Search shared sequences"));
  gtk_search_entry_set_key_capture_widget(GTK_SEARCH_ENTRY(search), self->list);
  gtk_box_append(GTK_BOX(body), search);
  gtk_box_append(GTK_BOX(body), self->list);
  gtk_box_append(GTK_BOX(body), self->empty);
  gtk_box_append(GTK_BOX(body), other);
  app_dialog_set_body(self->dialog, body, 480, 460);
  g_signal_connect_swapped(search, "changed", G_CALLBACK(search_cb), self);
  g_signal_connect_swapped(search, "stop-search", G_CALLBACK(gtk_window_close), self->dialog);
  g_signal_connect_swapped(other, "clicked", G_CALLBACK(other_cb), self->dialog);
  g_signal_connect_swapped(self->selection, "selection-changed", G_CALLBACK(selection_changed_cb), self);
  g_signal_connect_swapped(self->dialog, "confirm", G_CALLBACK(confirm_cb), self);
  search_cb(self, GTK_EDITABLE(search));
  return search;
}

static int
compare_candidates(gconstpointer a, gconstpointer b)
{
  return (get_refusal(*(gpointer *)a) != NULL) - (get_refusal(*(gpointer *)b) != NULL);
}

static gpointer
gather_work(gpointer data, GCancellable *cancellable, GError **error)
{
  Opening *opening = data;
  g_autoptr(SeqIndex) index = seq_project_scan(opening->project, cancellable, error);
  GPtrArray *candidates;

  if (index == NULL)
    return NULL;
  candidates = g_ptr_array_new_with_free_func(g_object_unref);
  for (guint i = 0; i < seq_index_get_sequences(index)->len; i++) {
    SeqSequence *sequence = seq_index_get_sequences(index)->pdata[i];
    g_autoptr(GError) refusal = NULL;

    if (!seq_sequence_is_shared(sequence))
      continue;
    g_ptr_array_add(candidates, app_item_new(sequence));
    if (!seq_document_check_link(opening->job, sequence, &refusal))
      g_object_set_data_full(candidates->pdata[candidates->len - 1], REFUSAL_KEY,
                             g_utf8_make_valid(refusal->message, -1), g_free);
  }
  g_ptr_array_sort(candidates, compare_candidates);
  return candidates;
}

static void
gather_done(gpointer window, gpointer candidates, const GError *error, gpointer data)
{
  const char *job_path = seq_document_get_path(((Opening *)data)->job);
  g_autofree char *name = g_filename_display_basename(job_path);
  g_autofree char *title = g_strdup_printf(_("Link to %s"), name);
  Link *self;

  if (candidates == NULL) {
    app_show_error(window, title, error);
    return;
  }
  self = g_new0(Link, 1);
  self->dialog = app_dialog_new(window, title, _("_Link"));
  self->job_path = g_strdup(job_path);
  self->candidates = g_ptr_array_ref(candidates);
  self->shown = g_list_store_new(APP_TYPE_ITEM);
  self->selection = GTK_SELECTION_MODEL(gtk_multi_selection_new(G_LIST_MODEL(self->shown)));
  g_object_set_data_full(G_OBJECT(self->dialog), LINK_KEY, self, link_free);
  app_dialog_present(self->dialog, build(self, window));
}

static void
opening_free(gpointer data)
{
  Opening *opening = data;

  g_object_unref(opening->project);
  g_object_unref(opening->job);
  app_hold_release(opening->hold);
  g_free(opening);
}

void
app_open_link_dialog(AppWindow *window)
{
  static const AppTask task = { gather_work, gather_done, (GDestroyNotify)g_ptr_array_unref, opening_free };
  Opening opening = { g_object_ref(app_window_get_project(window)), g_object_ref(app_window_get_job(window)),
                      app_window_hold(window) };

  app_window_run_task(window, _("Reading the project…"), &task, g_memdup2(&opening, sizeof opening));
}
