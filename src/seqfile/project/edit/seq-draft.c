#include "seqfile/project/edit/seq-draft.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/project/edit/seq-edit-private.h"
#include "seqfile/store/seq-store-private.h"

struct _SeqDraft {
  GObject parent_instance;

  SeqSequence *sequence;
  SeqFields *errors;
  SeqFields *hints;
  SeqPosition position;
  gboolean valid;
};

G_DEFINE_FINAL_TYPE(SeqDraft, seq_draft, G_TYPE_OBJECT)

static void
seq_draft_finalize(GObject *object)
{
  SeqDraft *self = SEQ_DRAFT(object);

  g_clear_object(&self->sequence);
  seq_fields_free(self->errors);
  seq_fields_free(self->hints);
  G_OBJECT_CLASS(seq_draft_parent_class)->finalize(object);
}

static void
seq_draft_class_init(SeqDraftClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = seq_draft_finalize;
}

static void
seq_draft_init(SeqDraft *self)
{
  self->errors = seq_fields_new();
  self->hints = seq_fields_new();
}

SeqSequence *
seq_draft_sequence(SeqDocument *document, SeqSequence *original, const SeqFields *fields, SeqFields *hints)
{
  g_autoptr(SeqFields) merged = original != NULL ? seq_fields_copy(original->fields) : seq_fields_new();
  g_autoptr(SeqFields) unwanted_hints = hints == NULL ? seq_fields_new() : NULL;
  SeqSequence *drafted;

  seq_fields_update(merged, fields);
  drafted =
      SEQ_DOCUMENT_GET_CLASS(document)->draft(document, original, merged, hints ? hints : unwanted_hints);
  if (original != NULL)
    drafted->line = original->line;
  return drafted;
}

static gboolean
field_changes(SeqSequence *drafted, SeqSequence *original, const char *field)
{
  return field != NULL &&
         g_strcmp0(seq_fields_get(drafted->fields, field), seq_fields_get(original->fields, field));
}

const SeqProblem *
seq_draft_find_refusal(SeqSequence *drafted, SeqSequence *original)
{
  for (guint i = 0; i < drafted->problems->len; i++) {
    const SeqProblem *problem = &g_array_index(drafted->problems, SeqProblem, i);

    if (problem->kind == SEQ_PROBLEM_UNRESOLVED_PARAMETER && drafted->unresolved_is_normal)
      continue;
    if (problem->blocks && (original == NULL || !seq_sequence_has_problem_like(original, problem) ||
                            field_changes(drafted, original, problem->field)))
      return problem;
  }
  return NULL;
}

static void
add_hint(SeqDraft *self, const char *field, const char *hint)
{
  const char *earlier = seq_fields_get(self->hints, field);
  g_autofree char *joined = earlier != NULL ? g_strconcat(earlier, " ", hint, NULL) : NULL;

  seq_fields_set(self->hints, field, joined != NULL ? joined : hint);
}

/* Problems are worded to follow "file:line: ". */
static void
add_error(SeqDraft *self, const char *field, const char *message)
{
  g_autoptr(GString) sentence = g_string_new(message);
  gboolean starts_with_file = strcspn(message, "/.") < strcspn(message, " ");

  if (g_unichar_islower(g_utf8_get_char(message)) && !starts_with_file) {
    g_string_assign(sentence, g_utf8_next_char(message));
    g_string_prepend_unichar(sentence, g_unichar_totitle(g_utf8_get_char(message)));
  }
  if (seq_fields_get(self->errors, field) == NULL)
    seq_fields_set(self->errors, field, sentence->str);
}

/* A form is checked at every key, so it asks no server. */
static SeqPosition
peek_locally(const SeqDefinition *definition, GError **error)
{
  SeqPosition position = { 0 };

  if (!seq_store_needs_connection(definition))
    seq_definition_peek(definition, &position, NULL, error);
  return position;
}

static void
hint_at_other_store(SeqDraft *self, SeqSequence *original, SeqIndex *index)
{
  SeqSequence *sequence = self->sequence;
  g_autoptr(GPtrArray) users =
      index != NULL ? seq_index_list_store_users(index, sequence->definition->store_key) : NULL;
  SeqPosition old =
      original != NULL && original->can_peek ? peek_locally(original->definition, NULL) : (SeqPosition){ 0 };
  g_autofree char *next = seq_number_format(self->position.exists ? self->position.next : old.next);
  g_autofree char *hint = NULL;

  if (self->position.exists) {
    hint = g_strdup_printf(_("This state file exists already, and its next value is %s."), next);
  } else if (old.exists && old.known && original->persistent) {
    hint = g_strdup_printf(_("The new state file goes on from the old one, at %s."), next);
    self->position.next = old.next;
  }
  if (hint != NULL)
    add_hint(self, SEQ_FIELD_FILE, hint);
  if (users != NULL && users->len > 0) {
    g_autofree char *names = seq_sequences_describe(users, sequence->root);
    g_autofree char *sharing = g_strdup_printf(_("It is used by %s."), names);

    add_hint(self, SEQ_FIELD_FILE, sharing);
  }
}

static void
look_at_store(SeqDraft *self, SeqSequence *original, SeqIndex *index)
{
  const SeqDefinition *definition = self->sequence->definition;
  gboolean is_other =
      original == NULL || g_strcmp0(definition->store_key, original->definition->store_key) != 0;
  g_autoptr(GError) error = NULL;

  self->position = peek_locally(definition, &error);
  if (seq_sequence_get_state_path(self->sequence) == NULL)
    return;
  if (is_other && g_error_matches(error, SEQ_ERROR, SEQ_ERROR_NOT_FOUND)) {
    add_hint(self, SEQ_FIELD_FILE, _("Its folder will be created."));
  } else if (error != NULL) {
    add_error(self, SEQ_FIELD_FILE, error->message);
    self->valid &= !is_other;
    return;
  }
  if (is_other)
    hint_at_other_store(self, original, index);
  if (self->position.exists && !is_other)
    add_hint(self, SEQ_FIELD_START, _("Changing the start does not move the stored position. Reset does."));
  else if (self->position.exists)
    add_hint(self, SEQ_FIELD_START, _("The start is not used: the state file holds a position already."));
}

/**
 * seq_draft_new:
 * @document: the file that has, or is to have, the sequence
 * @original: (nullable): the sequence of @document that is being edited; %NULL for a new one
 * @fields: what the form holds; a key that is missing keeps the value of @original
 * @index: (nullable): lets hints name the users of a state file
 *
 * Peeks at a state file, but at no database.
 *
 * Returns: (transfer full): the draft
 */
SeqDraft *
seq_draft_new(SeqDocument *document, SeqSequence *original, const SeqFields *fields, SeqIndex *index)
{
  SeqDraft *self = g_object_new(SEQ_TYPE_DRAFT, NULL);
  SeqSequence *sequence = seq_draft_sequence(document, original, fields, self->hints);

  self->sequence = sequence;
  self->valid = seq_draft_find_refusal(sequence, original) == NULL;
  for (guint i = 0; i < sequence->problems->len; i++) {
    const SeqProblem *problem = &g_array_index(sequence->problems, SeqProblem, i);

    add_error(self, problem->field != NULL ? problem->field : SEQ_FIELD_NAME, problem->message);
  }
  if (!sequence->persistent)
    add_hint(self, SEQ_FIELD_FILE,
             _("Without a state file the position is not kept: every run begins again at the start."));
  if (sequence->can_peek || seq_sequence_find_blocker(sequence) == NULL)
    look_at_store(self, original, index);
  return self;
}

/**
 * seq_draft_is_valid:
 * @self: a draft
 *
 * Returns: whether it can be saved. A field that was wrong before and is left alone does not prevent that.
 */
gboolean
seq_draft_is_valid(SeqDraft *self)
{
  return self->valid;
}

/**
 * seq_draft_get_error:
 * @self: a draft
 * @field: such as %SEQ_FIELD_START
 *
 * Returns: (nullable): what is wrong with the field
 */
const char *
seq_draft_get_error(SeqDraft *self, const char *field)
{
  return seq_fields_get(self->errors, field);
}

/**
 * seq_draft_get_hint:
 * @self: a draft
 * @field: such as %SEQ_FIELD_FILE
 *
 * Returns: (nullable): what is worth knowing about the field
 */
const char *
seq_draft_get_hint(SeqDraft *self, const char *field)
{
  return seq_fields_get(self->hints, field);
}

/**
 * seq_draft_get_definition:
 * @self: a draft
 *
 * Returns: (transfer none) (nullable): what it resolves to; %NULL while it could not be drawn from
 */
const SeqDefinition *
seq_draft_get_definition(SeqDraft *self)
{
  return self->valid ? seq_sequence_get_definition(self->sequence, NULL) : NULL;
}

/**
 * seq_draft_get_position:
 * @self: a draft
 *
 * Returns: (transfer none) (nullable): where the sequence would stand; %NULL if that is not known
 */
const SeqPosition *
seq_draft_get_position(SeqDraft *self)
{
  return self->position.known && seq_draft_get_definition(self) != NULL ? &self->position : NULL;
}
