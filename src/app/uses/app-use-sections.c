/* The inspector's problems, uses, links, sharers and risks. */
#include "app/uses/app-uses.h"

#define SHOWN_AT_FIRST 4
#define SHOWN_AT_A_TIME 100
#define LIST_KEY "app-list"
#define RISKS_KEY "app-risks"

/* Adds the widget for one element of a list. */
typedef void (*AddFunc)(GtkWidget *section, AppWindow *window, gpointer element);

typedef struct {
  GPtrArray *elements;
  AddFunc add;
  guint shown;
} List;

static void
free_list(gpointer data)
{
  g_ptr_array_unref(((List *)data)->elements);
  g_free(data);
}

static void show_more(GtkWidget *section, AppWindow *window, guint count);

static void
more_cb(GtkWidget *button)
{
  GtkWidget *section = gtk_widget_get_parent(button);
  GtkWidget *last = gtk_widget_get_prev_sibling(button);

  gtk_box_remove(GTK_BOX(section), button);
  show_more(section, app_window_of(section), SHOWN_AT_A_TIME);
  gtk_widget_grab_focus(gtk_widget_get_next_sibling(last));
}

static void
show_more(GtkWidget *section, AppWindow *window, guint count)
{
  List *list = g_object_get_data(G_OBJECT(section), LIST_KEY);
  guint end = MIN(list->shown + count, list->elements->len);
  guint left = list->elements->len - end;
  g_autofree char *label = g_strdup_printf(ngettext("%u more…", "%u more…", left), left);

  for (; list->shown < end; list->shown++)
    list->add(section, window, list->elements->pdata[list->shown]);
  if (left > 0)
    g_signal_connect(app_section_add_link(section, label, NULL), "clicked", G_CALLBACK(more_cb), NULL);
}

static gboolean
holds_same(GPtrArray *first, GPtrArray *second)
{
  for (guint i = 0; first->len == second->len && i < first->len; i++) {
    if (first->pdata[i] != second->pdata[i])
      return FALSE;
  }
  return first->len == second->len;
}

/* Takes `elements`. A list that is as before keeps its widgets, since a running graph asks every second. */
static gboolean
show_list(GtkWidget *section, AppWindow *window, GPtrArray *elements, AddFunc add)
{
  List *list = g_object_get_data(G_OBJECT(section), LIST_KEY);

  if (list != NULL && holds_same(list->elements, elements)) {
    g_ptr_array_unref(elements);
    return list->elements->len > 0;
  }
  g_object_set_data_full(G_OBJECT(section), LIST_KEY, g_memdup2(&(List){ elements, add }, sizeof(List)),
                         free_list);
  app_section_clear(section);
  show_more(section, window, SHOWN_AT_FIRST);
  return elements->len > 0;
}

static void
add_link(GtkWidget *section, const char *title, const char *subtitle, gpointer target, GCallback clicked)
{
  GtkWidget *link = app_section_add_link(section, title, subtitle);

  g_signal_connect_data(link, "clicked", clicked, g_object_ref(target),
                        (GClosureNotify)(GCallback)g_object_unref, 0);
}

/* NULL for a note, and until the project is scanned. */
static SeqSequence *
get_indexed(AppWindow *window, AppItem *item)
{
  return app_window_get_index(window) != NULL ? app_item_get_sequence(item) : NULL;
}

static GtkWidget *
create_problems(AppWindow *window)
{
  return app_section_new(_("Problems"));
}

static void
add_finding(GtkWidget *section, AppWindow *window, gpointer finding)
{
  app_section_add(section, app_finding_view_new(window, finding, FALSE));
}

/* The inspector shows the gravest problem at its top, and other sections tell what notes would. */
static gboolean
update_problems(GtkWidget *section, AppWindow *window, AppItem *item)
{
  SeqSequence *sequence = get_indexed(window, item);
  const SeqStatus *status = app_item_get_status(item);
  const char *problem = status != NULL ? status->problem : NULL;
  GPtrArray *own = sequence != NULL ? app_problems_get_for(app_problems_of(window), sequence) : NULL;
  GPtrArray *shown = g_ptr_array_new_with_free_func(g_object_unref);

  for (guint i = 0; own != NULL && i < own->len; i++) {
    SeqFinding *finding = own->pdata[i];
    gboolean is_told =
        seq_finding_get_severity(finding) == SEQ_SEVERITY_NOTE ||
        (problem != NULL ? g_str_has_suffix(problem, seq_finding_get_message(finding)) : i == 0);

    if (!is_told || seq_finding_get_fix_label(finding) != NULL)
      g_ptr_array_add(shown, g_object_ref(finding));
  }
  return show_list(section, window, shown, add_finding);
}

static GtkWidget *
create_uses(AppWindow *window)
{
  return app_section_new(_("Used By"));
}

static void
use_clicked_cb(GtkWidget *link, SeqUse *use)
{
  app_show_line(app_window_of(link), seq_use_get_path(use), seq_use_get_line(use), seq_use_get_text(use));
}

static void
add_use(GtkWidget *section, AppWindow *window, gpointer use)
{
  g_autofree char *origin =
      seq_use_describe_origin(use, seq_project_get_root(app_window_get_project(window)));
  g_autofree char *title = g_utf8_make_valid(origin, -1);
  g_autofree char *file = g_filename_display_basename(seq_use_get_path(use));
  g_autofree char *what = seq_use_get_action(use) == SEQ_USE_UNKNOWN
                              ? g_utf8_make_valid(seq_use_get_text(use), -1)
                              : seq_use_describe(use);
  g_autofree char *subtitle = g_strdup_printf("%s:%u · %s", file, seq_use_get_line(use), what);

  add_link(section, title, subtitle, use, G_CALLBACK(use_clicked_cb));
  if (!seq_use_is_live(use))
    gtk_widget_add_css_class(gtk_widget_get_last_child(section), "dim-label");
}

static int
compare_liveness(gconstpointer a, gconstpointer b)
{
  return seq_use_is_live(*(SeqUse *const *)b) - seq_use_is_live(*(SeqUse *const *)a);
}

static gboolean
update_uses(GtkWidget *section, AppWindow *window, AppItem *item)
{
  SeqSequence *sequence = get_indexed(window, item);
  GPtrArray *uses = sequence != NULL ? seq_index_list_uses(app_window_get_index(window), sequence) : NULL;
  gboolean unknown;

  if (uses == NULL)
    return FALSE;
  g_ptr_array_sort(uses, compare_liveness);
  if (!show_list(section, window, uses, add_use)) {
    seq_index_count_uses(app_window_get_index(window), sequence, &unknown);
    app_section_clear(section);
    app_section_add_text(section, unknown ? _("Unknown") : _("No code uses it."), "dim-label");
  }
  return TRUE;
}

static void
sequence_clicked_cb(GtkWidget *link, SeqSequence *sequence)
{
  app_window_open_sequence(app_window_of(link), sequence);
}

static void
add_sequence(GtkWidget *section, AppWindow *window, gpointer sequence)
{
  g_autofree char *file = app_window_dup_label(window, seq_sequence_get_path(sequence));

  add_link(section, file, seq_sequence_is_linked(sequence) ? NULL : seq_sequence_get_title(sequence),
           sequence, G_CALLBACK(sequence_clicked_cb));
}

static GtkWidget *
create_links(AppWindow *window)
{
  return app_section_new(_("Linked By"));
}

static gboolean
update_links(GtkWidget *section, AppWindow *window, AppItem *item)
{
  SeqSequence *sequence = get_indexed(window, item);

  return sequence != NULL &&
         show_list(section, window, seq_index_list_definition_links(app_window_get_index(window), sequence),
                   add_sequence);
}

static GtkWidget *
create_sharers(AppWindow *window)
{
  return app_section_new(_("Also Sharing Its Position"));
}

/* Those that link the same file are listed above. */
static gboolean
update_sharers(GtkWidget *section, AppWindow *window, AppItem *item)
{
  SeqSequence *sequence = get_indexed(window, item);
  g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) links = NULL;
  g_autoptr(GPtrArray) sharers = NULL;
  GPtrArray *others;

  if (sequence == NULL)
    return FALSE;
  links = seq_index_list_definition_links(app_window_get_index(window), sequence);
  sharers = seq_index_list_sharers(app_window_get_index(window), sequence);
  others = g_ptr_array_new_with_free_func(g_object_unref);
  for (guint i = 0; i < links->len; i++)
    g_hash_table_add(listed, links->pdata[i]);
  for (guint i = 0; i < sharers->len; i++) {
    if (!g_hash_table_contains(listed, sharers->pdata[i]))
      g_ptr_array_add(others, g_object_ref(sharers->pdata[i]));
  }
  return show_list(section, window, others, add_sequence);
}

static GtkWidget *
create_risks(AppWindow *window)
{
  return app_section_new(_("What Can Cause Repeats or Gaps"));
}

static gboolean
update_risks(GtkWidget *section, AppWindow *window, AppItem *item)
{
  SeqSequence *sequence = get_indexed(window, item);
  const SeqStatus *status = app_item_get_status(item);
  g_auto(GStrv) risks = sequence != NULL ? seq_index_describe_risks(app_window_get_index(window), sequence,
                                                                    status != NULL ? &status->position : NULL)
                                         : NULL;
  const char *const *shown = g_object_get_data(G_OBJECT(section), RISKS_KEY);

  /* Most sequences have the same ones, and laying out their text is slow. */
  if (risks == NULL || shown == NULL || !g_strv_equal(shown, (const char *const *)risks)) {
    g_object_set_data_full(G_OBJECT(section), RISKS_KEY, g_strdupv(risks), (GDestroyNotify)g_strfreev);
    app_section_clear(section);
    for (guint i = 0; risks != NULL && risks[i] != NULL; i++)
      app_section_add_text(section, risks[i], NULL);
  }
  return risks != NULL && risks[0] != NULL;
}

/* What is wrong, or can go wrong, stands right under the next value, where it shows without scrolling. */
const AppInspectorSection app_use_sections[] = {
  { -260, create_problems, update_problems }, { -250, create_risks, update_risks },
  { 100, create_uses, update_uses },          { 110, create_links, update_links },
  { 120, create_sharers, update_sharers },    { 0 },
};
