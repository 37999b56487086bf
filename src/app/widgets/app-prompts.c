#include "config.h"

#include "app/widgets/app-prompts.h"

#include <glib/gi18n.h>

void
app_show_message(gpointer parent, const char *heading, const char *body)
{
  GtkWidget *dialog = adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(parent)), heading, body);

  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Close"));
  adw_message_dialog_set_default_response(ADW_MESSAGE_DIALOG(dialog), "close");
  gtk_window_set_title(GTK_WINDOW(dialog), heading);
  gtk_window_present(GTK_WINDOW(dialog));
}

void
app_show_error(gpointer parent, const char *heading, const GError *error)
{
  g_autofree char *body = g_utf8_make_valid(error->message, -1);

  if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    app_show_message(parent, heading, body);
}

void
app_show_about(gpointer parent)
{
  adw_show_about_window(GTK_WINDOW(gtk_widget_get_root(parent)), "application-name", _("Sequence Editor"),
                        "application-icon", APP_ID, "version", PACKAGE_VERSION, "comments",
                        _("Edits, checks and draws from the number sequences of CloverDX graphs, Pentaho and "
                          "Apache Hop transformations, and databases."),
                        NULL);
}

typedef struct {
  GtkWidget *parent; /* weak */
  void (*chosen)(gpointer parent, const char *path);
} Question;

static void
response_cb(GtkNativeDialog *chooser, int response, Question *question)
{
  g_autoptr(GListModel) files = gtk_file_chooser_get_files(GTK_FILE_CHOOSER(chooser));

  for (guint i = 0; response == GTK_RESPONSE_ACCEPT && i < g_list_model_get_n_items(files); i++) {
    g_autoptr(GFile) file = g_list_model_get_item(files, i);

    if (question->parent != NULL && g_file_peek_path(file) != NULL)
      question->chosen(question->parent, g_file_peek_path(file));
  }
  g_clear_weak_pointer(&question->parent);
  g_free(question);
  g_object_unref(chooser);
}

static void
add_filters(GtkFileChooser *chooser, const AppChoice *choice)
{
  g_autoptr(GtkFileFilter) wanted = gtk_file_filter_new();
  g_autoptr(GtkFileFilter) all = gtk_file_filter_new();

  gtk_file_filter_set_name(wanted, choice->filter);
  for (const char *const *extension = choice->extensions; *extension != NULL; extension++)
    gtk_file_filter_add_suffix(wanted, *extension + 1);
  gtk_file_filter_set_name(all, _("All Files"));
  gtk_file_filter_add_pattern(all, "*");
  gtk_file_chooser_add_filter(chooser, wanted);
  gtk_file_chooser_add_filter(chooser, all);
}

void
app_choose(gpointer parent, const AppChoice *choice, void (*chosen)(gpointer parent, const char *path))
{
  static const GtkFileChooserAction actions[] = {
    [APP_CHOOSE_FILE] = GTK_FILE_CHOOSER_ACTION_OPEN,
    [APP_CHOOSE_NEW_FILE] = GTK_FILE_CHOOSER_ACTION_SAVE,
    [APP_CHOOSE_FOLDER] = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
  };
  GtkFileChooserNative *native = gtk_file_chooser_native_new(
      choice->title, GTK_WINDOW(gtk_widget_get_root(parent)), actions[choice->mode], choice->verb, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER(native);
  Question *question = g_new0(Question, 1);

  g_set_weak_pointer(&question->parent, parent);
  question->chosen = chosen;
  if (choice->folder != NULL && g_file_test(choice->folder, G_FILE_TEST_IS_DIR)) {
    g_autoptr(GFile) folder = g_file_new_for_path(choice->folder);

    gtk_file_chooser_set_current_folder(chooser, folder, NULL);
  }
  if (choice->name != NULL && choice->mode == APP_CHOOSE_NEW_FILE)
    gtk_file_chooser_set_current_name(chooser, choice->name);
  if (choice->extensions != NULL)
    add_filters(chooser, choice);
  gtk_file_chooser_set_select_multiple(chooser, choice->multiple);
  g_signal_connect(native, "response", G_CALLBACK(response_cb), question);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(native), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(native));
}
