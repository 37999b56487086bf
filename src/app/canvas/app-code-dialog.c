#include "app/canvas/app-code-dialog.h"

typedef struct {
  SeqDiagram *diagram;
  const SeqNode *node;
} Query;

static void
free_query(gpointer query)
{
  g_object_unref(((Query *)query)->diagram);
  g_free(query);
}

static gpointer
list_work(gpointer data, GCancellable *cancellable, GError **error)
{
  const Query *query = data;

  return seq_diagram_list_code(query->diagram, query->node);
}

static GtkWidget *
new_view(const SeqNodeCode *code)
{
  g_autofree AppRange *marks = g_new(AppRange, code->marks->len / 2);
  AppSource source = {
    .text = code->text,
    /* CTL has Java's comments, strings and most of its keywords. */
    .language = g_strcmp0(code->language, "ctl") == 0 ? "java" : code->language,
    .marks = marks,
    .mark_count = code->marks->len / 2,
  };

  for (guint i = 0; i < source.mark_count; i++)
    marks[i] =
        (AppRange){ g_array_index(code->marks, guint, 2 * i), g_array_index(code->marks, guint, 2 * i + 1) };
  return app_source_view_new(&source);
}

static void
list_done(gpointer window, gpointer result, const GError *error, gpointer data)
{
  GPtrArray *pieces = result;
  AppDialog *dialog = app_dialog_new(window, ((Query *)data)->node->name, NULL);
  GtkNotebook *pages = g_object_new(GTK_TYPE_NOTEBOOK, "scrollable", TRUE, "show-border", FALSE, "show-tabs",
                                    pieces->len > 1, NULL);

  for (guint i = 0; i < pieces->len; i++) {
    const SeqNodeCode *code = g_ptr_array_index(pieces, i);

    gtk_notebook_append_page(pages, new_view(code), gtk_label_new(code->title));
  }
  app_dialog_set_body(dialog, GTK_WIDGET(pages), 760, 520);
  gtk_window_present(GTK_WINDOW(dialog));
}

void
app_code_dialog_open(AppWindow *window, SeqDiagram *diagram, const SeqNode *node)
{
  static const AppTask task = { list_work, list_done, (GDestroyNotify)g_ptr_array_unref, free_query };
  Query query = { g_object_ref(diagram), node };

  app_window_run_task(window, _("Reading the code…"), &task, g_memdup2(&query, sizeof query));
}
