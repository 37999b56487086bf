/* From what a user types to the fields of a .sequence file. */
#include "seqfile/format/own/seq-own-kinds-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-path.h"
#include "seqfile/store/database/seq-connection.h"

typedef struct {
  SeqDocument *document;
  const SeqFields *old;
  const SeqFields *given;
  SeqSequence *sequence;
} Draft;

static const char *
get(const SeqFields *fields, const char *field)
{
  const char *value = fields != NULL ? seq_fields_get(fields, field) : NULL;

  return value != NULL ? value : "";
}

static gboolean
is_changed(const Draft *draft, const char *field)
{
  return !g_str_equal(get(draft->old, field), get(draft->given, field));
}

/* Without a kind, the other fields tell. A state file that comes or goes makes a file or a counter. */
static const char *
choose_kind(const Draft *draft)
{
  static const char *const signs[][2] = {
    { SEQ_FIELD_OBJECT, SEQ_KIND_NATIVE },
    { SEQ_FIELD_TABLE, SEQ_KIND_TABLE },
    { SEQ_FIELD_FILE, SEQ_KIND_FILE },
    { SEQ_FIELD_MAX, SEQ_KIND_COUNTER },
  };
  const char *kind = get(draft->given, SEQ_FIELD_KIND);

  if (!is_changed(draft, SEQ_FIELD_KIND) && is_changed(draft, SEQ_FIELD_FILE) &&
      (g_str_equal(kind, SEQ_KIND_FILE) || g_str_equal(kind, SEQ_KIND_COUNTER)))
    return seq_fields_is_filled(draft->given, SEQ_FIELD_FILE) ? SEQ_KIND_FILE : SEQ_KIND_COUNTER;
  for (gsize i = 0; i < G_N_ELEMENTS(signs) && *kind == '\0'; i++) {
    if (seq_fields_is_filled(draft->given, signs[i][0]))
      return signs[i][1];
  }
  return *kind != '\0' ? kind : SEQ_KIND_REPOSITORY;
}

static void
copy_field(const Draft *draft, const char *field)
{
  g_autofree char *text = g_strstrip(g_utf8_make_valid(get(draft->given, field), -1));

  if (!g_utf8_validate(get(draft->given, field), -1, NULL) ||
      g_regex_match_simple(g_str_equal(field, SEQ_FIELD_FILTER) ? "[^\\P{Cc}\\t]" : "\\p{Cc}", text, 0, 0))
    seq_sequence_add_invalid(draft->sequence, field, _("it holds a control character, or is not valid text"));
  if (*text != '\0')
    seq_fields_set(draft->sequence->fields, field, text);
}

static char *
dup_default(const Draft *draft, const SeqOwnKind *kind, const char *field)
{
  if (g_str_equal(field, SEQ_FIELD_FILE))
    return seq_document_suggest_state_url(draft->document, get(draft->sequence->fields, SEQ_FIELD_NAME));
  if (g_str_equal(field, SEQ_FIELD_CACHED))
    return g_strdup(kind->cached);
  return g_str_equal(field, SEQ_FIELD_START) || g_str_equal(field, SEQ_FIELD_STEP) ? g_strdup("1") : NULL;
}

static void
write_field(const Draft *draft, const SeqOwnKind *kind, const char *field)
{
  gboolean converts = seq_own_kind_find(get(draft->old, SEQ_FIELD_KIND)) != kind;
  g_autofree char *value = NULL;

  if (g_str_equal(field, SEQ_FIELD_UUID)) {
    /* Only a new row gets a new one: replacing a lost uuid would start the numbers again. */
    value = converts ? g_uuid_string_random() : g_strstrip(g_strdup(get(draft->given, field)));
  } else {
    copy_field(draft, field);
    if (seq_fields_is_filled(draft->sequence->fields, field) || (!converts && !is_changed(draft, field)))
      return;
    value = dup_default(draft, kind, field);
  }
  seq_fields_set(draft->sequence->fields, field, value);
}

/* What an earlier kind needed goes quietly, and so does what another tool's step has. */
static void
copy_misplaced(const Draft *draft, const SeqOwnKind *kind)
{
  for (const SeqOwnKind *other = seq_own_kinds; other->name != NULL; other++) {
    for (const char *const *field = other->fields; *field != NULL; field++) {
      if (!seq_own_kind_has(kind, *field) && is_changed(draft, *field))
        copy_field(draft, *field);
    }
  }
}

static void
add_hints(SeqSequence *sequence, SeqFields *hints)
{
  for (guint i = 0; i < seq_fields_get_count(sequence->resolved); i++) {
    const char *field = seq_fields_get_key(sequence->resolved, i);
    const char *value = get(sequence->resolved, field);
    g_autofree char *hint = NULL;

    if (strstr(get(sequence->fields, field), "${") == NULL)
      continue;
    hint = g_strdup_printf(_("Resolves to %s."), g_str_equal(field, SEQ_FIELD_FILE)
                                                     ? seq_path_relative(sequence->root, value)
                                                     : value);
    seq_fields_set(hints, field, hint);
  }
  if (sequence->definition->has_max && !seq_definition_cycles(sequence->definition))
    seq_fields_set(hints, SEQ_FIELD_MAX,
                   _("This does not lie beyond the start, so the counter never cycles."));
}

SeqSequence *
seq_own_draft(SeqDocument *document, SeqSequence *original, const SeqFields *fields, SeqFields *hints)
{
  SeqSequence *sequence = seq_document_new_sequence(document);
  Draft draft = { document, original != NULL ? original->fields : NULL, fields, sequence };
  const char *chosen = choose_kind(&draft);
  const SeqOwnKind *kind = seq_own_kind_find(chosen);

  sequence->ordinal = 0;
  copy_field(&draft, SEQ_FIELD_NAME);
  seq_fields_set(sequence->fields, SEQ_FIELD_KIND,
                 kind != NULL && is_changed(&draft, SEQ_FIELD_KIND) ? kind->name : chosen);
  for (gsize i = 0; kind != NULL && kind->fields[i] != NULL; i++)
    write_field(&draft, kind, kind->fields[i]);
  if (kind != NULL)
    copy_misplaced(&draft, kind);
  seq_own_define(document, sequence);
  add_hints(sequence, hints);
  return sequence;
}
