/* Taking a definition into a database, out of one, or to another kind. */
#include "seqfile/project/database/seq-convert.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/format/own/seq-key-column-conf-private.h"
#include "seqfile/format/own/seq-own-kinds-private.h"
#include "seqfile/project/edit/seq-carry-private.h"
#include "seqfile/project/edit/seq-edit-private.h"
#include "seqfile/project/edit/seq-edit.h"
#include "seqfile/project/edit/seq-hazards-private.h"
#include "seqfile/project/edit/seq-provision-private.h"
#include "seqfile/project/positions/seq-follow-private.h"
#include "seqfile/project/positions/seq-move-private.h"
#include "seqfile/store/database/seq-connection.h"

/**
 * seq_kind_has_field:
 * @kind: a kind that a .sequence file can have
 * @field: a field
 *
 * Returns: whether that kind has the setting
 */
gboolean
seq_kind_has_field(const char *kind, const char *field)
{
  const SeqOwnKind *found = seq_own_kind_find(kind);

  return found != NULL && seq_own_kind_has(found, field);
}

/**
 * seq_kind_get_cached:
 * @kind: a kind that a .sequence file can have
 *
 * Returns: (nullable): how many values it reserves at a time unless told
 */
const char *
seq_kind_get_cached(const char *kind)
{
  const SeqOwnKind *found = seq_own_kind_find(kind);

  return found != NULL ? found->cached : NULL;
}

static void
set_unless_given(SeqFields *fields, const char *field, gint64 number)
{
  g_autofree char *text = seq_number_format(number);

  if (!seq_fields_is_filled(fields, field))
    seq_fields_set(fields, field, text);
}

/* The user's fields, with what the new kind needs from the old one. */
static SeqFields *
dup_wanted(SeqSequence *sequence, SeqDocument *document, const SeqOwnKind *kind, const SeqFields *fields,
           GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqFields) wanted = seq_fields_copy(fields);
  gboolean is_counter = g_str_equal(kind->name, SEQ_KIND_COUNTER);
  g_autofree char *url = seq_document_suggest_state_url(document, seq_sequence_get_title(sequence));
  SeqPosition position;

  if (!seq_move_peek(sequence, FALSE, &position, cancellable, error))
    return NULL;
  seq_fields_set(wanted, SEQ_FIELD_KIND, kind->name);
  if (seq_own_kind_has(kind, SEQ_FIELD_STEP) && !seq_fields_is_filled(sequence->fields, SEQ_FIELD_STEP))
    set_unless_given(wanted, SEQ_FIELD_STEP, position.step);
  if (seq_own_kind_has(kind, SEQ_FIELD_START) &&
      (is_counter || !seq_fields_is_filled(sequence->fields, SEQ_FIELD_START)))
    set_unless_given(wanted, SEQ_FIELD_START, is_counter ? position.next : position.start);
  if (g_str_equal(kind->name, sequence->definition->kind))
    return g_steal_pointer(&wanted);
  if (seq_fields_get(fields, SEQ_FIELD_FILE) == NULL)
    seq_fields_set(wanted, SEQ_FIELD_FILE, g_str_equal(kind->name, SEQ_KIND_FILE) ? url : "");
  /* What suits a state file does not suit a server, and the other way round. */
  if (seq_fields_get(fields, SEQ_FIELD_CACHED) == NULL && sequence->shared)
    seq_fields_set(wanted, SEQ_FIELD_CACHED, "");
  return g_steal_pointer(&wanted);
}

static gboolean
check_unlinked(SeqPlan *plan, SeqSequence *sequence, const char *kind, GError **error)
{
  SeqIndex *index = NULL;
  g_autoptr(GPtrArray) links = NULL;
  g_autofree char *names = NULL;

  if (!sequence->shared)
    return seq_sequence_fail(sequence, error, SEQ_ERROR_REFUSED,
                             _("“%s” belongs to a job, whose engine could not run the kind “%s” from a "
                               ".sequence file. Export it, and convert that copy."),
                             seq_sequence_get_title(sequence), kind);
  if ((index = seq_plan_get_index(plan, error)) == NULL)
    return FALSE;
  links = seq_index_list_links(index, sequence->path);
  names = seq_plan_describe_sequences(plan, links);
  return links->len == 0 ||
         seq_sequence_fail(sequence, error, SEQ_ERROR_REFUSED,
                           _("the Clover engine could not run the result, and this file is linked as %s. "
                             "Remove those links first."),
                           names);
}

static SeqSequence *
draft_copy(SeqSequence *sequence, SeqDocument *target, const SeqOwnKind *kind, const SeqFields *wanted,
           GError **error)
{
  g_autoptr(SeqFields) fields = seq_fields_new();
  g_autoptr(SeqSequence) drafted = NULL;
  const SeqProblem *problem;

  for (guint i = 0; i < seq_fields_get_count(sequence->fields); i++) {
    const char *field = seq_fields_get_key(sequence->fields, i);

    if (seq_own_kind_has(kind, field))
      seq_fields_set(fields, field, seq_fields_get(sequence->fields, field));
  }
  seq_fields_update(fields, wanted);
  drafted = seq_draft_sequence(target, NULL, fields, NULL);
  if (target->source->bytes != NULL)
    seq_fail(error, SEQ_ERROR_REFUSED, _("%s exists already; choose another file"), target->label);
  else if ((problem = seq_draft_find_refusal(drafted, NULL)) != NULL)
    seq_fail(error, SEQ_ERROR_INVALID, "%s: %s", target->label, problem->message);
  else
    return g_steal_pointer(&drafted);
  return NULL;
}

/* The guard compares a file only with itself, so its work for a sequence that changes files is done here. */
static gboolean
hand_over(SeqPlan *plan, SeqSequence *before, SeqSequence *drafted, GError **error)
{
  g_autoptr(SeqHazards) hazards = seq_hazards_new(plan, FALSE);
  const char *key = drafted->definition->store_key;
  gboolean moves = key != NULL && g_strcmp0(before->definition->store_key, key) != 0;

  seq_plan_make_state_folder(plan, drafted);
  if (!seq_edits_seal(plan->edits, error))
    return FALSE;
  seq_hazards_compare(hazards, before, drafted);
  return seq_plan_provision(plan, before, drafted, error) &&
         (!moves || seq_provision_carries(before, drafted) ||
          seq_plan_follow(plan, before, drafted, error)) &&
         seq_hazards_finish(hazards, error);
}

/* Between a .cfg and a .sequence: the new file replaces the old one. */
static SeqChange *
convert_file(SeqPlan *plan, SeqSequence *sequence, const SeqOwnKind *kind, const SeqFields *wanted,
             const char *path, const char *title, GError **error)
{
  g_autoptr(SeqSequence) drafted = NULL;
  SeqDocument *target;

  if (seq_file_role_for_path(path) != SEQ_FILE_SHARED) {
    seq_fail(error, SEQ_ERROR_INVALID, _("%s must end in .sequence or .cfg"), path);
    return NULL;
  }
  if (!check_unlinked(plan, sequence, kind->name, error) ||
      (target = seq_plan_load_or_blank(plan, path, error)) == NULL ||
      (drafted = draft_copy(sequence, target, kind, wanted, error)) == NULL ||
      !SEQ_DOCUMENT_GET_CLASS(target)->add(target, drafted->fields, plan->edits, error))
    return NULL;
  seq_edits_delete(plan->edits, seq_plan_load(plan, sequence->path, NULL)->source);
  if (!seq_key_column_move(plan->loader, sequence, drafted->path, plan->edits, error) ||
      !hand_over(plan, sequence, drafted, error))
    return NULL;
  return seq_plan_build(plan, title, error);
}

static char *
dup_target(SeqSequence *sequence, const SeqOwnKind *kind, const char *path)
{
  if (path != NULL)
    return g_canonicalize_filename(path, NULL);
  if (!seq_own_kind_has(kind, SEQ_FIELD_CONNECTION) || g_str_equal(sequence->format, "sequence"))
    return g_strdup(sequence->path);
  return g_strdup_printf("%.*s.sequence", (int)(strrchr(sequence->path, '.') - sequence->path),
                         sequence->path);
}

/**
 * seq_project_plan_convert:
 * @self: a project
 * @sequence: the sequence
 * @fields: the new kind, and its settings
 * @path: (nullable) (type filename): the .cfg or .sequence that is to replace its file; by default it stays
 *   where it is, but a .cfg that gets a database kind becomes a .sequence
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Plans to give a sequence another kind, going on from the same position. It refuses to leave a job with a
 * sequence that its engine cannot run.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_convert(SeqProject *self, SeqSequence *sequence, const SeqFields *fields, const char *path,
                         GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  const SeqOwnKind *kind = seq_own_kind_find(seq_fields_get(fields, SEQ_FIELD_KIND));
  g_autofree char *title = g_strdup_printf(_("Convert “%s”"), seq_sequence_get_title(sequence));
  g_autofree char *target = NULL;
  g_autoptr(SeqFields) wanted = NULL;
  g_autoptr(SeqChange) change = NULL;
  SeqDocument *document;

  if (kind == NULL) {
    seq_fail(error, SEQ_ERROR_INVALID, _("The kind must be repository, table, native, file or counter."));
    return NULL;
  }
  if ((sequence = seq_plan_refresh(plan, sequence, &document, error)) == NULL ||
      (wanted = dup_wanted(sequence, document, kind, fields, cancellable, error)) == NULL)
    return NULL;
  target = dup_target(sequence, kind, path);
  change = g_str_equal(target, sequence->path)
               ? seq_project_plan_set(self, sequence, wanted, cancellable, error)
               : convert_file(plan, sequence, kind, wanted, target, title, error);
  /* Going on from the same position is what was asked for. */
  if (change != NULL && seq_change_get_alternative(change, NULL) != NULL)
    return g_object_ref(seq_change_get_alternative(change, NULL));
  return g_steal_pointer(&change);
}
