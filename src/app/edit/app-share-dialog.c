/* Externalize and Export: a folder, and a file name for each sequence. */
#include "app/edit/app-edit.h"

#define ROWS_AT_A_TIME 30
#define POSITION_KEY "app-position"

typedef struct {
  AppRequest *request; /* the project and the sequences */
  gboolean exports;
  AppHold *hold;
} Opening;

typedef struct {
  AppDialog *dialog;
  GPtrArray *sequences;
  gboolean exports;
  GStrv names; /* relative to the folder, or absolute */
  guint row_count;
  AdwEntryRow *folder_row;
  AdwPreferencesGroup *files;
  GtkWidget *more_button;
  GtkWidget *outlook;
} Share;

static void
share_free(gpointer data)
{
  Share *self = data;

  g_ptr_array_unref(self->sequences);
  g_strfreev(self->names);
  g_free(self);
}

static SeqChange *
plan_externalize(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_externalize(request->project, request->sequences,
                                      (const char *const *)request->paths, cancellable, error);
}

static SeqChange *
plan_export(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_export(request->project, request->sequences, (const char *const *)request->paths,
                                 cancellable, error);
}

static char *
dup_folder(Share *self)
{
  g_autofree char *typed = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->folder_row))));

  return g_canonicalize_filename(typed,
                                 seq_project_get_root(app_window_get_project(app_window_of(self->dialog))));
}

static AppRequest *
make_request(Share *self)
{
  AppRequest *request = app_request_new(app_window_of(self->dialog));
  g_autofree char *folder = dup_folder(self);

  app_request_set_sequences(request, self->sequences);
  request->paths = g_new0(char *, self->sequences->len + 1);
  for (guint i = 0; i < self->sequences->len; i++)
    request->paths[i] = g_canonicalize_filename(self->names[i], folder);
  return request;
}

static void
changed_cb(Share *self)
{
  app_outlook_update(self->outlook, self->exports ? plan_export : plan_externalize, make_request(self),
                     FALSE);
}

static void
confirm_cb(Share *self)
{
  AppRequest *request = make_request(self);

  request->dialog = self->dialog;
  request->verb = self->exports ? _("_Export") : _("_Externalize");
  app_window_run_change(app_window_of(self->dialog), self->exports ? plan_export : plan_externalize, request);
}

static void
name_changed_cb(Share *self, GtkEditable *row)
{
  guint position = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(row), POSITION_KEY));

  g_free(self->names[position]);
  self->names[position] = g_strstrip(g_strdup(gtk_editable_get_text(row)));
  changed_cb(self);
}

/* Returns the first of them. */
static GtkWidget *
add_rows(Share *self)
{
  guint end = MIN(self->row_count + ROWS_AT_A_TIME, self->sequences->len);
  GtkWidget *first = NULL;

  for (; self->row_count < end; self->row_count++) {
    g_autofree char *title =
        g_strdup_printf(_("File for “%s”"), seq_sequence_get_title(self->sequences->pdata[self->row_count]));
    AdwEntryRow *row = app_entry_row_new(title, self->names[self->row_count]);

    g_object_set_data(G_OBJECT(row), POSITION_KEY, GUINT_TO_POINTER(self->row_count));
    g_signal_connect_swapped(row, "changed", G_CALLBACK(name_changed_cb), self);
    adw_preferences_group_add(self->files, GTK_WIDGET(row));
    first = first != NULL ? first : GTK_WIDGET(row);
  }
  gtk_widget_set_visible(self->more_button, end < self->sequences->len);
  return first;
}

static void
more_cb(Share *self)
{
  gtk_widget_grab_focus(add_rows(self));
}

static void
folder_chosen_cb(gpointer row, const char *path)
{
  g_autofree char *label = app_window_dup_label(app_window_of(row), path);

  gtk_editable_set_text(row, label);
}

static void
choose_folder_cb(Share *self)
{
  g_autofree char *folder = dup_folder(self);

  app_choose(self->folder_row, &(AppChoice){ APP_CHOOSE_FOLDER, _("Choose a Folder"), _("_Choose"), folder },
             folder_chosen_cb);
}

static char *
dup_title(gboolean exports, guint count)
{
  if (exports)
    return g_strdup_printf(ngettext("Export %u Sequence", "Export %u Sequences", count), count);
  return g_strdup_printf(ngettext("Externalize %u Sequence", "Externalize %u Sequences", count), count);
}

static void
build(Share *self, const char *folder_label)
{
  app_dialog_add(
      self->dialog,
      app_label_new(self->exports
                        ? _("Each definition is copied to a file of its own. The graph stays as it is.")
                        : _("Each definition moves to a file of its own, which other graphs can "
                            "link too. Its position stays as it is."),
                    "dim-label"));
  self->folder_row = app_entry_row_new(_("Folder"), folder_label);
  adw_preferences_group_add(app_dialog_add_group(self->dialog, NULL), GTK_WIDGET(self->folder_row));
  self->files = app_dialog_add_group(self->dialog, NULL);
  self->more_button =
      g_object_new(GTK_TYPE_BUTTON, "label", _("Show More"), "halign", GTK_ALIGN_CENTER, NULL);
  self->outlook = app_outlook_new();
  app_dialog_add(self->dialog, self->more_button);
  app_dialog_add(self->dialog, self->outlook);
  g_signal_connect_swapped(
      app_entry_row_add_button(self->folder_row, "folder-open-symbolic", _("Choose a Folder")), "clicked",
      G_CALLBACK(choose_folder_cb), self);
  g_signal_connect_swapped(self->folder_row, "changed", G_CALLBACK(changed_cb), self);
  g_signal_connect_swapped(self->more_button, "clicked", G_CALLBACK(more_cb), self);
  g_signal_connect_swapped(self->dialog, "confirm", G_CALLBACK(confirm_cb), self);
}

static gpointer
suggest_work(gpointer data, GCancellable *cancellable, GError **error)
{
  AppRequest *request = ((Opening *)data)->request;

  return seq_project_suggest_shared_paths(request->project, request->sequences, NULL);
}

static void
suggest_done(gpointer window, gpointer result, const GError *error, gpointer data)
{
  Opening *opening = data;
  GStrv paths = result;
  Share *self = g_new0(Share, 1);
  g_autofree char *title = dup_title(opening->exports, opening->request->sequences->len);
  g_autofree char *folder = g_path_get_dirname(paths[0]);
  g_autofree char *folder_label = app_window_dup_label(window, folder);

  self->dialog = app_dialog_new(window, title, opening->exports ? _("_Export") : _("_Externalize"));
  self->sequences = g_ptr_array_ref(opening->request->sequences);
  self->exports = opening->exports;
  self->names = g_new0(char *, self->sequences->len + 1);
  for (guint i = 0; i < self->sequences->len; i++)
    self->names[i] = g_strdup(seq_path_relative(folder, paths[i]));
  g_object_set_data_full(G_OBJECT(self->dialog), "app-share", self, share_free);
  build(self, folder_label);
  changed_cb(self);
  app_dialog_present(self->dialog, add_rows(self));
}

static void
opening_free(gpointer data)
{
  Opening *opening = data;

  app_request_free(opening->request);
  app_hold_release(opening->hold);
  g_free(opening);
}

static void
open_dialog(AppWindow *window, gboolean exports)
{
  static const AppTask task = { suggest_work, suggest_done, (GDestroyNotify)g_strfreev, opening_free };
  Opening opening = { app_request_new_where(window,
                                            exports ? seq_sequence_can_export : seq_sequence_can_externalize),
                      exports, app_window_hold(window) };

  app_window_run_task(window, _("Looking for free file names…"), &task, g_memdup2(&opening, sizeof opening));
}

void
app_open_externalize_dialog(AppWindow *window)
{
  open_dialog(window, FALSE);
}

void
app_open_export_dialog(AppWindow *window)
{
  open_dialog(window, TRUE);
}
