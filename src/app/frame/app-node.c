#include "app/frame/app-node.h"

#include "app/frame/app-cell.h"
#include "app/frame/app-window-private.h"
#include "app/widgets/app-rows.h"

#define INDENT 12

G_DEFINE_FINAL_TYPE(AppNode, app_node, G_TYPE_OBJECT)

static void
app_node_finalize(GObject *object)
{
  AppNode *self = APP_NODE(object);

  g_free(self->id);
  g_free(self->title);
  g_free(self->icon);
  g_clear_object(&self->file);
  G_OBJECT_CLASS(app_node_parent_class)->finalize(object);
}

static void
app_node_class_init(AppNodeClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = app_node_finalize;
}

static void
app_node_init(AppNode *self)
{
}

AppNode *
app_node_new(AppNodeKind kind, const char *id)
{
  AppNode *self = g_object_new(APP_TYPE_NODE, NULL);

  self->kind = kind;
  self->id = g_strdup(id);
  self->title = kind != APP_NODE_ENTRY ? g_filename_display_basename(id) : NULL;
  return self;
}

static void
keep_graver(AppMark *gravest, SeqStanding standing, const char *message)
{
  if (message != NULL && standing > gravest->standing)
    *gravest = (AppMark){ standing, NULL, message };
}

static AppMark
find_mark(AppNode *node, AppWindow *window)
{
  GPtrArray *sequences = seq_indexed_file_get_sequences(node->file);
  const GError *error = seq_indexed_file_get_error(node->file);
  AppMark gravest = { 0 };

  keep_graver(&gravest, SEQ_STANDING_ERROR, error != NULL ? error->message : NULL);
  for (guint i = 0; i < sequences->len; i++) {
    SeqProblemKind kind = SEQ_PROBLEM_INVALID_DEFINITION;
    const char *problem = seq_sequence_get_problem_count(sequences->pdata[i]) > 0
                              ? seq_sequence_get_problem(sequences->pdata[i], 0, &kind)
                              : NULL;

    keep_graver(&gravest,
                kind == SEQ_PROBLEM_UNRESOLVED_PARAMETER ? SEQ_STANDING_WARNING : SEQ_STANDING_ERROR,
                problem);
  }
  keep_graver(&gravest, SEQ_STANDING_WARNING, seq_indexed_file_get_problem(node->file));
  for (const AppFeature *const *feature = app_features; *feature != NULL; feature++) {
    AppMark mark = { 0 };

    if ((*feature)->mark_file != NULL && (*feature)->mark_file(window, node->id, &mark) &&
        mark.standing > gravest.standing)
      gravest = mark;
  }
  return gravest;
}

GtkWidget *
app_node_row_new(void)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *name = GTK_WIDGET(app_cell_new(TRUE, FALSE));
  GtkWidget *count = gtk_label_new(NULL);

  gtk_widget_set_hexpand(name, TRUE);
  gtk_widget_add_css_class(count, "count");
  gtk_box_append(GTK_BOX(box), name);
  gtk_box_append(GTK_BOX(box), app_icon_new(NULL));
  gtk_box_append(GTK_BOX(box), count);
  return box;
}

static const char *
get_icon(AppNode *node)
{
  if (node->kind == APP_NODE_FOLDER)
    return node->collapsed ? "pan-end-symbolic" : "pan-down-symbolic";
  return node->kind == APP_NODE_FILE ? app_file_get_icon(node->id) : g_intern_string(node->icon);
}

static void
describe(GtkWidget *list_row, AppNode *node, guint count, const AppMark *mark)
{
  g_autoptr(GString) name = g_string_new(node->title);

  if (count > 0 && node->kind == APP_NODE_ENTRY)
    g_string_append_printf(name, ", %u", count);
  else if (count > 0)
    g_string_append_printf(g_string_append(name, ", "), ngettext("%u sequence", "%u sequences", count),
                           count);
  if (mark->standing >= SEQ_STANDING_WARNING)
    g_string_append_printf(name, ", %s", _("has a problem"));
  app_set_accessible_name(list_row, name->str);
  if (node->kind == APP_NODE_FOLDER)
    gtk_accessible_update_state(GTK_ACCESSIBLE(list_row), GTK_ACCESSIBLE_STATE_EXPANDED, !node->collapsed,
                                -1);
  else
    gtk_accessible_reset_state(GTK_ACCESSIBLE(list_row), GTK_ACCESSIBLE_STATE_EXPANDED);
}

void
app_node_row_show(GtkWidget *row, AppNode *node, AppWindow *window)
{
  GtkWidget *name = gtk_widget_get_first_child(row);
  GtkWidget *mark_image = gtk_widget_get_next_sibling(name);
  GtkWidget *count_label = gtk_widget_get_last_child(row);
  gboolean is_file = node->kind == APP_NODE_FILE;
  SeqFileRole role = is_file ? seq_indexed_file_get_role(node->file) : SEQ_FILE_OTHER;
  guint count = is_file ? seq_indexed_file_get_sequences(node->file)->len : node->count;
  AppMark mark = is_file ? find_mark(node, window) : (AppMark){ 0 };
  g_autofree char *count_text = g_strdup_printf("%u", count);

  gtk_widget_set_margin_start(row, (int)node->depth * INDENT);
  app_cell_set_text(APP_CELL(name), node->title, NULL);
  app_cell_set_icon(APP_CELL(name), get_icon(node), NULL);
  app_set_style(name, "dim-label", role == SEQ_FILE_JOB && count == 0);
  gtk_label_set_text(GTK_LABEL(count_label), count_text);
  gtk_widget_set_visible(count_label, count > 0);
  gtk_widget_set_visible(mark_image, mark.standing >= SEQ_STANDING_WARNING);
  if (mark.standing >= SEQ_STANDING_WARNING) {
    g_autofree char *message = g_utf8_make_valid(mark.message != NULL ? mark.message : "", -1);

    gtk_image_set_from_icon_name(GTK_IMAGE(mark_image), app_standing_get_icon(mark.standing));
    gtk_widget_set_css_classes(mark_image, (const char *[]){ app_standing_get_style(mark.standing), NULL });
    gtk_widget_set_tooltip_text(mark_image, message);
  }
  describe(gtk_widget_get_parent(row), node, count, &mark);
  app_rows_tag(gtk_widget_get_parent(row), node);
}
