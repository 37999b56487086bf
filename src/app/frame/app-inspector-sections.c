#include "app/frame/app-inspector.h"

#include "app/frame/app-actions.h"
#include "app/frame/app-columns.h"
#include "app/widgets/app-value.h"

#define SHOWN_KEY "app-shown"
#define PATH_KEY "app-path"

/* Whether the section already shows the sequence, which is immutable; it is taken to do so from now on. */
static gboolean
shows_already(GtkWidget *section, SeqSequence *sequence)
{
  if (g_object_get_data(G_OBJECT(section), SHOWN_KEY) == sequence)
    return TRUE;
  g_object_set_data_full(G_OBJECT(section), SHOWN_KEY, g_object_ref(sequence), g_object_unref);
  return FALSE;
}

static GtkWidget *
create_heading(AppWindow *window)
{
  GtkWidget *section = app_section_new(NULL);

  gtk_widget_set_css_classes(gtk_widget_get_first_child(section), (const char *[]){ "title-3", NULL });
  return section;
}

static gboolean
update_heading(GtkWidget *section, AppWindow *window, AppItem *item)
{
  SeqSequence *sequence = app_item_get_sequence(item);
  AppMark mark = app_item_get_mark(item, window);

  app_section_set_title(section, app_item_get_title(item));
  app_section_clear(section);
  if (mark.summary != NULL)
    app_section_add(section, app_remark_new(app_standing_get_icon(mark.standing),
                                            app_standing_get_style(mark.standing), mark.summary));
  if (mark.message != NULL)
    gtk_widget_add_css_class(app_section_add_text(section, mark.message, "problem"),
                             mark.standing == SEQ_STANDING_ERROR ? "failure" : "caution");
  for (guint i = 0; i < seq_sequence_get_problem_count(sequence); i++) {
    const char *problem = seq_sequence_get_problem(sequence, i, NULL);

    if (mark.message == NULL || strstr(mark.message, problem) == NULL)
      gtk_widget_add_css_class(app_section_add_text(section, problem, "problem"), "caution");
  }
  return TRUE;
}

static GtkWidget *
create_value(AppWindow *window)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12);

  gtk_box_append(GTK_BOX(box), app_value_new());
  gtk_box_append(GTK_BOX(box), app_actions_create_buttons(APP_IN_INSPECTOR));
  return box;
}

static gboolean
update_value(GtkWidget *section, AppWindow *window, AppItem *item)
{
  const SeqStatus *status = app_item_get_status(item);

  app_value_show(gtk_widget_get_first_child(section),
                 seq_sequence_get_definition(app_item_get_sequence(item), NULL),
                 status != NULL ? &status->position : NULL);
  return TRUE;
}

static GtkWidget *
create_definition(AppWindow *window)
{
  return app_section_new(_("Definition"));
}

static void
add_field(GtkWidget *section, SeqSequence *sequence, const char *key, const char *name)
{
  const char *written = seq_fields_get(seq_sequence_get_fields(sequence), key);
  const char *resolved = seq_fields_get(seq_sequence_get_resolved(sequence), key);
  g_autofree char *both = NULL;

  /* A file may keep settings that do not apply to the sequence's kind. */
  if (resolved == NULL && seq_sequence_get_problem_count(sequence) == 0)
    return;
  if (written != NULL && resolved != NULL && !g_str_equal(written, resolved))
    both = g_strdup_printf("%s = %s", written, resolved);
  app_section_add_value(section, name, both != NULL ? both : written != NULL ? written : resolved);
}

static void
open_cb(GtkWidget *button, AppWindow *window)
{
  SeqSequence *sequence = app_window_get_selected(window);
  const char *path = g_object_get_data(G_OBJECT(button), PATH_KEY);

  if (sequence != NULL && g_str_equal(path, seq_sequence_get_path(sequence)))
    app_window_open_sequence(window, sequence);
  else
    app_window_open_file(window, path, 0);
}

/* As written, and below that as resolved. */
static void
add_path(GtkWidget *section, AppWindow *window, const char *name, const char *url, const char *path,
         gboolean opens)
{
  g_autofree char *label = path != NULL ? app_window_dup_label(window, path) : NULL;
  GtkWidget *lines;

  if (url == NULL && path == NULL)
    return;
  lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  app_section_add(section, lines);
  app_section_add_text(lines, name, "dim-label");
  if (url != NULL && g_strcmp0(url, label) != 0)
    app_section_add_text(lines, url, NULL);
  if (label != NULL && opens) {
    GtkWidget *link = app_section_add_link(lines, label, NULL);

    gtk_widget_add_css_class(link, "accent");
    g_object_set_data_full(G_OBJECT(link), PATH_KEY, g_strdup(path), g_free);
    g_signal_connect(link, "clicked", G_CALLBACK(open_cb), window);
  } else if (label != NULL) {
    g_autofree char *resolved = g_strconcat(url != NULL && !g_str_equal(url, label) ? "= " : "", label, NULL);

    app_section_add_text(lines, resolved, NULL);
  }
}

static gboolean
update_definition(GtkWidget *section, AppWindow *window, AppItem *item)
{
  SeqSequence *sequence = app_item_get_sequence(item);
  const SeqFields *fields = seq_sequence_get_fields(sequence);

  if (shows_already(section, sequence))
    return TRUE;
  app_section_clear(section);
  if (g_strcmp0(seq_sequence_get_id(sequence), app_item_get_title(item)) != 0)
    app_section_add_value(section, _("Id"), seq_sequence_get_id(sequence));
  add_field(section, sequence, SEQ_FIELD_START, _("Start"));
  add_field(section, sequence, SEQ_FIELD_STEP, _("Step"));
  add_field(section, sequence, SEQ_FIELD_MAX, _("Maximum"));
  add_field(section, sequence, SEQ_FIELD_CACHED, _("Cached"));
  add_path(section, window, _("State file"),
           seq_fields_is_filled(fields, SEQ_FIELD_FILE) ? seq_fields_get(fields, SEQ_FIELD_FILE) : NULL,
           seq_sequence_get_state_path(sequence), FALSE);
  add_path(section, window, _("Linked to"), seq_sequence_get_config_url(sequence),
           seq_sequence_get_config_path(sequence), TRUE);
  if (app_window_get_tab(window) == NULL)
    add_path(section, window, seq_sequence_is_linked(sequence) ? _("In graph") : _("Defined in"), NULL,
             seq_sequence_get_path(sequence), TRUE);
  return TRUE;
}

static GtkWidget *
create_expression(AppWindow *window)
{
  return app_section_new(_("Expression"));
}

static gboolean
update_expression(GtkWidget *section, AppWindow *window, AppItem *item)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *expression = NULL;
  GtkWidget *box;
  GtkWidget *copy;

  if (!seq_sequence_has_expression(app_item_get_sequence(item)))
    return FALSE;
  if (shows_already(section, app_item_get_sequence(item)))
    return TRUE;
  app_section_clear(section);
  expression = seq_sequence_dup_expression(app_item_get_sequence(item), SEQ_LANGUAGE_DEFAULT, &error);
  if (expression == NULL) {
    app_section_add_text(section, error->message, "dim-label");
    return TRUE;
  }
  box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  copy = app_icon_button_new("edit-copy-symbolic", _("Copy Expression"));
  gtk_widget_add_css_class(box, "expression");
  gtk_widget_set_hexpand(app_section_add_text(box, expression, "monospace"), TRUE);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(copy), "win.copy-expression");
  gtk_box_append(GTK_BOX(box), copy);
  app_section_add(section, box);
  return TRUE;
}

const AppInspectorSection app_basic_sections[] = {
  { -400, create_heading, update_heading },
  { -300, create_value, update_value },
  { -200, create_definition, update_definition },
  { 50, create_expression, update_expression },
  { 0 },
};
