#include "seqfile/project/edit/seq-guard-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/project/edit/seq-carry-private.h"
#include "seqfile/project/edit/seq-hazards-private.h"
#include "seqfile/project/index/seq-neighbours-private.h"
#include "seqfile/project/seq-project-private.h"

typedef struct {
  SeqPlan *plan;
  SeqGuardMode mode;
  SeqLoader *afterwards;
  SeqCarry *carry;
  SeqHazards *hazards;
  GHashTable *seen; /* paths */
  GHashTable
      *written; /* the roots of projects whose positions are carried, or whose jobs or code are edited */
  gboolean deletes_shared;
  gboolean undoes_parameters;
} Guard;

static gboolean
refuse_problem(SeqSequence *after, const SeqProblem *problem, GError **error)
{
  return seq_sequence_fail(after, error,
                           problem->kind == SEQ_PROBLEM_UNRESOLVED_PARAMETER ? SEQ_ERROR_UNRESOLVED
                                                                             : SEQ_ERROR_REFUSED,
                           _("nothing was changed, because “%s” would be left with a problem: %s"),
                           seq_sequence_get_title(after), problem->message);
}

static gboolean
breaks_job(SeqSequence *sequence, const SeqProblem *problem)
{
  if (problem->kind == SEQ_PROBLEM_UNRESOLVED_PARAMETER && sequence->unresolved_is_normal)
    return FALSE;
  return problem->blocks || problem->kind == SEQ_PROBLEM_LINK_TYPE_MISMATCH;
}

static gboolean
check_problems(const Guard *guard, SeqSequence *before, SeqSequence *after, GError **error)
{
  static const SeqProblem broken_link = { SEQ_PROBLEM_MISSING_CONFIG, "seqConfig" };

  /* An undo brings back what the user had; and nothing is worse than a broken link was. */
  if ((guard->mode == SEQ_GUARD_UNDO && seq_edits_lookup(guard->plan->edits, after->path) != NULL) ||
      (before != NULL && seq_sequence_has_problem_like(before, &broken_link)))
    return TRUE;
  for (guint i = 0; i < after->problems->len; i++) {
    const SeqProblem *problem = &g_array_index(after->problems, SeqProblem, i);
    g_autofree char *place = NULL;

    if (before != NULL && seq_sequence_has_problem_like(before, problem))
      continue;
    if (problem->kind == SEQ_PROBLEM_UNRESOLVED_PARAMETER && after->shared) {
      place = seq_sequence_dup_place(after);
      if (guard->mode == SEQ_GUARD_EDIT)
        seq_plan_note(guard->plan, _("%s: only a graph that defines the parameter can link it: %s"), place,
                      problem->message);
    } else if (breaks_job(after, problem)) {
      /* An undo stops only for a job that has come to rely on the change since. */
      if (guard->mode != SEQ_GUARD_UNDO || problem->kind == SEQ_PROBLEM_MISSING_CONFIG ||
          problem->kind == SEQ_PROBLEM_LINK_TYPE_MISMATCH ||
          (guard->undoes_parameters && problem->kind == SEQ_PROBLEM_UNRESOLVED_PARAMETER))
        return refuse_problem(after, problem, error);
    } else {
      place = seq_sequence_dup_place(after);
      seq_plan_note(guard->plan, "%s: %s", place, problem->message);
    }
  }
  return TRUE;
}

static gboolean
gives_same_numbers(SeqSequence *before, SeqSequence *after)
{
  const SeqDefinition *old = before->definition;
  const SeqDefinition *new = after->definition;

  return before->persistent == after->persistent && old->start == new->start && old->step == new->step &&
         old->cached == new->cached &&g_strcmp0(old->store_key, new->store_key) == 0 &&
         (!seq_fields_is_filled(before->resolved, SEQ_FIELD_NAME) ||
          g_strcmp0(seq_sequence_get_name(before), seq_sequence_get_name(after)) == 0);
}

static gboolean
compare_positions(const Guard *guard, SeqSequence *before, SeqSequence *after, GError **error)
{
  guint steps = guard->plan->steps->len;

  seq_hazards_compare(guard->hazards, before, after);
  if (!seq_carry_compare(guard->carry, before, after, error))
    return FALSE;
  if (guard->plan->steps->len > steps)
    g_hash_table_add(guard->written, g_strdup(after->root));
  return TRUE;
}

static gboolean
compare_sequences(const Guard *guard, SeqSequence *before, SeqSequence *after, GError **error)
{
  if (!check_problems(guard, before, after, error))
    return FALSE;
  if (guard->mode != SEQ_GUARD_PRESERVE)
    return compare_positions(guard, before, after, error);

  /* Only a job that links a replaced file may come to give other numbers. */
  if (before == NULL || after->shared || gives_same_numbers(before, after))
    return TRUE;
  if (before->config_path != NULL && g_strcmp0(before->config_path, after->config_path) == 0)
    return compare_positions(guard, before, after, error);
  return seq_sequence_fail(
      before, error, SEQ_ERROR_REFUSED,
      _("nothing was changed, because the engine would read “%s” differently there; look "
        "for a backslash or a keyword such as MAX_LONG in its parameters"),
      seq_sequence_get_title(before));
}

/* `live` was the last of several with one id, and so the one that the engine used. */
static void
warn_if_woken(const Guard *guard, SeqSequence *live, SeqSequence *after)
{
  static const SeqProblem hidden = { SEQ_PROBLEM_DUPLICATE_ID, "id" };

  if (live->id != NULL && !seq_sequence_has_problem_like(after, &hidden) && !gives_same_numbers(live, after))
    seq_plan_warn(
        guard->plan,
        _("The id “%s” will then mean the sequence that was hidden, at line %u, which may repeat numbers."),
        live->id, after->line);
}

/* By place while the count stays, since an edit may change an id; otherwise by id. */
static gboolean
compare_documents(const Guard *guard, GPtrArray *before, GPtrArray *after, GError **error)
{
  g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
  gboolean by_place = before != NULL && before->len == after->len;

  for (guint i = 0; before != NULL && !by_place && i < before->len; i++) {
    SeqSequence *sequence = before->pdata[i];

    g_hash_table_insert(by_id, sequence->id != NULL ? sequence->id : (char *)"", sequence);
  }
  for (guint i = 0; i < after->len; i++) {
    SeqSequence *new = after->pdata[i];
    SeqSequence *old =
        by_place ? before->pdata[i] : g_hash_table_lookup(by_id, new->id != NULL ? new->id : "");

    if (!by_place && old != NULL && (old->id_repeats || old->id == NULL))
      warn_if_woken(guard, old, new);
    else if (!compare_sequences(guard, old, new, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
check_file(const Guard *guard, const char *path, GError **error)
{
  const SeqFileEdit *edit = seq_edits_lookup(guard->plan->edits, path);
  g_autoptr(SeqDocument) after = NULL;
  g_autoptr(GError) cause = NULL;
  SeqDocument *before = NULL;

  if (seq_format_for_path(path) == NULL || (edit != NULL && edit->deletes) ||
      !g_hash_table_add(guard->seen, g_strdup(path)))
    return TRUE;
  if (g_cancellable_set_error_if_cancelled(guard->plan->cancellable, error))
    return FALSE;
  if (edit == NULL || edit->before->bytes != NULL)
    before = seq_plan_load(guard->plan, path, NULL);
  after = seq_document_load(guard->afterwards, path, &cause);
  if (after != NULL)
    return compare_documents(guard, before != NULL ? before->sequences : NULL, after->sequences, error);
  if (guard->mode == SEQ_GUARD_UNDO || edit == NULL)
    return TRUE;
  return seq_fail(error, SEQ_ERROR_REFUSED,
                  _("Nothing was changed, because the result could not be read back: %s"), cause->message);
}

static gboolean
check_linking_jobs(Guard *guard, const SeqFileEdit *edit, GError **error)
{
  g_autoptr(GPtrArray) links = NULL;
  SeqIndex *index;

  if (edit->before->bytes == NULL || seq_file_role_for_path(edit->before->path) != SEQ_FILE_SHARED)
    return TRUE;
  if ((index = seq_plan_get_index(guard->plan, error)) == NULL)
    return FALSE;
  if (edit->deletes && !guard->deletes_shared)
    seq_plan_rely_on_index(guard->plan, index);
  guard->deletes_shared |= edit->deletes;
  links = seq_index_list_links(index, edit->before->path);
  for (guint i = 0; i < links->len; i++) {
    if (!check_file(guard, seq_sequence_get_path(links->pdata[i]), error))
      return FALSE;
  }
  return TRUE;
}

/* Any sequence may have come to use a parameter that an undo takes away. */
static gboolean
check_parameter_users(Guard *guard, const SeqFileEdit *edit, GError **error)
{
  GPtrArray *sequences;
  SeqIndex *index;

  if (guard->mode != SEQ_GUARD_UNDO || seq_file_role_for_path(edit->before->path) != SEQ_FILE_PARAMETERS)
    return TRUE;
  if ((index = seq_plan_get_index(guard->plan, error)) == NULL)
    return FALSE;
  guard->undoes_parameters = TRUE;
  sequences = seq_index_get_sequences(index);
  for (guint i = 0; i < sequences->len; i++) {
    if (!check_file(guard, seq_sequence_get_path(sequences->pdata[i]), error))
      return FALSE;
  }
  return TRUE;
}

/* A project that merely lies beside this one may be someone else's, or a backup copy. */
static void
warn_of_other_projects(const Guard *guard)
{
  g_autoptr(GPtrArray) reached = g_ptr_array_new();
  SeqPlan *plan = guard->plan;
  const SeqIndex *index = plan->index;

  for (guint i = 0; index->reach->len > index->files->len && i < plan->edits->files->len; i++) {
    const char *path = ((const SeqFileEdit *)plan->edits->files->pdata[i])->before->path;

    if (seq_file_role_for_path(path) != SEQ_FILE_SHARED)
      g_hash_table_add(guard->written, g_strdup(seq_loader_find_root_of_file(plan->loader, path)));
  }
  for (guint i = index->files->len; i < index->reach->len; i++) {
    const SeqIndexedFile *file = index->reach->pdata[i];

    if (g_hash_table_remove(guard->written, file->root))
      g_ptr_array_add(reached, file->root);
  }
  /* A plain folder belongs to the one project that links its files. */
  if (reached->len == 1 && seq_folder_is_loose(index->walk->root))
    return;
  for (guint i = 0; i < reached->len; i++)
    seq_plan_warn(plan, _("This also edits files of another project, %s."), (const char *)reached->pdata[i]);
}

SeqChange *
seq_plan_finish(SeqPlan *self, SeqGuardMode mode, const char *title, GError **error)
{
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(SeqCarry) carry = seq_carry_new(self, mode == SEQ_GUARD_UNDO);
  g_autoptr(SeqHazards) hazards = seq_hazards_new(self, mode == SEQ_GUARD_UNDO);
  g_autoptr(SeqLoader) afterwards = NULL;
  Guard guard;

  if (!seq_edits_seal(self->edits, error))
    return NULL;
  afterwards = seq_project_new_loader(self->project, self->edits);
  guard = (Guard){ self, mode, afterwards, carry, hazards, seen, written };
  for (guint i = 0; i < self->edits->files->len; i++) {
    const SeqFileEdit *edit = self->edits->files->pdata[i];

    if (!check_file(&guard, edit->before->path, error) || !check_linking_jobs(&guard, edit, error) ||
        !check_parameter_users(&guard, edit, error))
      return NULL;
  }
  /* The job that the user edited a link in may lie outside the index, as its .cfg may. */
  for (guint i = 0; i < self->watched->len; i++) {
    if (!check_file(&guard, self->watched->pdata[i], error))
      return NULL;
  }
  if (mode != SEQ_GUARD_UNDO && self->index != NULL)
    warn_of_other_projects(&guard);
  return seq_hazards_finish(hazards, error) ? seq_carry_build(carry, title, error) : NULL;
}
