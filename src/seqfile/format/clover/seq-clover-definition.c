#include "seqfile/format/clover/seq-clover-definition-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/format/clover/seq-clover-text-private.h"
#include "seqfile/format/clover/seq-clover-url-private.h"
#include "seqfile/format/clover/seq-ctl-name-private.h"
#include "seqfile/format/seq-expansion-private.h"

/* For a misspelled one, in a .cfg that any number of sequences may link. */
#define KEYS_SEARCHED 32

const SeqCloverSetting seq_clover_settings[5] = {
  { SEQ_FIELD_CACHED, "cached" }, { SEQ_FIELD_FILE, "fileURL" }, { SEQ_FIELD_NAME, "name" },
  { SEQ_FIELD_START, "start" },   { SEQ_FIELD_STEP, "step" },
};

typedef struct {
  SeqDocument *document;
  SeqSequence *sequence;
  const SeqFields *written;
  SeqCloverSyntax syntax;
} Reading;

static gboolean
has_escapes(const char *field, SeqCloverSyntax syntax)
{
  return syntax == SEQ_CLOVER_IN_CONFIG || strcmp(field, SEQ_FIELD_FILE) != 0;
}

char *
seq_clover_write_field(const char *field, const char *text, SeqCloverSyntax syntax)
{
  gint64 value;

  if (syntax == SEQ_CLOVER_IN_CONFIG && strcmp(field, SEQ_FIELD_NAME) != 0 &&
      strcmp(field, SEQ_FIELD_FILE) != 0 &&
      (seq_clover_parse_number(text, SEQ_CLOVER_INT64, &value) == SEQ_CLOVER_NUMBER_KEYWORD ||
       seq_clover_parse_number(text, SEQ_CLOVER_INT32, &value) == SEQ_CLOVER_NUMBER_KEYWORD))
    return seq_number_format(value);
  return has_escapes(field, syntax) ? seq_clover_escape(text) : g_strdup(text);
}

char *
seq_clover_resolve(SeqDocument *document, SeqSequence *sequence, const char *field, const char *text,
                   gboolean escapes, gboolean *out_known)
{
  g_autoptr(GError) unknown = NULL;
  g_autoptr(GError) error = NULL;
  const char *flaw = NULL;
  g_autofree char *value =
      seq_parameters_substitute(SEQ_CLOVER_DOCUMENT(document)->parameters, text, &flaw, &unknown, &error);

  *out_known = value != NULL && unknown == NULL;
  if (value == NULL) {
    seq_sequence_add_invalid(sequence, field, "%s", error->message);
    return NULL;
  }
  if (flaw != NULL)
    seq_sequence_add_problem(sequence, SEQ_PROBLEM_INVALID_DEFINITION, field, FALSE, "%s", flaw);
  if (unknown != NULL)
    seq_sequence_add_problem(sequence, SEQ_PROBLEM_UNRESOLVED_PARAMETER, field,
                             strcmp(field, SEQ_FIELD_NAME) != 0, "%s", unknown->message);
  return escapes && strchr(value, '\\') != NULL ? seq_clover_unescape(value) : g_steal_pointer(&value);
}

static char *
resolve_field(const Reading *reading, const char *field, gboolean *out_known)
{
  return seq_clover_resolve(reading->document, reading->sequence, field,
                            seq_fields_get(reading->written, field), has_escapes(field, reading->syntax),
                            out_known);
}

static void
set_number(const Reading *reading, const char *field, gint64 value, gint64 *out_value)
{
  g_autofree char *text = seq_number_format(value);

  seq_fields_set(reading->sequence->resolved, field, text);
  *out_value = value;
}

static void
read_missing_number(const Reading *reading, const char *field, gint64 *out_value)
{
  gboolean is_step = strcmp(field, SEQ_FIELD_STEP) == 0;

  if (reading->syntax == SEQ_CLOVER_IN_CONFIG) {
    set_number(reading, field, 0, out_value);
    if (strcmp(field, SEQ_FIELD_CACHED) != 0)
      seq_sequence_add_problem(reading->sequence, SEQ_PROBLEM_INVALID_DEFINITION, field, is_step,
                               _("it has no %s, which the engine reads as 0; set one"), field);
  } else if (reading->sequence->persistent) {
    seq_sequence_add_invalid(
        reading->sequence, field,
        _("it has no “%s”, without which the engine refuses a persistent sequence; set it"), field);
  } else {
    set_number(reading, field, is_step ? 1 : 0, out_value);
  }
}

static void
add_bad_number(const Reading *reading, const char *field, const char *text, SeqCloverNumber fault,
               SeqCloverWidth width)
{
  g_autofree char *shown = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), 40));
  g_autofree char *cause = NULL;

  if (fault == SEQ_CLOVER_NUMBER_TOO_WIDE && width == SEQ_CLOVER_INT32)
    cause = g_strdup_printf(_("%s “%s” does not fit in the 32 bits that Clover has for it"), field, shown);
  else if (fault == SEQ_CLOVER_NUMBER_TOO_WIDE)
    cause = g_strdup_printf(_("%s “%s” does not fit in 64 bits"), field, shown);
  else if (*text != '\0' && (g_ascii_isspace(text[0]) || g_ascii_isspace(text[strlen(text) - 1])))
    cause = g_strdup_printf(_("%s “%s” has a blank beside it"), field, shown);
  else
    cause = g_strdup_printf(_("%s “%s” is not a whole number"), field, shown);

  if (reading->syntax == SEQ_CLOVER_IN_CONFIG)
    seq_sequence_add_invalid(reading->sequence, field, _("%s, so the engine would read it as 0"), cause);
  else
    seq_sequence_add_invalid(reading->sequence, field, "%s", cause);
}

/* Returns whether the number is one that the user meant. */
static gboolean
read_number(const Reading *reading, const char *field, SeqCloverWidth width, gint64 *out_value)
{
  gboolean in_config = reading->syntax == SEQ_CLOVER_IN_CONFIG;
  g_autofree char *text = NULL;
  gboolean known;
  gint64 value;

  if (!seq_fields_is_filled(reading->written, field)) {
    read_missing_number(reading, field, out_value);
    return FALSE;
  }
  text = resolve_field(reading, field, &known);
  if (known) {
    SeqCloverNumber result = seq_clover_parse_number(text, width, &value);

    if (result == SEQ_CLOVER_NUMBER_OK || (result == SEQ_CLOVER_NUMBER_KEYWORD && !in_config)) {
      set_number(reading, field, value, out_value);
      return TRUE;
    }
    add_bad_number(reading, field, text, result, width);
  }
  if (in_config && text != NULL)
    set_number(reading, field, 0, out_value);
  return FALSE;
}

static void
read_name(const Reading *reading)
{
  SeqSequence *sequence = reading->sequence;
  g_autofree char *name = NULL;
  gboolean known;

  if (seq_fields_is_filled(reading->written, SEQ_FIELD_NAME)) {
    name = resolve_field(reading, SEQ_FIELD_NAME, &known);
    seq_fields_set(sequence->resolved, SEQ_FIELD_NAME, name);
  } else if (reading->syntax == SEQ_CLOVER_IN_XML && sequence->persistent) {
    seq_sequence_add_invalid(
        sequence, SEQ_FIELD_NAME,
        _("it has no “%s”, without which the engine refuses a persistent sequence; set it"), "name");
  } else if (reading->syntax == SEQ_CLOVER_IN_XML) {
    seq_fields_set(sequence->resolved, SEQ_FIELD_NAME, "");
  }
  sequence->definition->name = g_strdup(seq_sequence_get_title(sequence));
}

static void
read_state_file(const Reading *reading)
{
  SeqDocument *document = reading->document;
  SeqSequence *sequence = reading->sequence;
  g_autoptr(GError) error = NULL;
  g_autofree char *path = NULL;
  gboolean known;
  g_autofree char *url = resolve_field(reading, SEQ_FIELD_FILE, &known);

  if (url == NULL)
    return;
  if ((path = seq_clover_url_to_path(document, url, &error)) == NULL) {
    seq_sequence_add_invalid(sequence, SEQ_FIELD_FILE, "%s", error->message);
    return;
  }
  seq_fields_set(sequence->resolved, SEQ_FIELD_FILE, path);
  if (!known)
    return;
  if (strchr(seq_path_relative(document->root, path), '#') != NULL) {
    seq_sequence_add_invalid(
        sequence, SEQ_FIELD_FILE,
        _("the engine would use only what follows the “#” in “%s”; choose a state file without one"), url);
  } else if (strstr(url, " /") != NULL && !g_file_test(path, G_FILE_TEST_EXISTS)) {
    seq_sequence_add_invalid(
        sequence, SEQ_FIELD_FILE,
        _("the state file's path “%s” has a blank before a “/”, which the engine takes as part of "
          "the folder's name; remove it there or from its parameter"),
        url);
  } else {
    seq_definition_set_state_file(sequence->definition, path, seq_path_relative(document->root, path));
    g_free(sequence->definition->store_key);
    sequence->definition->store_key = seq_path_real(path);
  }
}

static char *
dup_expression(SeqSequence *sequence, SeqLanguage language, GError **error)
{
  const char *name = seq_sequence_get_name(sequence);
  g_autofree char *java =
      sequence->id != NULL ? g_strdup_printf("getGraph().getSequence(\"%s\").nextValueLong()", sequence->id)
                           : NULL;
  g_autofree char *cause = NULL;

  if (language == SEQ_LANGUAGE_JAVA) {
    if (java == NULL)
      seq_sequence_fail(
          sequence, error, SEQ_ERROR_REFUSED,
          _("Java calls a sequence by its id, so take the expression from a graph that links it"));
    return g_steal_pointer(&java);
  }
  if (name == NULL || *name == '\0')
    cause = g_strdup(_("CTL2 calls a sequence by its name, and this one has none"));
  else if (!seq_ctl_can_spell(name))
    cause = g_strdup_printf(_("CTL2 cannot spell the name “%s”"), name);
  else if (sequence->name_is_taken)
    cause = g_strdup_printf(_("in CTL2 the name “%s” means a later sequence of this graph"), name);
  else
    return g_strdup_printf("sequence(%s, long).next()", name);

  if (java != NULL)
    seq_sequence_fail(sequence, error, SEQ_ERROR_REFUSED, _("%s; rename it, or use Java: %s"), cause, java);
  else
    seq_sequence_fail(sequence, error, SEQ_ERROR_REFUSED, _("%s; rename it"), cause);
  return NULL;
}

void
seq_clover_define(SeqDocument *document, SeqSequence *sequence, const SeqFields *written,
                  SeqCloverSyntax syntax)
{
  Reading reading = { document, sequence, written, syntax };
  SeqDefinition *definition = sequence->definition;

  for (guint i = 0; i < seq_fields_get_count(written); i++) {
    const char *field = seq_fields_get_key(written, i);
    const char *text = seq_fields_get(written, field);
    g_autofree char *plain = has_escapes(field, syntax) ? seq_clover_unescape(text) : NULL;

    seq_fields_set(sequence->fields, field, plain != NULL ? plain : text);
  }
  sequence->dup_expression = dup_expression;
  read_name(&reading);
  read_number(&reading, SEQ_FIELD_START, SEQ_CLOVER_INT64, &definition->start);
  definition->initial = definition->start;
  if (read_number(&reading, SEQ_FIELD_STEP, sequence->persistent ? SEQ_CLOVER_INT32 : SEQ_CLOVER_INT64,
                  &definition->step) &&
      definition->step == 0)
    seq_sequence_add_invalid(sequence, SEQ_FIELD_STEP,
                             _("a step of 0 gives every row the same number; set another"));

  if (sequence->persistent) {
    definition->kind = SEQ_KIND_FILE;
    read_number(&reading, SEQ_FIELD_CACHED, SEQ_CLOVER_INT32, &definition->cached);
    if (seq_fields_is_filled(written, SEQ_FIELD_FILE))
      read_state_file(&reading);
    else if (syntax == SEQ_CLOVER_IN_XML)
      seq_sequence_add_invalid(
          sequence, SEQ_FIELD_FILE,
          _("it is persistent but names no state file; choose one, or make it non-persistent"));
  }
  sequence->can_peek = seq_fields_is_filled(sequence->resolved, SEQ_FIELD_START) &&
                       (!sequence->persistent || definition->store_key != NULL);
}

/* The engine's keys are case-sensitive, and it passes over any other without a word. */
static void
check_spelling(SeqSequence *sequence, const SeqProperties *config, const SeqCloverSetting *setting)
{
  for (guint i = 0; i < MIN(config->entries->len, KEYS_SEARCHED); i++) {
    const char *key = g_array_index(config->entries, SeqProperty, i).key;

    if (g_ascii_strcasecmp(key, setting->key) == 0) {
      seq_sequence_add_problem(sequence, SEQ_PROBLEM_INVALID_DEFINITION, setting->field,
                               strcmp(setting->field, SEQ_FIELD_FILE) == 0,
                               _("the engine ignores the key “%s” in %s; write it as “%s”"), key,
                               config->source->label, setting->key);
      return;
    }
  }
}

static void
read_property(SeqDocument *document, SeqSequence *sequence, const SeqProperties *config,
              const SeqCloverSetting *setting, SeqFields *written)
{
  const SeqProperty *entry = g_hash_table_lookup(config->by_key, setting->key);
  g_autoptr(GError) error = NULL;
  g_autofree char *flaw = NULL;

  if (entry == NULL) {
    check_spelling(sequence, config, setting);
    return;
  }
  if (!seq_expansion_charge(&(SeqExpansion){ document }, entry->value, &error)) {
    seq_sequence_add_invalid(sequence, setting->field, "%s", error->message);
    return;
  }
  if (*entry->value != '\0')
    seq_fields_set(written, setting->field, entry->value);
  if (entry->flaw == SEQ_PROPERTY_IN_UTF8 || strcmp(setting->field, SEQ_FIELD_FILE) == 0)
    flaw = seq_properties_describe_flaw(config, entry);
  if (flaw != NULL)
    seq_sequence_add_problem(sequence, SEQ_PROBLEM_INVALID_DEFINITION, setting->field, FALSE, "%s", flaw);
}

void
seq_clover_define_from_config(SeqDocument *document, SeqSequence *sequence, const SeqProperties *config)
{
  g_autoptr(SeqFields) written = seq_fields_new();

  if (config->damage != NULL)
    seq_sequence_add_invalid(sequence, NULL, "%s", config->damage);
  for (gsize i = 0; i < G_N_ELEMENTS(seq_clover_settings); i++)
    read_property(document, sequence, config, &seq_clover_settings[i], written);
  seq_clover_define(document, sequence, written, SEQ_CLOVER_IN_CONFIG);
}
