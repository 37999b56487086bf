/* The dialog of a step. It has a row for every setting, and shows those of the chosen source. */
#include "app/kettle/app-kettle.h"

#define SUGGESTED_KEY "app-step-suggested"

static const char *const setting_keys[] = {
  SEQ_FIELD_START,
  SEQ_FIELD_STEP,
  SEQ_FIELD_MAX,
  SEQ_FIELD_COUNTER,
  SEQ_FIELD_KEYS,
  SEQ_FIELD_CONNECTION,
  SEQ_FIELD_SCHEMA,
  SEQ_FIELD_SERVER,
  SEQ_FIELD_OBJECT,
  SEQ_FIELD_CACHED,
  NULL,
};

static void
show_settings_cb(AppForm *form)
{
  SeqSequence *original = app_form_get_original(form);
  g_autoptr(SeqFields) fields =
      original != NULL ? seq_fields_copy(seq_sequence_get_fields(original)) : seq_fields_new();
  g_auto(GStrv) shown = NULL;

  seq_fields_set(fields, SEQ_FIELD_KIND, app_form_get(form, SEQ_FIELD_KIND));
  shown = seq_kettle_dup_form_keys(fields);
  for (const char *const *key = setting_keys; *key != NULL; key++)
    app_form_show_field(form, *key, g_strv_contains((const char *const *)shown, *key));
}

/* A new step's name, and what else is still as suggested, follows the source. */
static void
suggest_cb(AppForm *form)
{
  const SeqFields *former = g_object_get_data(G_OBJECT(form), SUGGESTED_KEY);
  g_autoptr(SeqFields) before = seq_fields_copy(former);
  SeqFields *suggested;

  if (g_str_equal(seq_fields_get(former, SEQ_FIELD_KIND), app_form_get(form, SEQ_FIELD_KIND)))
    return;
  suggested = seq_kettle_suggest_fields(app_form_get_document(form), app_form_get(form, SEQ_FIELD_KIND));
  g_object_set_data_full(G_OBJECT(form), SUGGESTED_KEY, suggested, (GDestroyNotify)seq_fields_free);
  if (g_str_equal(app_form_get(form, SEQ_FIELD_ID), seq_fields_get(before, SEQ_FIELD_ID)))
    app_form_set(form, SEQ_FIELD_ID, seq_fields_get(suggested, SEQ_FIELD_ID));
  if (seq_fields_is_filled(suggested, SEQ_FIELD_CACHED) && app_form_get(form, SEQ_FIELD_CACHED)[0] == '\0')
    app_form_set(form, SEQ_FIELD_CACHED, seq_fields_get(suggested, SEQ_FIELD_CACHED));
}

static AdwEntryRow *
add_entry(AppForm *form, const char *key, const SeqFields *suggested)
{
  return app_form_add_entry(form, key, seq_kettle_get_field_label(key),
                            seq_fields_is_filled(suggested, key) ? seq_fields_get(suggested, key) : "");
}

static void
add_kind(AppForm *form)
{
  g_auto(GStrv) kinds = seq_kettle_dup_kinds(app_form_get_document(form), app_form_get_original(form));
  g_autofree const char **labels = g_new0(const char *, g_strv_length(kinds) + 1);

  for (guint i = 0; kinds[i] != NULL; i++)
    labels[i] = seq_kettle_get_kind_label(kinds[i]);
  app_form_add_choice(form, SEQ_FIELD_KIND, seq_kettle_get_field_label(SEQ_FIELD_KIND),
                      (const char *const *)kinds, labels);
  /* A file may have both sources on, or neither; saving then settles on the one shown. */
  if (app_form_get(form, SEQ_FIELD_KIND)[0] == '\0')
    app_form_set(form, SEQ_FIELD_KIND, kinds[0]);
}

void
app_step_form_build(AppForm *form)
{
  g_autoptr(SeqFields) suggested = seq_kettle_suggest_fields(app_form_get_document(form), SEQ_KIND_COUNTER);

  app_form_add_group(form, NULL);
  add_entry(form, SEQ_FIELD_ID, suggested);
  add_entry(form, SEQ_FIELD_NAME, suggested);
  add_kind(form);
  for (const char *const *key = setting_keys; *key != NULL; key++) {
    AdwEntryRow *row = add_entry(form, *key, suggested);

    if (g_str_equal(*key, SEQ_FIELD_CONNECTION))
      app_step_connection_add_buttons(form, row);
    else if (g_str_equal(*key, SEQ_FIELD_SCHEMA))
      app_step_add_picker(form, row, APP_NAME_SCHEMA);
    else if (g_str_equal(*key, SEQ_FIELD_OBJECT))
      app_step_add_picker(form, row, APP_NAME_SEQUENCE);
  }
  app_form_add_live_value(form);
  g_signal_connect_swapped(form, "changed", G_CALLBACK(show_settings_cb), form);
  if (app_form_get_original(form) != NULL)
    return;
  g_object_set_data_full(G_OBJECT(form), SUGGESTED_KEY, g_steal_pointer(&suggested),
                         (GDestroyNotify)seq_fields_free);
  g_signal_connect_swapped(form, "changed", G_CALLBACK(suggest_cb), form);
}
