/* app_choose(). Newer GTK prints criticals when it frees a GtkFileChooserNative, so there its successor serves. */
#include "app/widgets/app-prompts.h"

#include <glib/gi18n.h>

typedef struct {
  GtkWidget *parent; /* weak */
  void (*chosen)(gpointer parent, const char *path);
  AppChooseMode mode;
  gboolean multiple;
} Question;

static void
answer(const Question *question, GFile *file)
{
  if (question->parent != NULL && file != NULL && g_file_peek_path(file) != NULL)
    question->chosen(question->parent, g_file_peek_path(file));
}

/* `files` is nullable. Frees the question. */
static void
answer_all(Question *question, GListModel *files)
{
  for (guint i = 0; files != NULL && i < g_list_model_get_n_items(files); i++) {
    g_autoptr(GFile) file = g_list_model_get_item(files, i);

    answer(question, file);
  }
  g_clear_weak_pointer(&question->parent);
  g_free(question);
}

static GListStore *
make_filters(const AppChoice *choice)
{
  GListStore *filters = g_list_store_new(GTK_TYPE_FILE_FILTER);
  g_autoptr(GtkFileFilter) wanted = gtk_file_filter_new();
  g_autoptr(GtkFileFilter) all = gtk_file_filter_new();

  gtk_file_filter_set_name(wanted, choice->filter);
  for (const char *const *extension = choice->extensions; *extension != NULL; extension++)
    gtk_file_filter_add_suffix(wanted, *extension + 1);
  gtk_file_filter_set_name(all, _("All Files"));
  gtk_file_filter_add_pattern(all, "*");
  g_list_store_append(filters, wanted);
  g_list_store_append(filters, all);
  return filters;
}

#if GTK_CHECK_VERSION(4, 10, 0)

/* The build is pinned to the API of 4.8. */
G_GNUC_BEGIN_IGNORE_DEPRECATIONS

static void
finished_cb(GObject *source, GAsyncResult *result, gpointer data)
{
  GtkFileDialog *dialog = GTK_FILE_DIALOG(source);
  Question *question = data;
  g_autoptr(GListModel) files = NULL;
  g_autoptr(GFile) file = NULL;

  if (question->mode == APP_CHOOSE_NEW_FILE)
    file = gtk_file_dialog_save_finish(dialog, result, NULL);
  else if (question->mode == APP_CHOOSE_FOLDER)
    file = gtk_file_dialog_select_folder_finish(dialog, result, NULL);
  else if (question->multiple)
    files = gtk_file_dialog_open_multiple_finish(dialog, result, NULL);
  else
    file = gtk_file_dialog_open_finish(dialog, result, NULL);
  answer(question, file);
  answer_all(question, files);
}

static void
ask(GtkWindow *window, const AppChoice *choice, GFile *folder, GListModel *filters, Question *question)
{
  GtkFileDialog *dialog = gtk_file_dialog_new();

  gtk_file_dialog_set_title(dialog, choice->title);
  gtk_file_dialog_set_accept_label(dialog, choice->verb);
  gtk_file_dialog_set_initial_folder(dialog, folder);
  gtk_file_dialog_set_filters(dialog, filters);
  if (choice->mode == APP_CHOOSE_NEW_FILE) {
    gtk_file_dialog_set_initial_name(dialog, choice->name);
    gtk_file_dialog_save(dialog, window, NULL, finished_cb, question);
  } else if (choice->mode == APP_CHOOSE_FOLDER) {
    gtk_file_dialog_select_folder(dialog, window, NULL, finished_cb, question);
  } else if (choice->multiple) {
    gtk_file_dialog_open_multiple(dialog, window, NULL, finished_cb, question);
  } else {
    gtk_file_dialog_open(dialog, window, NULL, finished_cb, question);
  }
  g_object_unref(dialog);
}

G_GNUC_END_IGNORE_DEPRECATIONS

#else

static void
response_cb(GtkNativeDialog *chooser, int response, Question *question)
{
  g_autoptr(GListModel) files = gtk_file_chooser_get_files(GTK_FILE_CHOOSER(chooser));

  answer_all(question, response == GTK_RESPONSE_ACCEPT ? files : NULL);
  g_object_unref(chooser);
}

static void
ask(GtkWindow *window, const AppChoice *choice, GFile *folder, GListModel *filters, Question *question)
{
  static const GtkFileChooserAction actions[] = {
    [APP_CHOOSE_FILE] = GTK_FILE_CHOOSER_ACTION_OPEN,
    [APP_CHOOSE_NEW_FILE] = GTK_FILE_CHOOSER_ACTION_SAVE,
    [APP_CHOOSE_FOLDER] = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
  };
  GtkFileChooserNative *native =
      gtk_file_chooser_native_new(choice->title, window, actions[choice->mode], choice->verb, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER(native);

  if (folder != NULL)
    gtk_file_chooser_set_current_folder(chooser, folder, NULL);
  if (choice->name != NULL && choice->mode == APP_CHOOSE_NEW_FILE)
    gtk_file_chooser_set_current_name(chooser, choice->name);
  for (guint i = 0; filters != NULL && i < g_list_model_get_n_items(filters); i++) {
    g_autoptr(GtkFileFilter) filter = g_list_model_get_item(filters, i);

    gtk_file_chooser_add_filter(chooser, filter);
  }
  gtk_file_chooser_set_select_multiple(chooser, choice->multiple);
  g_signal_connect(native, "response", G_CALLBACK(response_cb), question);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(native), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(native));
}

#endif

void
app_choose(gpointer parent, const AppChoice *choice, void (*chosen)(gpointer parent, const char *path))
{
  gboolean has_folder = choice->folder != NULL && g_file_test(choice->folder, G_FILE_TEST_IS_DIR);
  g_autoptr(GFile) folder = has_folder ? g_file_new_for_path(choice->folder) : NULL;
  g_autoptr(GListStore) filters = choice->extensions != NULL ? make_filters(choice) : NULL;
  Question *question = g_new(Question, 1);

  *question = (Question){ NULL, chosen, choice->mode, choice->multiple };
  g_set_weak_pointer(&question->parent, parent);
  ask(GTK_WINDOW(gtk_widget_get_root(parent)), choice, folder, (GListModel *)filters, question);
}
