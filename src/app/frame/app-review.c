#include "app/app-feature.h"

#define QUESTION_KEY "app-question"
#define WARNINGS_KEY "app-warnings"
#define OUTLOOK_KEY "app-outlook"
#define LISTED_AT_MOST 50

typedef struct {
  SeqChange *change;
  void (*answered)(SeqChange *chosen, gpointer data);
  gpointer data;
} Question;

static void
add_remarks(GtkWidget *box, SeqChange *change, gboolean with_steps)
{
  g_auto(GStrv) warnings = seq_change_dup_warnings(change);
  g_auto(GStrv) steps = seq_change_dup_steps(change);
  g_auto(GStrv) notes = seq_change_dup_notes(change);

  app_box_add_remarks(box, "dialog-warning-symbolic", "warning", warnings, LISTED_AT_MOST);
  if (with_steps)
    app_box_add_remarks(box, "document-edit-symbolic", "dim-label", steps, LISTED_AT_MOST);
  app_box_add_remarks(box, "dialog-information-symbolic", "accent", notes, LISTED_AT_MOST);
}

static gpointer
diff_work(gpointer change, GCancellable *cancellable, GError **error)
{
  return seq_change_dup_diff(change);
}

static void
diff_done(gpointer bin, gpointer diff, const GError *error, gpointer change)
{
  adw_bin_set_child(bin, app_source_view_new(&(AppSource){ .text = diff, .language = "diff" }));
}

static void
load_diff_cb(GtkWidget *bin, SeqChange *change)
{
  static const AppTask task = { diff_work, diff_done, g_free, g_object_unref };

  if (adw_bin_get_child(ADW_BIN(bin)) == NULL)
    app_task_run(bin, &task, g_object_ref(change));
}

/* The diff is made when the view is first shown. */
static GtkWidget *
diff_view_new(SeqChange *change)
{
  GtkWidget *bin = adw_bin_new();

  g_signal_connect_data(bin, "map", G_CALLBACK(load_diff_cb), g_object_ref(change),
                        (GClosureNotify)(GCallback)g_object_unref, 0);
  return bin;
}

void
app_review_show(gpointer parent, const char *title, SeqChange *change)
{
  AppDialog *dialog = app_dialog_new(parent, title, NULL);

  app_dialog_set_body(dialog, diff_view_new(change), 860, 520);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void
question_free(gpointer data)
{
  Question *question = data;

  g_object_unref(question->change);
  g_free(question);
}

static void
answer(AppDialog *dialog, SeqChange *chosen)
{
  Question *question = g_object_steal_data(G_OBJECT(dialog), QUESTION_KEY);

  gtk_window_destroy(GTK_WINDOW(dialog));
  question->answered(chosen, question->data);
  question_free(question);
}

static gboolean
decline_cb(AppDialog *dialog)
{
  answer(dialog, NULL);
  return TRUE;
}

static void
confirm_cb(AppDialog *dialog, Question *question)
{
  seq_change_confirm(question->change, seq_change_get_protected_context(question->change));
  answer(dialog, question->change);
}

static void
alternative_cb(GtkWidget *button, Question *question)
{
  answer(APP_DIALOG(gtk_widget_get_root(button)), seq_change_get_alternative(question->change, NULL));
}

static void
add_alternative(AppDialog *dialog, Question *question, const char *label)
{
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "halign", GTK_ALIGN_CENTER, NULL);

  gtk_widget_add_css_class(button, "pill");
  gtk_widget_add_css_class(button, "suggested-action");
  g_signal_connect(button, "clicked", G_CALLBACK(alternative_cb), question);
  app_dialog_add(dialog, button);
}

static void
add_diff(AppDialog *dialog, SeqChange *change, gboolean shown)
{
  GtkWidget *view = diff_view_new(change);

  gtk_widget_set_size_request(view, -1, 260);
  gtk_widget_set_overflow(view, GTK_OVERFLOW_HIDDEN);
  gtk_widget_add_css_class(view, "inset-source");
  app_dialog_add(dialog, g_object_new(GTK_TYPE_EXPANDER, "label", _("_Show Changes"), "use-underline", TRUE,
                                      "child", view, "expanded", shown, NULL));
  app_dialog_set_width(dialog, shown ? 760 : 560);
}

void
app_review_ask(gpointer parent, SeqChange *change, const char *verb, gboolean show_diff,
               void (*answered)(SeqChange *chosen, gpointer data), gpointer data)
{
  AppDialog *dialog = app_dialog_new(parent, seq_change_get_title(change), verb != NULL ? verb : _("_Apply"));
  Question *question = g_memdup2(&(Question){ g_object_ref(change), answered, data }, sizeof *question);
  GtkWidget *remarks = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12);
  g_auto(GStrv) warnings = seq_change_dup_warnings(change);
  g_auto(GStrv) paths = seq_change_dup_paths(change);
  const char *context = seq_change_get_protected_context(change);
  gboolean is_typed = APP_IS_DIALOG(parent) && app_dialog_has_typed_context(parent, context);
  const char *label = NULL;

  g_object_set_data_full(G_OBJECT(dialog), QUESTION_KEY, question, question_free);
  add_remarks(remarks, change, TRUE);
  gtk_widget_set_visible(remarks, gtk_widget_get_first_child(remarks) != NULL);
  app_dialog_add(dialog, remarks);
  if (seq_change_get_alternative(change, &label) != NULL)
    add_alternative(dialog, question, label);
  if (paths[0] != NULL)
    add_diff(dialog, change, show_diff);
  app_dialog_set_destructive(dialog, warnings[0] != NULL);
  g_signal_connect(dialog, "confirm", G_CALLBACK(confirm_cb), question);
  g_signal_connect(dialog, "close-request", G_CALLBACK(decline_cb), NULL);
  app_dialog_present(dialog, app_dialog_set_protection(dialog, is_typed ? NULL : context));
}

typedef struct {
  AppPlanFunc plan;
  AppRequest *request;
  gboolean is_final;
} Trial;

static void
trial_free(gpointer data)
{
  app_request_free(((Trial *)data)->request);
  g_free(data);
}

static gpointer
trial_work(gpointer data, GCancellable *cancellable, GError **error)
{
  Trial *trial = data;

  return trial->plan(trial->request, cancellable, error);
}

static void
trial_done(gpointer outlook, gpointer change, const GError *error, gpointer data)
{
  AppDialog *dialog = APP_DIALOG(gtk_widget_get_root(outlook));
  gboolean is_final = ((Trial *)data)->is_final;
  GStrv warnings = change != NULL ? seq_change_dup_warnings(change) : NULL;

  g_object_set_data_full(outlook, WARNINGS_KEY, warnings, (GDestroyNotify)g_strfreev);
  g_object_set_data(G_OBJECT(dialog), OUTLOOK_KEY, outlook);
  app_box_clear(outlook);
  if (change != NULL) {
    add_remarks(outlook, change, is_final);
    app_dialog_set_protection(dialog, seq_change_get_protected_context(change));
    app_dialog_set_destructive(dialog, is_final && warnings[0] != NULL);
  } else {
    g_autofree char *message = g_utf8_make_valid(error->message, -1);

    gtk_box_append(outlook, app_remark_new("dialog-error-symbolic", "error", message));
  }
  gtk_widget_set_visible(outlook, gtk_widget_get_first_child(outlook) != NULL);
  app_dialog_set_ready(dialog, change != NULL);
}

GtkWidget *
app_outlook_new(void)
{
  return g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, "visible", FALSE,
                      "accessible-role", GTK_ACCESSIBLE_ROLE_STATUS, NULL);
}

void
app_outlook_update(GtkWidget *outlook, AppPlanFunc plan, AppRequest *request, gboolean is_final)
{
  static const AppTask task = { trial_work, trial_done, g_object_unref, trial_free };

  app_dialog_set_checking(APP_DIALOG(gtk_widget_get_root(outlook)));
  app_task_run(outlook, &task, g_memdup2(&(Trial){ plan, request, is_final }, sizeof(Trial)));
}

gboolean
app_dialog_has_outlook(AppDialog *dialog)
{
  return g_object_get_data(G_OBJECT(dialog), OUTLOOK_KEY) != NULL;
}

GStrv
app_outlook_dup_warnings(GtkWidget *outlook)
{
  return g_strdupv(g_object_get_data(G_OBJECT(outlook), WARNINGS_KEY));
}
