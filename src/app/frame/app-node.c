#include "app/frame/app-node.h"

#include "app/frame/app-window-private.h"
#include "app/widgets/app-rows.h"
#include "app/widgets/app-sizer.h"

#define INDENT 12
#define DIGIT_WIDTH 10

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

static const char *
get_icon(AppNode *node)
{
  if (node->kind == APP_NODE_FOLDER)
    return node->collapsed ? "pan-end-symbolic" : "pan-down-symbolic";
  return node->kind == APP_NODE_FILE ? app_file_get_icon(node->id) : node->icon;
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
  app_rows_set_expanded(list_row, node->kind == APP_NODE_FOLDER, !node->collapsed);
}

void
app_node_show(AppNode *node, AppWindow *window, AppCells *row)
{
  gboolean is_file = node->kind == APP_NODE_FILE;
  SeqFileRole role = is_file ? seq_indexed_file_get_role(node->file) : SEQ_FILE_OTHER;
  guint count = is_file ? seq_indexed_file_get_sequences(node->file)->len : node->count;
  AppMark mark = is_file ? find_mark(node, window) : (AppMark){ 0 };
  g_autofree char *digits = g_strdup_printf("%u", count);
  int count_width = app_scale_to_text(DIGIT_WIDTH * (int)strlen(digits)) + 2 * APP_CELL_MARGIN;
  GtkWidget *list_row = gtk_widget_get_parent(GTK_WIDGET(row));

  gtk_widget_set_margin_start(GTK_WIDGET(row), (int)node->depth * INDENT);
  app_cells_set_count(row, 3);
  app_cells_set(row, 0,
                &(AppCell){ node->title, .icon = get_icon(node), .has_icon_room = TRUE,
                            .faint = role == SEQ_FILE_JOB && count == 0, .width = APP_CELL_ICON_ROOM,
                            .expands = TRUE });
  app_cells_set(row, 1,
                &(AppCell){ .explanation = mark.message,
                            .icon = app_standing_get_icon(mark.standing),
                            .icon_style = app_standing_get_style(mark.standing),
                            .width = mark.standing >= SEQ_STANDING_WARNING ? APP_CELL_ICON_ROOM : 0 });
  app_cells_set(row, 2,
                &(AppCell){ digits, .numeric = TRUE, .faint = TRUE, .width = count > 0 ? count_width : 0 });
  app_set_accessible_name(row, node->title);
  describe(list_row, node, count, &mark);
  app_rows_tag(list_row, node);
}
