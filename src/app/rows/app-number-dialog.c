#include "app/rows/app-number-dialog.h"

#include "app/positions/app-positions.h"
#include "app/rows/app-number-form.h"
#include "app/rows/app-number-table.h"
#include "app/widgets/app-progress.h"

#define PREVIEW_ROWS 20
#define WIDTH 960
#define HEIGHT 680
#define SETTINGS_WIDTH 370
#define STACKED_BELOW 760
#define STACKED_TABLE_HEIGHT 200

#define APP_TYPE_NUMBER_DIALOG (app_number_dialog_get_type())
G_DECLARE_FINAL_TYPE(AppNumberDialog, app_number_dialog, APP, NUMBER_DIALOG, AppDialog)

struct _AppNumberDialog {
  AppDialog parent_instance;

  AppWindow *window; /* NULL once the dialog is closing */
  char *suggested_output;
  char *context; /* the protected one, whose name is typed before the dialog can be confirmed */

  GtkWidget *settings;
  AdwEntryRow *input_row;
  AdwEntryRow *output_row;
  SeqSequence *chosen;
  AppNumberForm *form; /* NULL at first */
  AppNumberTable *table;
  AppProgress *progress;
};

G_DEFINE_FINAL_TYPE(AppNumberDialog, app_number_dialog, APP_TYPE_DIALOG)

/* What a preview or a run needs in its thread, and what it finds. */
typedef struct {
  SeqNumbering *numbering;
  char *input;
  char *output;
  char *typed_context;
  gboolean connect;
  gboolean output_exists;
  SeqNumberingReport report;
} Order;

static void
order_free(gpointer data)
{
  Order *order = data;

  g_object_unref(order->numbering);
  g_free(order->input);
  g_free(order->output);
  g_free(order->typed_context);
  g_free(order);
}

static const char *
get_text(AdwEntryRow *row)
{
  return gtk_editable_get_text(GTK_EDITABLE(row));
}

static const char *
get_base_folder(AppNumberDialog *self)
{
  SeqProject *project = app_window_get_project(self->window);

  return project != NULL ? seq_project_get_root(project) : g_get_home_dir();
}

static char *
dup_path(AppNumberDialog *self, AdwEntryRow *row)
{
  const char *text = get_text(row);

  return g_str_has_prefix(text, "~/") ? g_canonicalize_filename(text + 2, g_get_home_dir())
                                      : g_canonicalize_filename(text, get_base_folder(self));
}

static Order *
make_order(AppNumberDialog *self, GError **error)
{
  SeqNumbering *numbering = app_number_form_make_numbering(self->form, error);
  SeqSequence *sequence = app_number_form_get_sequence(self->form);
  Order *order;

  if (numbering == NULL)
    return NULL;
  order = g_new0(Order, 1);
  order->numbering = numbering;
  order->input = dup_path(self, self->input_row);
  order->output = dup_path(self, self->output_row);
  order->typed_context = g_strdup(self->context);
  order->connect = sequence != NULL && app_window_may_connect(self->window, sequence);
  return order;
}

/* Messages call the files as the user did. */
static void
show_problem(AppNumberDialog *self, const Order *order, const char *problem)
{
  g_autoptr(GString) message = g_string_new(problem);

  if (g_str_has_prefix(message->str, order->input))
    g_string_replace(message, order->input, get_text(self->input_row), 1);
  else if (g_str_has_prefix(message->str, order->output))
    g_string_replace(message, order->output, get_text(self->output_row), 1);
  app_dialog_set_error(APP_DIALOG(self), problem != NULL ? message->str : NULL);
}

static gpointer
preview(gpointer data, GCancellable *cancellable, GError **error)
{
  Order *order = data;

  order->output_exists = g_file_test(order->output, G_FILE_TEST_EXISTS);
  return seq_numbering_preview_new(order->numbering, order->input, PREVIEW_ROWS, order->connect, cancellable);
}

static void
preview_done(gpointer owner, gpointer result, const GError *error, gpointer data)
{
  AppNumberDialog *self = owner;
  const SeqNumberingPreview *found = result;
  const Order *order = data;
  gboolean has_output = *get_text(self->output_row) != '\0';
  gboolean replaces = has_output && order->output_exists;

  app_number_table_show(self->table, found);
  app_number_form_set_columns(self->form, found->columns);
  app_entry_row_set_message(self->output_row, has_output ? NULL : _("Name the file to write"),
                            replaces ? _("This file exists, and will be replaced") : NULL);
  app_dialog_set_destructive(APP_DIALOG(self), replaces && strcmp(order->input, order->output) != 0);
  show_problem(self, order, found->problem);
  app_dialog_set_ready(APP_DIALOG(self), found->problem == NULL && has_output);
}

static const AppTask preview_task = { preview, preview_done, (GDestroyNotify)seq_numbering_preview_free,
                                      order_free };

static void
refresh(AppNumberDialog *self)
{
  g_autoptr(GError) error = NULL;
  Order *order;

  if (self->window == NULL || self->form == NULL)
    return;
  g_free(self->context);
  self->context = app_dialog_protect_drawing(APP_DIALOG(self), app_number_form_get_sequence(self->form));
  order = *get_text(self->input_row) != '\0' ? make_order(self, &error) : NULL;
  if (order != NULL) {
    app_dialog_set_checking(APP_DIALOG(self));
    app_task_run(self, &preview_task, order);
    return;
  }
  app_task_cancel(self, &preview_task);
  if (error == NULL)
    app_number_table_show(self->table, NULL);
  app_dialog_set_error(APP_DIALOG(self), error != NULL ? error->message : NULL);
  app_dialog_set_ready(APP_DIALOG(self), FALSE);
}

static void
progress_cb(SeqNumbering *numbering, guint64 rows, double fraction, GCancellable *cancellable)
{
  app_task_set_progress(cancellable, fraction);
}

static gpointer
run(gpointer data, GCancellable *cancellable, GError **error)
{
  Order *order = data;

  g_signal_connect(order->numbering, "progress", G_CALLBACK(progress_cb), cancellable);
  seq_numbering_run(order->numbering, order->input, order->output, order->typed_context, &order->report,
                    cancellable, error);
  return NULL;
}

static void
run_done(gpointer owner, gpointer result, const GError *error, gpointer data)
{
  AppNumberDialog *self = owner;
  const Order *order = data;
  AppWindow *window = self->window;
  g_auto(GStrv) doubts = NULL;
  g_autofree char *summary = NULL;
  g_autofree char *body = NULL;

  if (error != NULL) {
    show_problem(self, order, error->message);
    return;
  }
  summary = seq_numbering_report_describe(&order->report, FALSE);
  doubts = seq_numbering_report_dup_doubts(&order->report);
  body = g_strjoinv("\n\n", doubts);
  gtk_window_destroy(GTK_WINDOW(self));
  app_window_show_toast(window, summary);
  if (doubts[0] != NULL)
    app_show_message(window, _("Check the Numbered File"), body);
}

static const AppTask run_task = { run, run_done, NULL, order_free };

/* The run is over, whether done, failed or cancelled. */
static void
stopped_cb(AppNumberDialog *self)
{
  if (self->window == NULL)
    return;
  app_dialog_set_busy(APP_DIALOG(self), FALSE);
  gtk_widget_set_sensitive(self->settings, TRUE);
  if (app_number_form_get_sequence(self->form) != NULL)
    app_window_refresh_statuses(self->window, TRUE);
}

static void
confirm_cb(AppNumberDialog *self)
{
  Order *order = make_order(self, NULL);
  GCancellable *cancellable;

  if (order == NULL)
    return;
  app_dialog_set_busy(APP_DIALOG(self), TRUE);
  gtk_window_set_focus(GTK_WINDOW(self), NULL);
  gtk_widget_set_sensitive(self->settings, FALSE);
  cancellable = app_task_run(self, &run_task, order);
  g_signal_connect_object(cancellable, "cancelled", G_CALLBACK(stopped_cb), self, G_CONNECT_SWAPPED);
  app_progress_add(self->progress, _("Numbering the rows"), cancellable);
}

/* The output follows the input until the user names another. */
static void
input_changed_cb(AppNumberDialog *self)
{
  const char *input = get_text(self->input_row);
  const char *dot = strrchr(input, '.');
  int stem = (int)(dot != NULL && strchr(dot, '/') == NULL ? (gsize)(dot - input) : strlen(input));
  g_autofree char *name = g_strndup(input, stem);

  if (g_strcmp0(get_text(self->output_row), self->suggested_output ?: "") == 0) {
    g_free(self->suggested_output);
    /* Translators: a file's name, then its extension with the dot. */
    self->suggested_output =
        *input != '\0' ? g_strdup_printf(_("%s-numbered%s"), name, input + stem) : g_strdup("");
    gtk_editable_set_text(GTK_EDITABLE(self->output_row), self->suggested_output);
  }
  refresh(self);
}

static void
chosen_cb(gpointer row, const char *path)
{
  g_autofree char *label = app_window_dup_label(app_window_of(row), path);

  gtk_editable_set_text(row, label);
  gtk_editable_set_position(row, -1);
}

static void
browse_input_cb(AppNumberDialog *self)
{
  static const char *const extensions[] = { ".csv", ".tsv", ".txt", NULL };
  const AppChoice choice = { .mode = APP_CHOOSE_FILE,
                             .title = _("Choose a File to Number"),
                             .folder = get_base_folder(self),
                             .filter = _("Delimited Text"),
                             .extensions = extensions };

  app_choose(self->input_row, &choice, chosen_cb);
}

static void
browse_output_cb(AppNumberDialog *self)
{
  gboolean is_named = *get_text(self->output_row) != '\0';
  g_autofree char *path = dup_path(self, self->output_row);
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *name = g_path_get_basename(path);
  const AppChoice choice = { .mode = APP_CHOOSE_NEW_FILE,
                             .title = _("Save the Numbered File"),
                             .folder = is_named ? folder : path,
                             .name = is_named ? name : NULL };

  app_choose(self->output_row, &choice, chosen_cb);
}

static AdwEntryRow *
add_path_row(AppNumberDialog *self, GtkWidget *group, const char *title, const char *browse_label,
             GCallback browse, GCallback changed)
{
  AdwEntryRow *row = app_entry_row_new(title, NULL);

  g_signal_connect_swapped(app_entry_row_add_button(row, "document-open-symbolic", browse_label), "clicked",
                           browse, self);
  g_signal_connect_swapped(row, "changed", changed, self);
  adw_preferences_group_add(ADW_PREFERENCES_GROUP(group), GTK_WIDGET(row));
  return row;
}

static GtkWidget *
make_settings(AppNumberDialog *self)
{
  GtkWidget *files = adw_preferences_group_new();

  self->input_row = add_path_row(self, files, _("File"), _("Choose a File"), G_CALLBACK(browse_input_cb),
                                 G_CALLBACK(input_changed_cb));
  self->output_row = add_path_row(self, files, _("Save as"), _("Choose Where to Save"),
                                  G_CALLBACK(browse_output_cb), G_CALLBACK(refresh));

  self->settings =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, "margin-start", 12,
                   "margin-end", 12, "margin-top", 12, "margin-bottom", 12, NULL);
  gtk_box_append(GTK_BOX(self->settings), files);
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "child",
                      g_object_new(GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "child", self->settings, NULL),
                      NULL);
}

/* The table lies beside the settings, or below them in a narrow window. */
static GtkWidget *
make_body(AppNumberDialog *self)
{
  gboolean stacks = gtk_widget_get_width(GTK_WIDGET(self->window)) < STACKED_BELOW;
  GtkWidget *body = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *settings = make_settings(self);

  self->table = g_object_new(APP_TYPE_NUMBER_TABLE, "height-request", STACKED_TABLE_HEIGHT, NULL);
  self->progress = g_object_new(APP_TYPE_PROGRESS, NULL);
  gtk_widget_set_size_request(settings, stacks ? -1 : SETTINGS_WIDTH, STACKED_TABLE_HEIGHT);
  gtk_box_append(GTK_BOX(body),
                 g_object_new(GTK_TYPE_PANED, "orientation",
                              stacks ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL, "start-child",
                              settings, "end-child", self->table, "resize-start-child", stacks,
                              "resize-end-child", !stacks, "shrink-start-child", FALSE, "shrink-end-child",
                              FALSE, "vexpand", TRUE, NULL));
  gtk_box_append(GTK_BOX(body), GTK_WIDGET(self->progress));
  return body;
}

/* After the dialog is up, since making all of it at once would stall the window. */
static gboolean
add_form_cb(gpointer user_data)
{
  AppNumberDialog *self = user_data;

  if (self->window == NULL || !gtk_widget_get_visible(user_data))
    return G_SOURCE_REMOVE;
  self->form = app_number_form_new(self->window, self->chosen);
  g_signal_connect_swapped(self->form, "changed", G_CALLBACK(refresh), self);
  gtk_box_append(GTK_BOX(self->settings), GTK_WIDGET(self->form));
  refresh(self);
  return G_SOURCE_REMOVE;
}

void
app_number_dialog_show(AppWindow *window, SeqSequence *sequence)
{
  AppNumberDialog *self = g_object_new(APP_TYPE_NUMBER_DIALOG, NULL);

  self->window = window;
  g_set_object(&self->chosen, sequence);
  app_dialog_setup(APP_DIALOG(self), window, _("Number a File"), _("_Number Rows"));
  app_dialog_set_body(APP_DIALOG(self), make_body(self), WIDTH, HEIGHT);
  g_signal_connect(self, "confirm", G_CALLBACK(confirm_cb), NULL);
  app_dialog_set_ready(APP_DIALOG(self), FALSE);
  app_dialog_present(APP_DIALOG(self), GTK_WIDGET(self->input_row));
  g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, add_form_cb, g_object_ref(self), g_object_unref);
}

static void
app_number_dialog_dispose(GObject *object)
{
  AppNumberDialog *self = APP_NUMBER_DIALOG(object);

  self->window = NULL;
  g_clear_object(&self->chosen);
  g_clear_pointer(&self->suggested_output, g_free);
  g_clear_pointer(&self->context, g_free);
  G_OBJECT_CLASS(app_number_dialog_parent_class)->dispose(object);
}

static void
app_number_dialog_class_init(AppNumberDialogClass *klass)
{
  G_OBJECT_CLASS(klass)->dispose = app_number_dialog_dispose;
}

static void
app_number_dialog_init(AppNumberDialog *self)
{
}
