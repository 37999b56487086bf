#include "seqfile/format/kettle/seq-kettle-step-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/format/kettle/seq-kettle-counter-private.h"

/* Each is in the order that Pentaho writes. */
static const SeqStepSetting add_sequence[] = {
  { SEQ_FIELD_NAME, "valuename", "valuename" },
  { NULL, "use_database", SEQ_KIND_NATIVE },
  { SEQ_FIELD_CONNECTION, "connection", "" },
  { SEQ_FIELD_SCHEMA, "schema", "" },
  { SEQ_FIELD_OBJECT, "seqname", "SEQ_" },
  { NULL, "use_counter", SEQ_KIND_COUNTER },
  { SEQ_FIELD_COUNTER, "counter_name", "" },
  { SEQ_FIELD_START, "start_at", "1" },
  { SEQ_FIELD_STEP, "increment_by", "1" },
  { SEQ_FIELD_MAX, "max_value", "999999999" },
  { NULL },
};

static const SeqStepSetting fields_change[] = {
  { SEQ_FIELD_START, "start", "1" },
  { SEQ_FIELD_STEP, "increment", "1" },
  { SEQ_FIELD_NAME, "resultfieldName", "" },
  { NULL },
};

static const SeqStepSetting group_by[] = {
  { NULL, "add_linenr", SEQ_KIND_GROUP },
  { SEQ_FIELD_NAME, "linenr_fieldname", "" },
  { NULL },
};

static const SeqStepSetting slave_sequence[] = {
  { SEQ_FIELD_NAME, "valuename", "id" },
  { SEQ_FIELD_SERVER, "slave", "" },
  { SEQ_FIELD_OBJECT, "seqname", "" },
  { SEQ_FIELD_CACHED, "increment", "10000" },
  { NULL },
};

static const SeqStepSetting server_sequence[] = {
  { SEQ_FIELD_NAME, "valuename", "id" },
  { SEQ_FIELD_SERVER, "server", "" },
  { SEQ_FIELD_OBJECT, "seqname", "" },
  { SEQ_FIELD_CACHED, "increment", "10000" },
  { NULL },
};

static const SeqStepType types[] = {
  { SEQ_STEP_ADD_SEQUENCE, NULL, "Add sequence", NULL, add_sequence },
  { SEQ_STEP_FIELDS_CHANGE, SEQ_KIND_GROUP, "Add value fields changing sequence", "fields", fields_change },
  { SEQ_STEP_GROUP_BY, SEQ_KIND_GROUP, "Group by", "group", group_by },
  { SEQ_STEP_SLAVE_SEQUENCE, SEQ_KIND_SERVER, "Get ID from slave server", NULL, slave_sequence },
  { SEQ_STEP_SERVER_SEQUENCE, SEQ_KIND_SERVER, "Get ID from hop server", NULL, server_sequence },
};

const SeqStepType *
seq_step_type_find(const char *type)
{
  for (guint i = 0; i < G_N_ELEMENTS(types); i++) {
    if (g_strcmp0(types[i].type, type) == 0)
      return &types[i];
  }
  return NULL;
}

const SeqStepType *
seq_step_type_for_kind(const SeqKettleTool *tool, const char *kind)
{
  if (g_str_equal(kind, SEQ_KIND_COUNTER) || g_str_equal(kind, SEQ_KIND_NATIVE))
    return seq_step_type_find(SEQ_STEP_ADD_SEQUENCE);
  if (g_str_equal(kind, SEQ_KIND_GROUP))
    return seq_step_type_find(SEQ_STEP_FIELDS_CHANGE);
  /* Hop has dropped its own version of this step. */
  if (g_str_equal(kind, SEQ_KIND_SERVER) && !tool->is_hop)
    return seq_step_type_find(SEQ_STEP_SLAVE_SEQUENCE);
  return NULL;
}

/* NULL unless exactly one flag is on. */
static const char *
read_kind(SeqKettleDocument *self, const SeqKettleStep *step, const SeqStepType *type)
{
  const char *kind = type->kind;
  guint flags_on = 0;

  for (const SeqStepSetting *setting = type->settings; setting->element != NULL; setting++) {
    if (setting->key == NULL && seq_kettle_is_true(self, step->element, setting->element)) {
      kind = setting->initial;
      flags_on++;
    }
  }
  return flags_on > 1 ? NULL : kind;
}

static char *
read_keys(SeqKettleDocument *self, const SeqElement *list)
{
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_auto(GStrv) names = NULL;

  for (const SeqElement *field = seq_element_child(list, "field"); field != NULL;
       field = seq_element_next(field, "field")) {
    g_autofree char *name = seq_kettle_dup_text(self->xml, field, "name");

    if (name[0] != '\0')
      g_strv_builder_add(builder, name);
  }
  names = g_strv_builder_end(builder);
  return seq_kettle_join_keys((const char *const *)names);
}

static void
take_field(SeqFields *fields, const char *key, char *text)
{
  if (text[0] != '\0')
    seq_fields_set(fields, key, text);
  g_free(text);
}

SeqFields *
seq_kettle_read_fields(SeqKettleDocument *self, const SeqKettleStep *step)
{
  const SeqStepType *type = seq_step_type_find(step->type);
  SeqFields *fields = seq_fields_new();

  seq_fields_set(fields, SEQ_FIELD_ID, step->name);
  seq_fields_set(fields, SEQ_FIELD_STEP_TYPE, step->type);
  seq_fields_set(fields, SEQ_FIELD_KIND, read_kind(self, step, type));
  for (const SeqStepSetting *setting = type->settings; setting->element != NULL; setting++) {
    if (setting->key != NULL)
      take_field(fields, setting->key, seq_kettle_dup_text(self->xml, step->element, setting->element));
  }
  if (type->keys != NULL)
    take_field(fields, SEQ_FIELD_KEYS, read_keys(self, seq_element_child(step->element, type->keys)));
  return fields;
}

static gboolean
numbers_rows(SeqKettleDocument *self, const SeqKettleStep *step)
{
  if (g_str_equal(step->type, SEQ_STEP_GROUP_BY))
    return seq_kettle_is_true(self, step->element, "add_linenr");
  return seq_step_type_find(step->type) != NULL;
}

static void
read_sequence(SeqKettleDocument *self, SeqKettleStep *step)
{
  SeqSequence *sequence = seq_document_add_sequence(&self->parent_instance, step->element->start);
  SeqKettleStep *namesake = seq_kettle_find_step(self, step->name);
  g_autoptr(SeqFields) fields = seq_kettle_read_fields(self, step);

  step->sequence = sequence;
  g_ptr_array_add(self->numbering_steps, step);
  seq_fields_update(sequence->fields, fields);
  seq_kettle_resolve(self, step, sequence);
  if (namesake == step)
    return;
  sequence->id_repeats = TRUE;
  if (namesake->sequence != NULL)
    namesake->sequence->id_repeats = TRUE;
  seq_sequence_add_problem(
      sequence, SEQ_PROBLEM_DUPLICATE_ID, SEQ_FIELD_ID, FALSE,
      _("an earlier step is also called “%s”, and hops cannot tell them apart; rename one"), namesake->name);
}

void
seq_kettle_read_sequences(SeqKettleDocument *self)
{
  for (guint i = 0; i < self->steps->len; i++) {
    if (numbers_rows(self, g_ptr_array_index(self->steps, i)))
      read_sequence(self, g_ptr_array_index(self->steps, i));
  }
  self->counters = seq_kettle_group_by_counter(self->parent_instance.sequences);
}
