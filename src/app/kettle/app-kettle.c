#include "app/kettle/app-kettle.h"

static gboolean
handles(const char *format, SeqSequence *sequence)
{
  return seq_kettle_is_format(format);
}

static GtkWidget *
create_section(AppWindow *window)
{
  return app_section_new(C_("of a transformation", "Step"));
}

/* The Definition section has these, but not where their variables come from. */
static void
drop_shown_above(SeqFields *facts, SeqSequence *sequence)
{
  static const char *const keys[] = { SEQ_FIELD_ID, SEQ_FIELD_NAME, SEQ_FIELD_START, SEQ_FIELD_STEP,
                                      SEQ_FIELD_MAX };

  for (guint i = 0; i < G_N_ELEMENTS(keys); i++) {
    const char *title = seq_kettle_get_field_label(keys[i]);

    if (g_strcmp0(seq_fields_get(facts, title), seq_fields_get(seq_sequence_get_fields(sequence), keys[i])) ==
        0)
      seq_fields_set(facts, title, NULL);
  }
}

static gboolean
update_section(GtkWidget *section, AppWindow *window, AppItem *item)
{
  SeqSequence *sequence = app_item_get_sequence(item);
  SeqIndex *index = app_window_get_index(window);
  SeqIndexedFile *file;
  g_autoptr(SeqFields) facts = NULL;

  if (sequence == NULL || index == NULL || !seq_kettle_is_format(seq_sequence_get_format(sequence)))
    return FALSE;
  file = seq_index_lookup_file(index, seq_sequence_get_path(sequence));
  if (file == NULL)
    return FALSE;
  facts = seq_kettle_describe(sequence, seq_indexed_file_get_sequences(file));
  drop_shown_above(facts, sequence);
  app_section_clear(section);
  for (guint i = 0; i < seq_fields_get_count(facts); i++) {
    const char *title = seq_fields_get_key(facts, i);

    app_section_add_value(section, title, seq_fields_get(facts, title));
  }
  return TRUE;
}

static const AppInspectorSection sections[] = {
  { 10, create_section, update_section },
  { 0 },
};

static const AppFormType forms[] = {
  { handles, app_step_form_build },
  { NULL },
};

const AppFeature app_kettle_feature = { .sections = sections, .forms = forms };
