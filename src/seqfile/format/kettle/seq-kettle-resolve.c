/* What a step's settings mean to its tool. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/format/kettle/seq-kettle-connection-private.h"
#include "seqfile/format/kettle/seq-kettle-scope-private.h"
#include "seqfile/format/kettle/seq-kettle-step-private.h"
#include "seqfile/store/database/seq-database-definition-private.h"

typedef struct {
  SeqKettleDocument *document;
  const SeqKettleStep *step;
  SeqSequence *sequence;
  const char *tool;
} Reading;

static const char *
get_written(const Reading *self, const char *key)
{
  const char *text = seq_fields_get(self->sequence->fields, key);

  return text != NULL ? text : "";
}

const char *
seq_kettle_get_origin(SeqSequence *sequence, const char *key)
{
  g_autofree char *origin_key = g_strconcat(SEQ_RESOLVED_ORIGIN, key, NULL);

  return seq_fields_get(sequence->resolved, origin_key);
}

static void
add_error(const Reading *self, const char *key, gboolean blocks, const GError *error)
{
  SeqProblemKind kind = SEQ_PROBLEM_INVALID_DEFINITION;

  if (error->code == SEQ_ERROR_UNRESOLVED)
    kind = SEQ_PROBLEM_UNRESOLVED_PARAMETER;
  else if (error->code == SEQ_ERROR_NOT_FOUND)
    kind = SEQ_PROBLEM_MISSING_CONNECTION;
  /* Translators: a setting, such as "Start", and what is wrong with it */
  seq_sequence_add_problem(self->sequence, kind, key, blocks, _("%s: %s"), seq_kettle_get_field_label(key),
                           error->message);
}

/* The field with its variables replaced; or NULL, and a problem. */
static char *
substitute(const Reading *self, const char *key, gboolean required, gboolean blocks)
{
  g_autoptr(SeqKettleValue) value = seq_kettle_substitute(self->document, get_written(self, key));
  g_autoptr(GError) error = NULL;

  if (!seq_kettle_value_check(self->document, value, required, &error)) {
    add_error(self, key, blocks, error);
    return NULL;
  }
  if (required && value->text[0] == '\0') {
    seq_sequence_add_problem(self->sequence, SEQ_PROBLEM_INVALID_DEFINITION, key, blocks,
                             _("“%s” is empty, which stops the step in %s; fill it in"),
                             seq_kettle_get_field_label(key), self->tool);
    return NULL;
  }
  if (value->origins != NULL) {
    g_autofree char *origin_key = g_strconcat(SEQ_RESOLVED_ORIGIN, key, NULL);

    seq_fields_set(self->sequence->resolved, origin_key, value->origins);
  }
  return g_steal_pointer(&value->text);
}

static const char *
resolve_text(const Reading *self, const char *key, gboolean required)
{
  g_autofree char *text = substitute(self, key, required, TRUE);

  if (text != NULL && text[0] != '\0')
    seq_fields_set(self->sequence->resolved, key, text);
  return seq_fields_get(self->sequence->resolved, key);
}

static void
set_number(const Reading *self, const char *key, gint64 number)
{
  g_autofree char *text = seq_number_format(number);

  seq_fields_set(self->sequence->resolved, key, text);
}

/* Java takes no blanks around a number. */
static gboolean
resolve_long(const Reading *self, const char *key, gint64 *out_number)
{
  g_autofree char *text = substitute(self, key, TRUE, TRUE);
  g_autoptr(GError) error = NULL;

  if (text == NULL)
    return FALSE;
  if (g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, out_number, NULL)) {
    set_number(self, key, *out_number);
    return TRUE;
  }
  if (seq_number_parse(text, NULL, &error))
    g_set_error(&error, SEQ_ERROR, SEQ_ERROR_INVALID, _("%s refuses the blanks around “%s”; remove them"),
                self->tool, text);
  add_error(self, key, TRUE, error);
  return FALSE;
}

static gint64
resolve_int(const Reading *self, const char *key)
{
  g_autofree char *text = substitute(self, key, FALSE, TRUE);
  gint64 number = 1;

  if (text == NULL)
    return number;
  if (text[0] != '\0' && !g_ascii_string_to_signed(text, 10, G_MININT32, G_MAXINT32, &number, NULL)) {
    number = 1;
    seq_sequence_add_problem(self->sequence, SEQ_PROBLEM_INVALID_DEFINITION, key, FALSE,
                             _("%s: %s silently takes 1 for “%s”; give a whole number that fits in 32 bits"),
                             seq_kettle_get_field_label(key), self->tool, text);
  }
  set_number(self, key, number);
  return number;
}

static void
check_increment(const Reading *self)
{
  if (self->sequence->definition->step == 0)
    seq_sequence_add_problem(self->sequence, SEQ_PROBLEM_INVALID_DEFINITION, SEQ_FIELD_STEP, FALSE,
                             _("an increment of 0 gives every row the same number; choose another"));
}

/* Pentaho tells counters apart by their names as written, Hop by their names as resolved. */
static void
resolve_counter_key(const Reading *self)
{
  const char *written = get_written(self, SEQ_FIELD_COUNTER);
  g_autofree char *name = substitute(self, SEQ_FIELD_COUNTER, FALSE, FALSE);
  const char *key = name != NULL && self->document->tool->is_hop ? name : written;

  if (g_strcmp0(name, "") == 0)
    key = get_written(self, SEQ_FIELD_NAME);
  else
    seq_fields_set(self->sequence->resolved, SEQ_FIELD_COUNTER, name != NULL ? name : written);
  if (self->step == NULL || !seq_kettle_step_is_idle(self->step))
    seq_fields_set(self->sequence->resolved, SEQ_RESOLVED_COUNTER_KEY, key);
}

static void
resolve_counter(const Reading *self)
{
  SeqDefinition *definition = self->sequence->definition;

  resolve_long(self, SEQ_FIELD_START, &definition->start);
  if (resolve_long(self, SEQ_FIELD_STEP, &definition->step))
    check_increment(self);
  definition->has_max = resolve_long(self, SEQ_FIELD_MAX, &definition->max);
  resolve_counter_key(self);
}

static char *
dup_sql_expression(SeqSequence *sequence, SeqLanguage language, GError **error)
{
  const SeqDefinition *definition = seq_sequence_get_definition(sequence, error);

  return definition != NULL ? seq_definition_dup_sql_expression(definition, error) : NULL;
}

static void
resolve_native(const Reading *self)
{
  const char *name = resolve_text(self, SEQ_FIELD_CONNECTION, TRUE);
  const char *schema = resolve_text(self, SEQ_FIELD_SCHEMA, FALSE);
  const char *object = resolve_text(self, SEQ_FIELD_OBJECT, TRUE);
  g_autoptr(GError) error = NULL;

  self->sequence->dup_expression = dup_sql_expression;
  if (name != NULL &&
      !seq_kettle_define_native(self->document, name, schema, object, self->sequence->definition, &error))
    add_error(self, SEQ_FIELD_CONNECTION, TRUE, error);
}

static void
resolve_group(const Reading *self)
{
  SeqDefinition *definition = self->sequence->definition;
  g_auto(GStrv) keys = seq_kettle_split_keys(get_written(self, SEQ_FIELD_KEYS));
  g_autofree char *lines = g_strjoinv("\n", keys);

  if (keys[0] != NULL) {
    seq_fields_set(definition->settings, SEQ_SETTING_RESTART_ON, lines);
    seq_fields_set(self->sequence->resolved, SEQ_FIELD_KEYS, get_written(self, SEQ_FIELD_KEYS));
  }
  if (!g_str_equal(get_written(self, SEQ_FIELD_STEP_TYPE), SEQ_STEP_GROUP_BY)) {
    seq_fields_set(definition->settings, SEQ_SETTING_RESTART_ON_ALL, keys[0] == NULL ? "true" : NULL);
    definition->start = resolve_int(self, SEQ_FIELD_START);
    definition->step = resolve_int(self, SEQ_FIELD_STEP);
    check_increment(self);
  } else if (!seq_kettle_is_true(self->document, self->step->element, "all_rows")) {
    seq_sequence_add_problem(
        self->sequence, SEQ_PROBLEM_INVALID_DEFINITION, SEQ_FIELD_KIND, FALSE,
        _("Group By gives a line number only when it includes all rows; turn that on in %s"), self->tool);
  }
}

static void
resolve_server(const Reading *self)
{
  const char *server = resolve_text(self, SEQ_FIELD_SERVER, TRUE);

  g_free(self->sequence->definition->store_label);
  self->sequence->definition->store_label =
      g_strdup_printf(_("the server “%s”"), server != NULL ? server : "");
  resolve_text(self, SEQ_FIELD_OBJECT, TRUE);
  if (resolve_long(self, SEQ_FIELD_CACHED, &self->sequence->definition->cached) &&
      self->sequence->definition->cached < 1)
    seq_sequence_add_problem(self->sequence, SEQ_PROBLEM_INVALID_DEFINITION, SEQ_FIELD_CACHED, FALSE,
                             _("a block must hold at least one id"));
}

static const struct {
  const char *name;
  gboolean persistent;
  void (*resolve)(const Reading *self);
} kinds[] = {
  { SEQ_KIND_COUNTER, FALSE, resolve_counter },
  { SEQ_KIND_NATIVE, TRUE, resolve_native },
  { SEQ_KIND_GROUP, FALSE, resolve_group },
  { SEQ_KIND_SERVER, TRUE, resolve_server },
};

static void
resolve_kind(const Reading *self)
{
  for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
    if (g_str_equal(kinds[i].name, get_written(self, SEQ_FIELD_KIND))) {
      self->sequence->definition->kind = kinds[i].name;
      self->sequence->persistent = kinds[i].persistent;
      seq_fields_set(self->sequence->resolved, SEQ_FIELD_KIND, kinds[i].name);
      kinds[i].resolve(self);
      return;
    }
  }
  seq_sequence_add_problem(
      self->sequence, SEQ_PROBLEM_INVALID_DEFINITION, SEQ_FIELD_KIND, TRUE,
      _("the step must use either a counter or a database, or it fails in %s; choose one"), self->tool);
}

static void
resolve_copies(const Reading *self)
{
  g_autofree char *written = seq_kettle_dup_text(self->document->xml, self->step->element, "copies");
  g_autoptr(SeqKettleValue) value = seq_kettle_substitute(self->document, written);

  if (value->text[0] != '\0' && !g_str_equal(value->text, "1"))
    seq_fields_set(self->sequence->resolved, SEQ_RESOLVED_COPIES, value->text);
}

void
seq_kettle_resolve(SeqKettleDocument *document, const SeqKettleStep *step, SeqSequence *sequence)
{
  const Reading self = { document, step, sequence, document->tool->name };
  SeqDefinition *definition = sequence->definition;
  const char *name = get_written(&self, SEQ_FIELD_NAME);

  sequence->unresolved_is_normal = TRUE;
  sequence->id = g_strdup(get_written(&self, SEQ_FIELD_ID));
  definition->start = 1;
  definition->store_label = g_strdup(sequence->id);
  /* The tools take a field's name as it is, variables and all. */
  if (name[0] != '\0') {
    definition->name = g_strdup(name);
    seq_fields_set(sequence->resolved, SEQ_FIELD_NAME, name);
  } else {
    seq_sequence_add_problem(sequence, SEQ_PROBLEM_INVALID_DEFINITION, SEQ_FIELD_NAME, FALSE,
                             _("the field that gets the numbers has no name; give it one"));
  }
  resolve_kind(&self);
  definition->initial = definition->start;
  if (step != NULL)
    resolve_copies(&self);
}
