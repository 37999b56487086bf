/* The kinds and settings of steps, as front ends offer them. */
#include <glib/gi18n-lib.h>

#include "seqfile/format/kettle/seq-kettle-connection-private.h"
#include "seqfile/format/kettle/seq-kettle-step-private.h"

static const struct {
  const char *name;
  const char *label;
  const char *keys;
} kinds[] = {
  { SEQ_KIND_COUNTER, N_("Counter"), "start step max counter" },
  { SEQ_KIND_NATIVE, N_("Database sequence"), "connection schema object" },
  { SEQ_KIND_GROUP, N_("Count within groups"), "start step keys" },
  { SEQ_KIND_SERVER, N_("Slave server"), "server object cached" },
};

static const struct {
  const char *key;
  const char *label;
} labels[] = {
  { SEQ_FIELD_ID, N_("Step name") },
  { SEQ_FIELD_NAME, N_("Name of value") },
  { SEQ_FIELD_KIND, N_("Source") },
  { SEQ_FIELD_START, N_("Start") },
  { SEQ_FIELD_STEP, N_("Increment") },
  { SEQ_FIELD_MAX, N_("Maximum") },
  { SEQ_FIELD_COUNTER, N_("Counter name") },
  { SEQ_FIELD_CONNECTION, N_("Connection") },
  { SEQ_FIELD_SCHEMA, N_("Schema") },
  { SEQ_FIELD_OBJECT, N_("Sequence name") },
  { SEQ_FIELD_KEYS, N_("Restart when these fields change") },
  { SEQ_FIELD_SERVER, N_("Slave server") },
  { SEQ_FIELD_CACHED, N_("Ids in a block") },
};

/**
 * seq_kettle_dup_kinds:
 * @document: a transformation or pipeline
 * @original: (nullable): one of its sequences, or %NULL for a new one
 *
 * Returns: (transfer full): the kinds that the step can be given
 */
GStrv
seq_kettle_dup_kinds(SeqDocument *document, SeqSequence *original)
{
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  const SeqStepType *own = NULL;

  g_return_val_if_fail(seq_kettle_is_format(seq_document_get_format(document)), NULL);

  if (original != NULL)
    own = seq_step_type_find(seq_fields_get(original->fields, SEQ_FIELD_STEP_TYPE));
  for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
    const SeqStepType *type = seq_step_type_for_kind(SEQ_KETTLE_DOCUMENT(document)->tool, kinds[i].name);

    if (own == NULL ? type != NULL : type == own || g_strcmp0(own->kind, kinds[i].name) == 0)
      g_strv_builder_add(names, kinds[i].name);
  }
  return g_strv_builder_end(names);
}

/**
 * seq_kettle_dup_form_keys:
 * @fields: those of a step, with its kind
 *
 * Returns: (transfer full): the keys that can be set on such a step, in the order of a form
 */
GStrv
seq_kettle_dup_form_keys(const SeqFields *fields)
{
  /* The fields that a Group By groups on decide its aggregates too, so they are not ours to change. */
  gboolean is_fixed = g_strcmp0(seq_fields_get(fields, SEQ_FIELD_STEP_TYPE), SEQ_STEP_GROUP_BY) == 0;
  g_autoptr(GString) keys = g_string_new(SEQ_FIELD_ID " " SEQ_FIELD_NAME);

  for (guint i = 0; !is_fixed && i < G_N_ELEMENTS(kinds); i++) {
    if (g_strcmp0(seq_fields_get(fields, SEQ_FIELD_KIND), kinds[i].name) == 0)
      g_string_append_printf(keys, " %s", kinds[i].keys);
  }
  return g_strsplit(keys->str, " ", -1);
}

/**
 * seq_kettle_get_kind_label:
 * @kind: the kind of a step
 *
 * Returns: what people call it
 */
const char *
seq_kettle_get_kind_label(const char *kind)
{
  for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
    if (g_str_equal(kinds[i].name, kind))
      return _(kinds[i].label);
  }
  return kind;
}

/**
 * seq_kettle_get_field_label:
 * @key: that of one of a step's fields
 *
 * Returns: what people call it
 */
const char *
seq_kettle_get_field_label(const char *key)
{
  for (guint i = 0; i < G_N_ELEMENTS(labels); i++) {
    if (g_str_equal(labels[i].key, key))
      return _(labels[i].label);
  }
  return key;
}
