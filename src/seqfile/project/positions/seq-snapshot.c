/* Saving, comparing and restoring positions. A snapshot is not trusted: it can only move the stores that
 * the project's own sequences name. */
#include "seqfile/project/positions/seq-snapshot.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-file-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/project/positions/seq-move-private.h"
#include "seqfile/project/positions/seq-snapshot-file-private.h"
#include "seqfile/store/database/seq-survey.h"

G_DEFINE_BOXED_TYPE(SeqDifference, seq_difference, seq_difference_copy, seq_difference_free)

/* The stores that an operation covers. */
typedef struct {
  GPtrArray *names;    /* in the order of their sequences */
  GHashTable *by_name; /* the first sound sequence of each */
} Stores;

static void
stores_clear(Stores *self)
{
  g_clear_pointer(&self->by_name, g_hash_table_unref);
  g_clear_pointer(&self->names, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stores, stores_clear)

/**
 * seq_difference_copy:
 * @self: a difference
 *
 * Returns: (transfer full): the same difference
 */
SeqDifference *
seq_difference_copy(const SeqDifference *self)
{
  SeqDifference *copy = g_memdup2(self, sizeof *self);

  copy->name = g_strdup(self->name);
  copy->store = g_strdup(self->store);
  copy->problem = g_strdup(self->problem);
  return copy;
}

void
seq_difference_free(SeqDifference *self)
{
  g_free(self->name);
  g_free(self->store);
  g_free(self->problem);
  g_free(self);
}

static void
note_left_out(SeqPlan *plan, const char *name, const char *reason)
{
  seq_plan_note(plan, _("“%s” is left out: %s"), name, reason);
}

static GPtrArray *
list_all(SeqPlan *plan, GError **error)
{
  SeqIndex *index = seq_plan_get_index(plan, error);
  GPtrArray *files = index != NULL ? seq_index_get_files(index) : NULL;

  if (index == NULL)
    return NULL;
  for (guint i = 0; i < files->len; i++) {
    const GError *cause = seq_indexed_file_get_error(files->pdata[i]);

    if (cause != NULL)
      seq_plan_note(plan, _("A file is left out: %s"), cause->message);
  }
  return seq_index_get_sequences(index);
}

static gboolean
collect_stores(SeqPlan *plan, GPtrArray *chosen, Stores *stores, GError **error)
{
  g_autofree char *real_root = seq_path_real(seq_project_get_root(plan->project));
  GPtrArray *sequences = chosen != NULL ? chosen : list_all(plan, error);

  stores->names = g_ptr_array_new_with_free_func(g_free);
  stores->by_name = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; sequences != NULL && i < sequences->len; i++) {
    SeqSequence *sequence = sequences->pdata[i];
    g_autoptr(GError) cause = NULL;
    const SeqDefinition *definition = seq_sequence_get_definition(sequence, &cause);
    g_autofree char *name = NULL;

    if (definition == NULL && seq_sequence_is_persistent(sequence))
      note_left_out(plan, seq_sequence_get_title(sequence), cause->message);
    if (definition == NULL || definition->store_key == NULL)
      continue;
    name = seq_store_key_dup_portable(real_root, definition->store_key);
    if (!g_hash_table_contains(stores->by_name, name)) {
      g_hash_table_insert(stores->by_name, name, sequence);
      g_ptr_array_add(stores->names, g_steal_pointer(&name));
    }
  }
  return sequences != NULL;
}

/* With `may_lack`, a missing file gives a source without bytes. */
static SeqSource *
read_source(SeqPlan *plan, const char *path, gboolean may_lack, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  const char *label = seq_path_relative(seq_project_get_root(plan->project), absolute);
  g_autoptr(GBytes) bytes = NULL;

  if (!may_lack || g_file_test(absolute, G_FILE_TEST_EXISTS)) {
    bytes = seq_file_read(absolute, label, SEQ_LIMIT_SMALL_FILE_BYTES, NULL, error);
    if (bytes == NULL)
      return NULL;
  }
  return seq_source_new(absolute, label, bytes, NULL, error);
}

static GArray *
take_snapshot(SeqPlan *plan, const Stores *stores)
{
  GArray *snapshot = seq_snapshot_new();

  for (guint i = 0; i < stores->names->len && !g_cancellable_is_cancelled(plan->cancellable); i++) {
    SeqSequence *sequence = g_hash_table_lookup(stores->by_name, stores->names->pdata[i]);
    const char *name = seq_sequence_get_title(sequence);
    g_autoptr(GError) cause = NULL;
    SeqSaved saved;

    if (!seq_move_peek(sequence, FALSE, &saved.position, plan->cancellable, &cause)) {
      note_left_out(plan, name, cause->message);
      continue;
    }
    if (saved.position.in_use)
      seq_plan_note(plan, _("“%s” is in use, so its position may have moved on already."), name);
    saved.store = g_strdup(stores->names->pdata[i]);
    saved.name = g_strdup(name);
    g_array_append_val(snapshot, saved);
  }
  return snapshot;
}

static gboolean
check_replaceable(const SeqSource *source, GError **error)
{
  g_autoptr(GArray) earlier = source->length > 0 ? seq_snapshot_parse(source, NULL) : NULL;

  return source->length == 0 || earlier != NULL ||
         seq_fail(error, SEQ_ERROR_REFUSED,
                  _("%s exists and is not a snapshot, so it is not replaced. Choose another name."),
                  source->label);
}

/**
 * seq_project_plan_save_snapshot:
 * @self: a project
 * @path: (type filename): the file to write; only an earlier snapshot is replaced
 * @sequences: (element-type SeqSequence) (nullable): whose positions to save; %NULL for the whole project
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Reads the positions now, in databases too. The change's notes name those that could not be read.
 *
 * Returns: (transfer full): the change that writes the file
 */
SeqChange *
seq_project_plan_save_snapshot(SeqProject *self, const char *path, GPtrArray *sequences,
                               GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_autoptr(SeqSource) source = read_source(plan, path, TRUE, error);
  g_autoptr(GArray) snapshot = NULL;
  g_autofree char *text = NULL;
  g_auto(Stores) stores = { 0 };

  if (source == NULL || !check_replaceable(source, error) || !collect_stores(plan, sequences, &stores, error))
    return NULL;
  seq_survey_begin();
  snapshot = take_snapshot(plan, &stores);
  seq_survey_end();
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;
  text = seq_snapshot_format(snapshot);
  seq_edits_splice(plan->edits, source, 0, source->length, text);
  seq_plan_note(plan,
                g_dngettext(GETTEXT_PACKAGE, "The snapshot has %u position.",
                            "The snapshot has %u positions.", snapshot->len),
                snapshot->len);
  return seq_plan_build(plan, _("Save Positions"), error);
}

static gboolean
is_same(const SeqPosition *saved, const SeqPosition *now)
{
  return saved->exists ? now->exists && now->known && now->next == saved->next : !now->exists;
}

/* NULL if the position is as saved. */
static SeqDifference *
compare_one(SeqPlan *plan, const SeqSaved *saved, SeqSequence *sequence)
{
  SeqDifference difference = { .name = saved->name, .store = saved->store, .saved = saved->position };
  g_autoptr(GError) cause = NULL;

  if (sequence == NULL)
    seq_fail(&cause, SEQ_ERROR_NOT_FOUND, _("No working sequence of this project and context uses %s."),
             saved->store);
  else if (seq_move_peek(sequence, TRUE, &difference.now, plan->cancellable, &cause) &&
           is_same(&saved->position, &difference.now))
    return NULL;
  difference.problem = cause != NULL ? cause->message : NULL;
  return seq_difference_copy(&difference);
}

static GPtrArray *
compare(SeqPlan *plan, const char *path, GPtrArray *sequences, Stores *stores, GError **error)
{
  g_autoptr(GPtrArray) differences = g_ptr_array_new_with_free_func((GDestroyNotify)seq_difference_free);
  g_autoptr(SeqSource) source = read_source(plan, path, FALSE, error);
  g_autoptr(GArray) snapshot = source != NULL ? seq_snapshot_parse(source, error) : NULL;
  gboolean matched = FALSE;

  if (snapshot == NULL || !collect_stores(plan, sequences, stores, error))
    return NULL;
  seq_survey_begin();
  for (guint i = 0; i < snapshot->len && !g_cancellable_is_cancelled(plan->cancellable); i++) {
    const SeqSaved *saved = &g_array_index(snapshot, SeqSaved, i);
    SeqSequence *sequence = g_hash_table_lookup(stores->by_name, saved->store);
    SeqDifference *difference =
        sequence != NULL || sequences == NULL ? compare_one(plan, saved, sequence) : NULL;

    matched |= sequence != NULL;
    if (difference != NULL)
      g_ptr_array_add(differences, difference);
  }
  seq_survey_end();
  if (g_cancellable_set_error_if_cancelled(plan->cancellable, error))
    return NULL;
  if (!matched && snapshot->len > 0) {
    seq_fail(error, SEQ_ERROR_NOT_FOUND,
             _("%s has no position of these sequences. It may be from another project or context."),
             source->label);
    return NULL;
  }
  return g_steal_pointer(&differences);
}

/**
 * seq_project_compare_snapshot:
 * @self: a project
 * @path: (type filename): a snapshot
 * @sequences: (element-type SeqSequence) (nullable): which to compare; %NULL for all in the snapshot
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Returns: (transfer container) (element-type SeqDifference): the positions that differ or cannot be read
 */
GPtrArray *
seq_project_compare_snapshot(SeqProject *self, const char *path, GPtrArray *sequences,
                             GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_auto(Stores) stores = { 0 };

  return compare(plan, path, sequences, &stores, error);
}

static SeqMoveWay
way_back_to(const SeqPosition *saved, const SeqPosition *now)
{
  if (!saved->exists)
    return SEQ_MOVE_DELETE;
  return !now->known || seq_position_is_beyond(now, saved->next, now->step) ? SEQ_MOVE_ANY_WAY
                                                                            : SEQ_MOVE_FORWARD;
}

/**
 * seq_project_plan_restore_snapshot:
 * @self: a project
 * @path: (type filename): a snapshot
 * @sequences: (element-type SeqSequence) (nullable): which to restore; %NULL for all in the snapshot
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Puts positions back as they were saved, and deletes the state files that did not exist then. The change
 * needs confirming if any position goes back.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_restore_snapshot(SeqProject *self, const char *path, GPtrArray *sequences,
                                  GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_auto(Stores) stores = { 0 };
  g_autoptr(GPtrArray) differences = compare(plan, path, sequences, &stores, error);

  if (differences == NULL)
    return NULL;
  for (guint i = 0; i < differences->len; i++) {
    const SeqDifference *difference = differences->pdata[i];
    SeqMove move = { g_hash_table_lookup(stores.by_name, difference->store), SEQ_ACTION_RESTORE,
                     way_back_to(&difference->saved, &difference->now), difference->now,
                     difference->saved.next };

    if (move.sequence == NULL) {
      note_left_out(plan, difference->name, difference->problem);
    } else if (difference->problem != NULL) {
      seq_fail(error, SEQ_ERROR_REFUSED, _("Nothing was restored, because “%s” cannot be: %s"),
               difference->name, difference->problem);
      return NULL;
    } else if (!seq_plan_add_move(plan, &move, error)) {
      return NULL;
    }
  }
  return seq_plan_build(plan, _("Restore Positions"), error);
}
