/* A form's next value, where that is in a database. */
#include "app/database/app-database.h"
#include "app/edit/app-edit.h"
#include "app/widgets/app-value.h"

#define LIVE_KEY "app-live-value"

typedef struct {
  AppForm *form;
  GtkWidget *value;
  GtkWidget *problem;
  GtkWidget *connect;
  GtkWidget *reset;
} Live;

static const SeqDefinition *
get_definition(const Live *live)
{
  SeqDraft *draft = app_form_get_draft(live->form);

  return draft != NULL ? seq_draft_get_definition(draft) : NULL;
}

static void
show(const Live *live, const SeqDefinition *definition, const SeqPosition *position, const char *problem)
{
  app_value_show(live->value, definition, position);
  gtk_label_set_text(GTK_LABEL(live->problem), problem != NULL ? problem : "");
  gtk_widget_set_visible(live->problem, problem != NULL);
}

static gpointer
peek_work(gpointer definition, GCancellable *cancellable, GError **error)
{
  SeqPosition position;

  return seq_definition_peek(definition, &position, cancellable, error)
             ? g_memdup2(&position, sizeof position)
             : NULL;
}

static void
peek_done(gpointer box, gpointer position, const GError *error, gpointer definition)
{
  show(g_object_get_data(box, LIVE_KEY), definition, position, error != NULL ? error->message : NULL);
}

static const AppTask peek = { peek_work, peek_done, g_free, (GDestroyNotify)seq_definition_free };

/* The filter is in the form, before the eyes of the user who asks for this. */
static void
connected(SeqConnection *connection, gpointer box)
{
  const SeqDefinition *definition = get_definition(g_object_get_data(box, LIVE_KEY));

  if (definition == NULL)
    return;
  seq_definition_trust_filter_for_now(definition);
  app_task_run(box, &peek, seq_definition_copy(definition));
}

static void
connect_cb(GtkWidget *box)
{
  const Live *live = g_object_get_data(G_OBJECT(box), LIVE_KEY);
  g_autoptr(GError) error = NULL;
  g_autoptr(SeqConnection) connection = seq_connection_new_for_definition(get_definition(live), &error);

  if (connection != NULL)
    app_connection_ensure(box, connection, connected, box);
  else
    show(live, NULL, NULL, error->message);
}

static void
reset_cb(AppForm *form)
{
  g_autoptr(GPtrArray) sequences = g_ptr_array_new_with_free_func(g_object_unref);

  g_ptr_array_add(sequences, g_object_ref(app_form_get_original(form)));
  app_open_reset_dialog(form, sequences);
}

static void
drafted_cb(GtkWidget *box, AppForm *form)
{
  const Live *live = g_object_get_data(G_OBJECT(box), LIVE_KEY);
  const SeqDefinition *definition = get_definition(live);
  const SeqPosition *position = seq_draft_get_position(app_form_get_draft(form));
  SeqSequence *original = app_form_get_original(form);
  gboolean keeps_store = original != NULL && definition != NULL && definition->store_key != NULL &&
                         g_strcmp0(definition->store_key, seq_sequence_get_store_key(original)) == 0;
  SeqPosition first = { .next = definition != NULL ? definition->start : 0, .known = TRUE };

  /* Its row is yet to be made. */
  if (original == NULL && definition != NULL && g_str_equal(definition->kind, SEQ_KIND_REPOSITORY))
    position = &first;
  app_task_cancel(box, &peek);
  show(live, definition, position, NULL);
  gtk_widget_set_visible(live->connect, position == NULL);
  gtk_widget_set_sensitive(live->connect, definition != NULL);
  gtk_widget_set_visible(live->reset, keeps_store);
  if (keeps_store && app_may_connect(app_form_get_window(form), original))
    app_task_run(box, &peek, seq_definition_copy(definition));
}

static GtkWidget *
add_button(GtkWidget *box, const char *label, GCallback clicked, gpointer data)
{
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "use-underline", TRUE, "valign",
                                   GTK_ALIGN_CENTER, "visible", FALSE, NULL);

  g_signal_connect_swapped(button, "clicked", clicked, data);
  gtk_box_append(GTK_BOX(box), button);
  return button;
}

void
app_form_add_live_value(AppForm *form)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *lines =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);
  Live *live = g_new0(Live, 1);

  live->form = form;
  live->value = app_value_new();
  live->problem = app_label_new(NULL, "error");
  gtk_box_append(GTK_BOX(lines), live->value);
  gtk_box_append(GTK_BOX(lines), live->problem);
  gtk_box_append(GTK_BOX(box), lines);
  live->connect = add_button(box, _("C_onnect"), G_CALLBACK(connect_cb), box);
  live->reset = add_button(box, _("R_eset…"), G_CALLBACK(reset_cb), form);
  gtk_widget_add_css_class(box, "card");
  gtk_widget_add_css_class(box, "preview");
  g_object_set_data_full(G_OBJECT(box), LIVE_KEY, live, g_free);
  g_signal_connect_object(form, "drafted", G_CALLBACK(drafted_cb), box, G_CONNECT_SWAPPED);
  adw_preferences_group_add(app_form_add_group(form, _("Current Value")), box);
}
