#include "seqfile/project/edit/seq-edit.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/project/edit/seq-carry-private.h"
#include "seqfile/project/edit/seq-edit-private.h"
#include "seqfile/project/edit/seq-guard-private.h"
#include "seqfile/project/edit/seq-provision-private.h"
#include "seqfile/project/edit/seq-review-private.h"
#include "seqfile/project/uses/seq-plan-uses-private.h"

GPtrArray *
seq_plan_refresh_all(SeqPlan *plan, GPtrArray *sequences, GError **error)
{
  g_autoptr(GPtrArray) fresh = g_ptr_array_sized_new(sequences->len);
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

  for (guint i = 0; i < sequences->len; i++) {
    SeqSequence *sequence = seq_plan_refresh(plan, sequences->pdata[i], NULL, error);

    if (sequence == NULL)
      return NULL;
    if (g_hash_table_add(seen, sequence))
      g_ptr_array_add(fresh, sequence);
  }
  return g_steal_pointer(&fresh);
}

static SeqSequence *
draft_or_refuse(SeqPlan *plan, SeqDocument *document, SeqSequence *original, const SeqFields *fields,
                GError **error)
{
  g_autoptr(SeqFields) hints = seq_fields_new();
  g_autoptr(SeqSequence) drafted = seq_draft_sequence(document, original, fields, hints);
  const SeqProblem *problem = seq_draft_find_refusal(drafted, original);
  SeqError code;

  if (seq_fields_get(fields, SEQ_FIELD_NAME) != NULL && seq_fields_is_filled(hints, SEQ_FIELD_NAME))
    seq_plan_note(plan, "“%s”: %s", seq_sequence_get_title(drafted), seq_fields_get(hints, SEQ_FIELD_NAME));
  if (problem == NULL)
    return g_steal_pointer(&drafted);
  code = problem->kind == SEQ_PROBLEM_UNRESOLVED_PARAMETER ? SEQ_ERROR_UNRESOLVED : SEQ_ERROR_INVALID;
  if (original != NULL)
    seq_sequence_fail(original, error, code, "%s", problem->message);
  else
    seq_fail(error, code, "%s: %s", document->label, problem->message);
  return NULL;
}

static gboolean
add_sequence(SeqPlan *plan, SeqDocument *document, SeqSequence *drafted, GError **error)
{
  SeqDocumentClass *klass = SEQ_DOCUMENT_GET_CLASS(document);

  if (klass->add == NULL)
    return seq_fail(error, SEQ_ERROR_REFUSED, _("No sequence can be added to %s"), document->label);
  return klass->add(document, drafted->fields, plan->edits, error) &&
         seq_plan_provision(plan, NULL, drafted, error);
}

static gboolean
link_new(SeqPlan *plan, const char *job_path, SeqSequence *drafted, GError **error)
{
  g_autoptr(GPtrArray) shared = g_ptr_array_new();
  SeqDocument *job = seq_plan_load(plan, job_path, error);

  g_ptr_array_add(shared, drafted);
  return job != NULL && seq_plan_add_links(plan, job, shared, error);
}

/**
 * seq_project_plan_create:
 * @self: a project
 * @path: (type filename): a job to add the sequence to, or a shared file that does not exist yet
 * @fields: its settings; start and step default to 1
 * @link_into: (nullable) (type filename): a job that is to link the new shared file
 * @cancellable: (nullable): cancels the planning
 * @error: return location for an error
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_create(SeqProject *self, const char *path, const SeqFields *fields, const char *link_into,
                        GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  SeqDocument *document = seq_plan_load_or_blank(plan, path, error);
  g_autoptr(SeqSequence) drafted = NULL;
  g_autofree char *title = NULL;

  if (document == NULL)
    return NULL;
  if (document->format->role == SEQ_FILE_SHARED && document->source->bytes != NULL) {
    seq_fail(error, SEQ_ERROR_REFUSED, _("%s exists already; edit that sequence, or choose another file"),
             document->label);
    return NULL;
  }
  if ((drafted = draft_or_refuse(plan, document, NULL, fields, error)) == NULL ||
      !add_sequence(plan, document, drafted, error) ||
      (link_into != NULL && !link_new(plan, link_into, drafted, error)))
    return NULL;
  title = g_strdup_printf(_("Create “%s”"), seq_sequence_get_title(drafted));
  return seq_plan_finish(plan, SEQ_GUARD_EDIT, title, error);
}

/* The keys that differ, with an empty value for each one that goes. */
static SeqFields *
list_changes(const SeqFields *old, const SeqFields *new)
{
  SeqFields *changes = seq_fields_diff(old, new);

  for (guint i = 0; i < seq_fields_get_count(old); i++) {
    const char *key = seq_fields_get_key(old, i);

    if (seq_fields_is_filled(old, key) && seq_fields_get(new, key) == NULL)
      seq_fields_set(changes, key, "");
  }
  return changes;
}

static gboolean
set_in(SeqPlan *plan, SeqDocument *document, SeqSequence *sequence, const SeqFields *changes, GError **error)
{
  SeqDocumentClass *klass = SEQ_DOCUMENT_GET_CLASS(document);

  if (klass->set == NULL)
    return seq_sequence_fail(sequence, error, SEQ_ERROR_REFUSED, _("“%s” cannot be edited here"),
                             seq_sequence_get_title(sequence));
  return klass->set(document, sequence, changes, plan->edits, error);
}

/* Edits the file that a link names. One that has gone is written anew, which mends the link. */
static gboolean
set_in_linked_file(SeqPlan *plan, SeqSequence *link, SeqSequence *drafted, const SeqFields *changes,
                   GError **error)
{
  SeqDocument *shared;

  if (link->config_path == NULL)
    return seq_sequence_get_definition(link, error) != NULL;
  if ((shared = seq_plan_load_or_blank(plan, link->config_path, error)) == NULL)
    return FALSE;
  g_ptr_array_add(plan->watched, g_strdup(link->path));
  if (shared->sequences->len == 0)
    return SEQ_DOCUMENT_GET_CLASS(shared)->add(shared, drafted->fields, plan->edits, error);
  return set_in(plan, shared, shared->sequences->pdata[0], changes, error);
}

/* The engine takes persistence from each link, so all of them follow the shared file. */
static gboolean
update_other_links(SeqPlan *plan, SeqSequence *edited, const SeqFields *changes, GError **error)
{
  const char *path = edited->shared ? edited->path : edited->config_path;
  SeqIndex *index = seq_plan_get_index(plan, error);
  g_autoptr(GPtrArray) links = NULL;

  if (index == NULL)
    return FALSE;
  links = seq_index_list_links(index, path);
  seq_plan_warn_of_hidden_links(plan, index, path);
  for (guint i = 0; i < links->len; i++) {
    SeqDocument *job;
    SeqSequence *link = seq_plan_refresh(plan, links->pdata[i], &job, error);

    if (link == NULL || (link != edited && !set_in(plan, job, link, changes, error)))
      return FALSE;
  }
  return TRUE;
}

static gboolean
set_shared(SeqPlan *plan, SeqDocument *document, SeqSequence *sequence, SeqSequence *drafted,
           const SeqFields *fields, const SeqFields *changes, GError **error)
{
  g_autoptr(SeqFields) link_changes = seq_fields_copy(changes);
  gboolean had_file = seq_fields_is_filled(sequence->fields, SEQ_FIELD_FILE);
  const char *file = seq_fields_get(drafted->fields, SEQ_FIELD_FILE);

  /* Naming the state file, even the same one, settles a link whose type disagrees. */
  if (seq_fields_get(fields, SEQ_FIELD_FILE) != NULL || sequence->persistent != had_file)
    seq_fields_set(link_changes, SEQ_FIELD_FILE, file != NULL ? file : "");
  if (!sequence->shared && !set_in_linked_file(plan, sequence, drafted, changes, error))
    return FALSE;
  if (!set_in(plan, document, sequence, sequence->shared ? changes : link_changes, error))
    return FALSE;
  if (had_file != (file != NULL) && !update_other_links(plan, sequence, link_changes, error))
    return FALSE;
  return seq_fields_get_count(changes) == 0 || seq_plan_note_affected(plan, sequence, error);
}

static gboolean
rename_uses(SeqPlan *plan, SeqSequence *sequence, const SeqFields *changes, GError **error)
{
  const char *name = seq_fields_get(changes, SEQ_FIELD_NAME);

  return name == NULL || !seq_fields_is_filled(sequence->fields, SEQ_FIELD_NAME) ||
         seq_plan_rename_uses(plan, sequence, name, error);
}

/**
 * seq_project_plan_set:
 * @self: a project
 * @sequence: the sequence to edit; a link's edit goes to the linked file
 * @fields: the settings to change. A new name also rewrites the code that uses it.
 * @cancellable: (nullable): cancels the planning
 * @error: return location for an error
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_set(SeqProject *self, SeqSequence *sequence, const SeqFields *fields,
                     GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_autoptr(SeqSequence) drafted = NULL;
  g_autoptr(SeqFields) changes = NULL;
  g_autofree char *title = NULL;
  SeqDocument *document;

  if ((sequence = seq_plan_refresh(plan, sequence, &document, error)) == NULL ||
      (drafted = draft_or_refuse(plan, document, sequence, fields, error)) == NULL)
    return NULL;
  changes = list_changes(sequence->fields, drafted->fields);
  if (!rename_uses(plan, sequence, changes, error) || !seq_plan_review(plan, &sequence, 1, changes, error))
    return NULL;
  if (sequence->shared || seq_sequence_is_linked(sequence)
          ? !set_shared(plan, document, sequence, drafted, fields, changes, error)
          : !set_in(plan, document, sequence, changes, error))
    return NULL;
  if (!seq_plan_provision(plan, sequence, drafted, error))
    return NULL;
  /* Never in passing: the folder may be one that is renamed or not mounted, and a new one starts again. */
  if (seq_fields_is_filled(fields, SEQ_FIELD_FILE))
    seq_plan_make_state_folder(plan, drafted);

  if (seq_fields_get_count(changes) == 1 && seq_fields_is_filled(changes, SEQ_FIELD_NAME))
    title = g_strdup_printf(_("Rename “%s” to “%s”"), seq_sequence_get_title(sequence),
                            seq_sequence_get_title(drafted));
  else
    title = g_strdup_printf(_("Edit “%s”"), seq_sequence_get_title(sequence));
  return seq_plan_finish(plan, SEQ_GUARD_EDIT, title, error);
}

/**
 * seq_project_plan_remove:
 * @self: a project
 * @sequences: (element-type SeqSequence): the sequences to take out of their jobs
 * @cancellable: (nullable): cancels the planning
 * @error: return location for an error
 *
 * A linked file and a state file stay. Removing a sequence that is used needs confirming.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_remove(SeqProject *self, GPtrArray *sequences, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_autoptr(GPtrArray) fresh = seq_plan_refresh_all(plan, sequences, error);
  g_autofree char *title = NULL;

  for (guint i = 0; fresh != NULL && i < fresh->len; i++) {
    SeqSequence *sequence = fresh->pdata[i];
    SeqDocument *document = seq_plan_load(plan, sequence->path, NULL);
    SeqDocumentClass *klass = SEQ_DOCUMENT_GET_CLASS(document);

    if (klass->remove == NULL) {
      seq_sequence_fail(sequence, error, SEQ_ERROR_REFUSED,
                        _("“%s” is a whole file, which is never deleted for you; remove its links from the "
                          "graphs instead"),
                        seq_sequence_get_title(sequence));
      return NULL;
    }
    if (!klass->remove(document, sequence, plan->edits, error))
      return NULL;
  }
  if (fresh == NULL || !seq_plan_review(plan, (SeqSequence **)fresh->pdata, fresh->len, NULL, error) ||
      !seq_plan_warn_of_removal(plan, fresh, error))
    return NULL;
  title = seq_plan_make_title(
      _("Remove “%s”"), g_dngettext(GETTEXT_PACKAGE, "Remove %u sequence", "Remove %u sequences", fresh->len),
      fresh);
  return seq_plan_finish(plan, SEQ_GUARD_EDIT, title, error);
}
