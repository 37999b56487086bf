/* The form for sequences in Clover graphs and .cfg files. */
#include "app/edit/app-edit.h"

#define SUGGESTED_KEY "app-suggested-url"
#define SWITCH_KEY "app-keep-switch"

static gboolean
handles(const char *format, SeqSequence *sequence)
{
  return g_str_has_prefix(format, "clover-");
}

/* The name that no sequence of the project has, so that the suggested state file is not another's. */
static char *
suggest_name(AppForm *form)
{
  SeqIndex *index = app_window_get_index(app_form_get_window(form));
  SeqDocument *document = app_form_get_document(form);
  GPtrArray *lists[] = { index != NULL ? seq_index_get_sequences(index) : NULL,
                         document != NULL ? seq_document_get_sequences(document) : NULL };
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint list = 0; list < G_N_ELEMENTS(lists); list++) {
    for (guint i = 0; lists[list] != NULL && i < lists[list]->len; i++)
      g_hash_table_add(taken, (gpointer)seq_sequence_get_title(lists[list]->pdata[i]));
  }
  for (guint number = 1;; number++) {
    g_autofree char *name = g_strdup_printf("sequence%u", number);

    if (!g_hash_table_contains(taken, name))
      return g_steal_pointer(&name);
  }
}

static void
suggest_state_file(AppForm *form)
{
  g_autofree char *name = g_strstrip(g_strdup(app_form_get(form, SEQ_FIELD_NAME)));
  char *url = seq_document_suggest_state_url(app_form_get_document(form), name);

  g_object_set_data_full(G_OBJECT(form), SUGGESTED_KEY, url, g_free);
  app_form_set(form, SEQ_FIELD_FILE, url);
}

/* The state file follows the name until the user types another. */
static void
follow_cb(AppForm *form)
{
  const char *url = app_form_get(form, SEQ_FIELD_FILE);

  if (g_strcmp0(url, g_object_get_data(G_OBJECT(form), SUGGESTED_KEY)) != 0)
    g_object_set_data(G_OBJECT(form), SUGGESTED_KEY, NULL);
  else if (app_form_get_document(form) != NULL)
    suggest_state_file(form);
  else
    return;
  gtk_switch_set_active(g_object_get_data(G_OBJECT(form), SWITCH_KEY),
                        *app_form_get(form, SEQ_FIELD_FILE) != '\0');
}

static void
keep_toggled_cb(AppForm *form, GParamSpec *property, GtkSwitch *keep)
{
  SeqSequence *original = app_form_get_original(form);

  if (gtk_switch_get_active(keep) == (*app_form_get(form, SEQ_FIELD_FILE) != '\0'))
    return;
  if (!gtk_switch_get_active(keep))
    app_form_set(form, SEQ_FIELD_FILE, "");
  else if (original != NULL && seq_fields_is_filled(seq_sequence_get_fields(original), SEQ_FIELD_FILE))
    app_form_set(form, SEQ_FIELD_FILE, seq_fields_get(seq_sequence_get_fields(original), SEQ_FIELD_FILE));
  else if (app_form_get_document(form) != NULL)
    suggest_state_file(form);
}

static void
chosen_cb(gpointer form, const char *path)
{
  g_autofree char *url = seq_document_make_url(app_form_get_document(form), path);

  app_form_set(form, SEQ_FIELD_FILE, url);
}

static void
choose_cb(AppForm *form)
{
  g_autofree char *folder = NULL;

  if (app_form_get_document(form) == NULL)
    return;
  folder = seq_document_dup_sequence_folder(app_form_get_document(form));
  /* A chooser for new files would speak of replacing the state file, which choosing it never does. */
  app_choose(form, &(AppChoice){ APP_CHOOSE_FILE, _("Choose a State File"), _("_Choose"), folder },
             chosen_cb);
}

static void
add_state_file(AppForm *form)
{
  AdwEntryRow *row = app_form_add_entry(form, SEQ_FIELD_FILE, _("State File"), "");
  gboolean is_new = app_form_get_original(form) == NULL;
  GtkWidget *keep = g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, "active", is_new,
                                 "tooltip-text", _("Keep the position between runs"), NULL);

  g_signal_connect_swapped(app_entry_row_add_button(row, "document-open-symbolic", _("Choose a State File")),
                           "clicked", G_CALLBACK(choose_cb), form);
  app_set_accessible_name(keep, _("Persistent"));
  adw_entry_row_add_suffix(row, keep);
  g_object_set_data(G_OBJECT(form), SWITCH_KEY, keep);
  g_object_set_data_full(G_OBJECT(form), SUGGESTED_KEY, is_new ? g_strdup("") : NULL, g_free);
  g_signal_connect_swapped(keep, "notify::active", G_CALLBACK(keep_toggled_cb), form);
  g_signal_connect(form, "changed", G_CALLBACK(follow_cb), form);
  g_signal_connect(form, "drafted", G_CALLBACK(follow_cb), form);
}

static void
build(AppForm *form)
{
  g_autofree char *name = app_form_get_original(form) == NULL ? suggest_name(form) : NULL;

  app_form_add_entry(form, SEQ_FIELD_NAME, _("Name"), name);
  app_form_add_entry(form, SEQ_FIELD_START, _("Start"), "1");
  app_form_add_entry(form, SEQ_FIELD_STEP, _("Step"), "1");
  gtk_widget_set_tooltip_text(GTK_WIDGET(app_form_add_entry(form, SEQ_FIELD_CACHED, _("Cached"), "1")),
                              _("How many values a run takes from the state file at a time. More is faster, "
                                "but a run that is killed skips the unused ones."));
  add_state_file(form);
  app_form_add_preview(form);
}

const AppFormType app_clover_forms[] = {
  { handles, build, N_("Clover sequence"), ".cfg", .linkable = TRUE },
  { NULL },
};
