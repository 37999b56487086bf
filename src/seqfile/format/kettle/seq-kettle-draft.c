/* What a form's fields, or a command's, would make of a step. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-number.h"
#include "seqfile/format/kettle/seq-kettle-connection-private.h"
#include "seqfile/format/kettle/seq-kettle-counter-private.h"
#include "seqfile/format/kettle/seq-kettle-step-private.h"

/* From this start on, the tools' default maximum is too near to be meant. */
#define HIGH_START 100000000

typedef struct {
  SeqKettleDocument *document;
  const SeqKettleStep *step; /* NULL for a new one */
  const SeqStepType *type;
  const SeqFields *before;
  SeqSequence *sequence;
} Draft;

static const char *
get_or_empty(const SeqFields *fields, const char *key)
{
  return seq_fields_is_filled(fields, key) ? seq_fields_get(fields, key) : "";
}

static gboolean
is_changed(const Draft *self, const char *key)
{
  return !g_str_equal(get_or_empty(self->before, key), get_or_empty(self->sequence->fields, key));
}

static char *
tidy(const char *key, const char *text)
{
  g_auto(GStrv) names = NULL;

  if (!g_str_equal(key, SEQ_FIELD_KEYS))
    return g_strstrip(g_strdup(text));
  names = seq_kettle_split_keys(text);
  return seq_kettle_join_keys((const char *const *)names);
}

/* What was left alone stays as it is in the file, blanks included. */
static void
take_fields(const Draft *self, const SeqFields *typed)
{
  for (guint i = 0; i < seq_fields_get_count(typed); i++) {
    const char *key = seq_fields_get_key(typed, i);
    const char *text = seq_fields_get(typed, key);
    gboolean kept = g_str_equal(text, get_or_empty(self->before, key));
    g_autofree char *value = kept ? g_strdup(text) : tidy(key, text);

    if (!kept && (!seq_xml_can_hold(value) || strpbrk(value, "\r\n") != NULL))
      seq_sequence_add_invalid(self->sequence, key,
                               _("“%s” must be one line of text, without control characters"),
                               seq_kettle_get_field_label(key));
    else if (value[0] != '\0')
      seq_fields_set(self->sequence->fields, key, value);
  }
}

static char *
make_step_name(SeqKettleDocument *document, const char *title)
{
  char *name = g_strdup(title);

  for (guint number = 2; seq_kettle_find_step(document, name) != NULL; number++) {
    g_free(name);
    name = g_strdup_printf("%s %u", title, number);
  }
  return name;
}

static void
fill_max(SeqFields *fields)
{
  gint64 start;

  if (!seq_fields_is_filled(fields, SEQ_FIELD_MAX) &&
      seq_number_parse(get_or_empty(fields, SEQ_FIELD_START), &start, NULL) && start >= HIGH_START) {
    gboolean descends = get_or_empty(fields, SEQ_FIELD_STEP)[0] == '-';
    g_autofree char *max = seq_number_format(descends ? G_MININT64 : G_MAXINT64);

    seq_fields_set(fields, SEQ_FIELD_MAX, max);
  }
}

static void
fill_defaults(SeqKettleDocument *document, const SeqStepType *type, SeqFields *fields)
{
  g_auto(GStrv) keys = seq_kettle_dup_form_keys(fields);

  if (g_strv_contains((const char *const *)keys, SEQ_FIELD_MAX))
    fill_max(fields);
  for (const SeqStepSetting *setting = type->settings; setting->element != NULL; setting++) {
    /* The default name of a database sequence is only a prefix. */
    if (setting->key != NULL && setting->initial[0] != '\0' && !seq_fields_is_filled(fields, setting->key) &&
        g_strv_contains((const char *const *)keys, setting->key) &&
        !g_str_equal(setting->key, SEQ_FIELD_OBJECT))
      seq_fields_set(fields, setting->key, setting->initial);
  }
  if (!seq_fields_is_filled(fields, SEQ_FIELD_ID)) {
    g_autofree char *name = make_step_name(document, type->title);

    seq_fields_set(fields, SEQ_FIELD_ID, name);
  }
}

/* A new step must not take numbers from another just because their fields have one name. */
static void
separate_counter(const Draft *self)
{
  SeqFields *fields = self->sequence->fields;
  g_autofree char *name = g_strdup(seq_fields_get(fields, SEQ_FIELD_ID));

  if (!g_str_equal(get_or_empty(fields, SEQ_FIELD_KIND), SEQ_KIND_COUNTER) ||
      seq_fields_is_filled(fields, SEQ_FIELD_COUNTER) ||
      !g_hash_table_contains(self->document->counters, get_or_empty(fields, SEQ_FIELD_NAME)))
    return;
  for (guint number = 2; g_hash_table_contains(self->document->counters, name); number++) {
    g_free(name);
    name = g_strdup_printf("%s %u", seq_fields_get(fields, SEQ_FIELD_ID), number);
  }
  seq_fields_set(fields, SEQ_FIELD_COUNTER, name);
}

static const char *
guess_kind(const SeqFields *fields)
{
  if (seq_fields_is_filled(fields, SEQ_FIELD_SERVER))
    return SEQ_KIND_SERVER;
  if (seq_fields_is_filled(fields, SEQ_FIELD_CONNECTION))
    return SEQ_KIND_NATIVE;
  return seq_fields_is_filled(fields, SEQ_FIELD_KEYS) ? SEQ_KIND_GROUP : SEQ_KIND_COUNTER;
}

static void
choose_type(Draft *self)
{
  SeqFields *fields = self->sequence->fields;
  const SeqStepType *wanted;
  const char *kind;

  if (self->step == NULL && !seq_fields_is_filled(fields, SEQ_FIELD_KIND))
    seq_fields_set(fields, SEQ_FIELD_KIND, guess_kind(fields));
  kind = get_or_empty(fields, SEQ_FIELD_KIND);
  wanted = seq_step_type_for_kind(self->document->tool, kind);
  self->type = self->step != NULL ? seq_step_type_find(self->step->type) : wanted;
  if (self->type == NULL) {
    seq_sequence_add_invalid(
        self->sequence, SEQ_FIELD_KIND,
        _("%s has no step for a sequence of the kind “%s”; choose counter, native or group"),
        self->document->tool->name, kind);
    self->type = seq_step_type_find(SEQ_STEP_ADD_SEQUENCE);
  } else if (self->step != NULL && is_changed(self, SEQ_FIELD_KIND) && wanted != self->type) {
    seq_sequence_add_invalid(self->sequence, SEQ_FIELD_KIND,
                             _("“%s” cannot become a step of the kind “%s”; remove it and add a new one"),
                             self->step->name, kind);
    seq_fields_set(fields, SEQ_FIELD_KIND, seq_fields_get(self->before, SEQ_FIELD_KIND));
  }
  seq_fields_set(fields, SEQ_FIELD_STEP_TYPE, self->type->type);
}

/* The tools keep the settings of the source that is not chosen. */
static void
keep_idle_settings(const Draft *self)
{
  g_auto(GStrv) keys = seq_kettle_dup_form_keys(self->sequence->fields);

  for (guint i = 0; i < seq_fields_get_count(self->before); i++) {
    const char *key = seq_fields_get_key(self->before, i);

    if (!g_strv_contains((const char *const *)keys, key) &&
        !seq_fields_is_filled(self->sequence->fields, key))
      seq_fields_set(self->sequence->fields, key, seq_fields_get(self->before, key));
  }
}

static void
check_changes(const Draft *self)
{
  const SeqFields *fields = self->sequence->fields;
  g_auto(GStrv) keys = seq_kettle_dup_form_keys(fields);
  const SeqKettleStep *namesake = seq_kettle_find_step(self->document, get_or_empty(fields, SEQ_FIELD_ID));

  if (is_changed(self, SEQ_FIELD_ID) && namesake != NULL && namesake != self->step)
    seq_sequence_add_invalid(self->sequence, SEQ_FIELD_ID,
                             _("another step is called “%s”; choose a different name"), namesake->name);
  for (guint i = 0; i < seq_fields_get_count(fields); i++) {
    const char *key = seq_fields_get_key(fields, i);

    if (is_changed(self, key) && !g_strv_contains((const char *const *)keys, key) &&
        !g_str_equal(key, SEQ_FIELD_KIND) && !g_str_equal(key, SEQ_FIELD_STEP_TYPE))
      seq_sequence_add_invalid(self->sequence, key, _("this kind of step has no “%s” that can be set"), key);
  }
}

/* A fault that a file may live with is not one to write into it. */
static void
refuse_new_faults(const Draft *self)
{
  for (guint i = 0; i < self->sequence->problems->len; i++) {
    SeqProblem *problem = &g_array_index(self->sequence->problems, SeqProblem, i);

    if (problem->kind == SEQ_PROBLEM_INVALID_DEFINITION &&
        (self->step == NULL || self->step->sequence == NULL || is_changed(self, problem->field)))
      problem->blocks = TRUE;
  }
}

static void
take_hint(SeqFields *hints, const char *key, char *text)
{
  const char *earlier = seq_fields_get(hints, key);
  g_autofree char *both = earlier != NULL && text != NULL ? g_strconcat(earlier, "\n", text, NULL) : NULL;

  if (text != NULL)
    seq_fields_set(hints, key, both != NULL ? both : text);
  g_free(text);
}

static void
add_hints(const Draft *self, SeqFields *hints)
{
  SeqSequence *sequence = self->sequence;
  GPtrArray *users = seq_kettle_lookup_counter(self->document->counters, sequence);

  for (guint i = 0; i < seq_fields_get_count(sequence->fields); i++) {
    const char *field = seq_fields_get_key(sequence->fields, i);

    take_hint(hints, field, seq_kettle_describe_origin(sequence, field));
  }
  take_hint(hints, SEQ_FIELD_MAX, seq_kettle_describe_range(sequence));
  take_hint(hints, SEQ_FIELD_KEYS, seq_kettle_describe_restart(sequence));
  take_hint(hints, SEQ_FIELD_SERVER, seq_kettle_describe_server(sequence));
  take_hint(hints, SEQ_FIELD_COUNTER,
            seq_kettle_describe_sharing(sequence, users, self->step != NULL ? self->step->sequence : NULL));
}

/* A "new" sequence that names a Group By step without a line number gives it one. */
static const SeqKettleStep *
find_target(SeqKettleDocument *document, SeqSequence *original, const SeqFields *fields)
{
  const SeqKettleStep *step;

  if (original != NULL)
    return seq_kettle_get_step(document, original);
  step = seq_kettle_find_step(document, get_or_empty(fields, SEQ_FIELD_ID));
  if (step == NULL || step->sequence != NULL || !g_str_equal(step->type, SEQ_STEP_GROUP_BY))
    return NULL;
  return g_str_equal(get_or_empty(fields, SEQ_FIELD_KIND), SEQ_KIND_GROUP) ? step : NULL;
}

SeqSequence *
seq_kettle_draft(SeqDocument *document, SeqSequence *original, const SeqFields *fields, SeqFields *hints)
{
  Draft self = { .document = SEQ_KETTLE_DOCUMENT(document), .sequence = seq_document_new_sequence(document) };
  g_autoptr(SeqFields) before = NULL;

  self.step = find_target(self.document, original, fields);
  self.before = before =
      self.step != NULL ? seq_kettle_read_fields(self.document, self.step) : seq_fields_new();
  if (original == NULL)
    seq_fields_update(self.sequence->fields, before);
  take_fields(&self, fields);
  choose_type(&self);
  keep_idle_settings(&self);
  if (self.step != NULL && !seq_fields_is_filled(self.sequence->fields, SEQ_FIELD_ID))
    seq_sequence_add_invalid(self.sequence, SEQ_FIELD_ID, _("a step needs a name"));
  fill_defaults(self.document, self.type, self.sequence->fields);
  if (self.step == NULL)
    separate_counter(&self);
  check_changes(&self);
  seq_kettle_resolve(self.document, self.step, self.sequence);
  refuse_new_faults(&self);
  if (hints != NULL)
    add_hints(&self, hints);
  return self.sequence;
}

/**
 * seq_kettle_suggest_fields:
 * @document: a transformation or pipeline
 * @kind: one of seq_kettle_dup_kinds()
 *
 * Returns: (transfer full): the fields of a new step of that kind, with a name that is free
 */
SeqFields *
seq_kettle_suggest_fields(SeqDocument *document, const char *kind)
{
  g_autoptr(SeqFields) fields = seq_fields_new();
  g_autoptr(SeqSequence) draft = NULL;

  g_return_val_if_fail(seq_kettle_is_format(seq_document_get_format(document)), NULL);

  seq_fields_set(fields, SEQ_FIELD_KIND, kind);
  draft = seq_kettle_draft(document, NULL, fields, NULL);
  seq_fields_set(draft->fields, SEQ_FIELD_COUNTER, NULL);
  return seq_fields_copy(draft->fields);
}
