#include "seqfile/format/clover/seq-clover-draft-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-path.h"
#include "seqfile/format/clover/seq-clover-definition-private.h"
#include "seqfile/format/clover/seq-clover-text-private.h"
#include "seqfile/format/clover/seq-ctl-name-private.h"
#include "seqfile/format/xml/seq-xml-edit-private.h"

typedef struct {
  SeqDocument *document;
  SeqSequence *original; /* nullable */
  SeqSequence *sequence;
  SeqCloverSyntax syntax;
} Draft;

static const char *
original_text(const Draft *draft, const char *field)
{
  const char *text = draft->original != NULL ? seq_fields_get(draft->original->fields, field) : NULL;

  return text != NULL ? text : "";
}

static gboolean
is_setting(const char *field)
{
  for (gsize i = 0; i < G_N_ELEMENTS(seq_clover_settings); i++) {
    if (strcmp(seq_clover_settings[i].field, field) == 0)
      return TRUE;
  }
  return FALSE;
}

static void
check_foreign_fields(const Draft *draft, const SeqFields *fields)
{
  const char *kind = seq_fields_get(fields, SEQ_FIELD_KIND);

  if (seq_fields_is_filled(fields, SEQ_FIELD_KIND) &&
      strcmp(kind, draft->sequence->persistent ? SEQ_KIND_FILE : SEQ_KIND_COUNTER) != 0)
    seq_sequence_add_invalid(
        draft->sequence, SEQ_FIELD_KIND,
        _("Clover runs only the kinds “file”, with a state file, and “counter”, without one; keep any other "
          "in a .sequence file"));
  for (guint i = 0; i < seq_fields_get_count(fields); i++) {
    const char *field = seq_fields_get_key(fields, i);

    if (!is_setting(field) && strcmp(field, SEQ_FIELD_KIND) != 0 && seq_fields_is_filled(fields, field))
      seq_sequence_add_invalid(draft->sequence, field, _("a Clover sequence has no “%s” setting"), field);
  }
}

/* What to write for a number that was left empty: NULL leaves it out. */
static const char *
default_number(const Draft *draft, const char *field, gboolean was_given)
{
  gboolean is_cached = strcmp(field, SEQ_FIELD_CACHED) == 0;
  const char *in_effect = draft->original != NULL ? seq_fields_get(draft->original->resolved, field) : NULL;

  if (is_cached)
    return draft->sequence->persistent ? "1" : NULL;
  if (was_given && (draft->original == NULL || *original_text(draft, field) != '\0')) {
    seq_sequence_add_invalid(draft->sequence, field, _("enter a whole number"));
    return "1";
  }
  if (in_effect == NULL)
    return "1";
  /* A number that the engine supplies stays unwritten only where the engine goes on supplying it. */
  return draft->syntax == SEQ_CLOVER_IN_XML && !draft->sequence->persistent ? NULL : in_effect;
}

static void
add_written(const Draft *draft, const SeqFields *fields, const char *field, SeqFields *written)
{
  const char *given = seq_fields_get(fields, field);
  gboolean is_number = strcmp(field, SEQ_FIELD_NAME) != 0 && strcmp(field, SEQ_FIELD_FILE) != 0;
  g_autofree char *text = g_utf8_make_valid(given != NULL ? given : "", -1);
  g_autofree char *escaped = NULL;
  const char *value = text;

  if (is_number || strcmp(text, original_text(draft, field)) != 0)
    g_strstrip(text);
  if (given != NULL && strcmp(given, original_text(draft, field)) != 0 &&
      (!seq_xml_can_hold(given) || strpbrk(text, "\t\r\n") != NULL)) {
    seq_sequence_add_invalid(draft->sequence, field, _("it holds a control character, or is not valid text"));
    value = "1";
  }
  if (*value == '\0' && is_number)
    value = default_number(draft, field, given != NULL);
  if (value != NULL && *value != '\0')
    escaped = seq_clover_write_field(field, value, draft->syntax);
  seq_fields_set(written, field, escaped);
}

static void
check_name(const Draft *draft, SeqFields *hints)
{
  const char *name = seq_sequence_get_name(draft->sequence);
  const char *old = draft->original != NULL ? seq_sequence_get_name(draft->original) : NULL;
  GPtrArray *others = draft->document->sequences;

  if (name == NULL || *name == '\0') {
    if (old != NULL && *old != '\0')
      seq_sequence_add_invalid(draft->sequence, SEQ_FIELD_NAME, _("enter a name"));
    return;
  }
  if (!seq_ctl_can_spell(name))
    seq_fields_set(hints, SEQ_FIELD_NAME,
                   _("CTL2 cannot spell this name. It needs ASCII letters, digits and “_”, with no digit "
                     "first, and no keyword."));
  if (draft->sequence->shared || g_strcmp0(name, old) == 0)
    return;
  for (guint i = 0; i < others->len; i++) {
    SeqSequence *other = others->pdata[i];

    if (g_strcmp0(seq_sequence_get_name(other), name) == 0) {
      seq_sequence_add_invalid(draft->sequence, SEQ_FIELD_NAME,
                               _("%s already has a sequence “%s”, at line %u; choose another name"),
                               draft->document->label, name, other->line);
      return;
    }
  }
}

/* The engine ignores the setting without a state file, and takes any number below 1 for 1. */
static void
check_cached(const Draft *draft)
{
  const char *text = seq_fields_get(draft->sequence->fields, SEQ_FIELD_CACHED);
  SeqCloverNumber result;
  gint64 value = 0;

  if (text == NULL || strstr(text, "${") != NULL || strcmp(text, original_text(draft, SEQ_FIELD_CACHED)) == 0)
    return;
  result = seq_clover_parse_number(text, SEQ_CLOVER_INT32, &value);
  if (value < 0 || (!draft->sequence->persistent && result > SEQ_CLOVER_NUMBER_KEYWORD))
    seq_sequence_add_invalid(draft->sequence, SEQ_FIELD_CACHED,
                             _("cached must be a whole number from 0 to 2147483647"));
}

static void
hint_at_parameters(const Draft *draft, SeqFields *hints)
{
  SeqSequence *sequence = draft->sequence;

  for (gsize i = 0; i < G_N_ELEMENTS(seq_clover_settings); i++) {
    const char *field = seq_clover_settings[i].field;
    const char *text = seq_fields_get(sequence->fields, field);
    const char *value = seq_fields_get(sequence->resolved, field);
    g_autofree char *hint = NULL;

    if (text == NULL || value == NULL || seq_fields_is_filled(hints, field))
      continue;
    if (strcmp(field, SEQ_FIELD_FILE) == 0)
      value = seq_path_relative(sequence->root, value);
    else if (strstr(text, "${") == NULL)
      continue;
    hint = strcmp(text, value) != 0 ? g_strdup_printf(_("Resolves to %s."), value) : NULL;
    seq_fields_set(hints, field, hint);
  }
}

SeqSequence *
seq_clover_draft(SeqDocument *document, SeqSequence *original, const SeqFields *fields, SeqFields *hints)
{
  SeqSequence *sequence = seq_document_new_sequence(document);
  gboolean in_config = sequence->shared || (original != NULL && seq_sequence_is_linked(original));
  Draft draft = { document, original, sequence, in_config ? SEQ_CLOVER_IN_CONFIG : SEQ_CLOVER_IN_XML };
  g_autoptr(SeqFields) written = seq_fields_new();

  add_written(&draft, fields, SEQ_FIELD_FILE, written);
  sequence->persistent = seq_fields_is_filled(written, SEQ_FIELD_FILE);
  add_written(&draft, fields, SEQ_FIELD_NAME, written);
  add_written(&draft, fields, SEQ_FIELD_START, written);
  add_written(&draft, fields, SEQ_FIELD_STEP, written);
  add_written(&draft, fields, SEQ_FIELD_CACHED, written);
  if (original == NULL && !seq_fields_is_filled(written, SEQ_FIELD_NAME))
    seq_sequence_add_invalid(draft.sequence, SEQ_FIELD_NAME, _("enter a name"));
  check_foreign_fields(&draft, fields);

  seq_clover_define(document, sequence, written, draft.syntax);
  check_name(&draft, hints);
  check_cached(&draft);
  hint_at_parameters(&draft, hints);
  return sequence;
}
