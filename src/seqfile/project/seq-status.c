#include "seqfile/project/seq-status.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error.h"
#include "seqfile/format/seq-sequence-private.h"
#include "seqfile/store/seq-store-private.h"

G_DEFINE_BOXED_TYPE(SeqStatus, seq_status, seq_status_copy, seq_status_free)

/**
 * seq_status_copy:
 * @self: a status
 *
 * Returns: (transfer full): the same status
 */
SeqStatus *
seq_status_copy(const SeqStatus *self)
{
  SeqStatus *copy = g_memdup2(self, sizeof *self);

  copy->summary = g_strdup(self->summary);
  copy->problem = g_strdup(self->problem);
  return copy;
}

void
seq_status_free(SeqStatus *self)
{
  g_free(self->summary);
  g_free(self->problem);
  g_free(self);
}

static void
set_standing(SeqStatus *self, SeqStanding standing, const char *summary)
{
  self->standing = standing;
  self->summary = g_strdup(summary);
}

static void
describe_problem(SeqStatus *self, SeqSequence *sequence)
{
  static const char *const summaries[] = {
    [SEQ_PROBLEM_INVALID_DEFINITION] = N_("invalid definition"),
    [SEQ_PROBLEM_MISSING_CONFIG] = N_("broken link"),
    [SEQ_PROBLEM_LINK_TYPE_MISMATCH] = N_("link type differs"),
    [SEQ_PROBLEM_DUPLICATE_ID] = N_("id used twice"),
    [SEQ_PROBLEM_UNRESOLVED_PARAMETER] = N_("unresolved parameter"),
    [SEQ_PROBLEM_MISSING_CONNECTION] = N_("missing connection"),
  };
  const SeqProblem *problem = seq_sequence_find_blocker(sequence);
  g_autofree char *place = seq_sequence_dup_place(sequence);

  if (problem == NULL)
    problem = &g_array_index(sequence->problems, SeqProblem, 0);
  self->problem = g_strdup_printf("%s: %s", place, problem->message);
  set_standing(self,
               problem->kind == SEQ_PROBLEM_UNRESOLVED_PARAMETER ? SEQ_STANDING_WARNING : SEQ_STANDING_ERROR,
               _(summaries[problem->kind]));
}

static void
describe_failure(SeqStatus *self, const GError *error)
{
  self->problem = g_strdup(error->message);
  if (g_error_matches(error, SEQ_ERROR, SEQ_ERROR_CORRUPT_STATE))
    set_standing(self, SEQ_STANDING_ERROR, _("damaged state"));
  else if (g_error_matches(error, SEQ_ERROR, SEQ_ERROR_UNTRUSTED))
    set_standing(self, SEQ_STANDING_WARNING, _("not trusted yet"));
  else
    set_standing(self, SEQ_STANDING_ERROR, _("position unavailable"));
}

static void
describe_position(SeqStatus *self, SeqSequence *sequence, guint sharers)
{
  if (self->position.in_use) {
    set_standing(self, SEQ_STANDING_IN_USE, _("in use"));
  } else if (!sequence->persistent) {
    set_standing(self, SEQ_STANDING_RESTARTS, _("restarts each run"));
  } else if (sharers > 0) {
    self->standing = SEQ_STANDING_SHARED;
    self->summary = g_strdup_printf(_("shared with %u"), sharers);
  } else if (!self->position.exists) {
    set_standing(self, SEQ_STANDING_UNSTARTED, _("no state file yet"));
  } else {
    set_standing(self, SEQ_STANDING_STORED, _("position kept"));
  }
}

/**
 * seq_status_read:
 * @sequence: a sequence, a broken one too
 * @sharers: how many others draw from its store, as seq_index_count_sharers() says; 0 if unknown
 * @connect: whether the user has asked to connect to databases
 * @cancellable: (nullable): cancels a wait for a database
 *
 * Looks at the position, and changes nothing.
 *
 * Returns: (transfer full): the status
 */
SeqStatus *
seq_status_read(SeqSequence *sequence, guint sharers, gboolean connect, GCancellable *cancellable)
{
  SeqStatus *self = g_new0(SeqStatus, 1);
  gboolean readable = sequence->can_peek || seq_sequence_find_blocker(sequence) == NULL;
  gboolean unasked = readable && !connect && seq_store_needs_connection(sequence->definition);
  g_autoptr(GError) error = NULL;
  g_autoptr(SeqStore) store = readable && !unasked ? seq_store_new(sequence->definition, &error) : NULL;

  if (store != NULL)
    seq_store_peek(store, &self->position, cancellable, &error);

  /* A fault in the definition is the likely cause of a store that cannot be found, but not of a damaged one. */
  if (sequence->problems->len > 0 &&
      (error == NULL || g_error_matches(error, SEQ_ERROR, SEQ_ERROR_NOT_FOUND) ||
       seq_sequence_find_blocker(sequence) != NULL))
    describe_problem(self, sequence);
  else if (store == NULL && g_error_matches(error, SEQ_ERROR, SEQ_ERROR_REFUSED))
    set_standing(self, SEQ_STANDING_NOT_CONNECTED, _("kept elsewhere"));
  else if (error != NULL)
    describe_failure(self, error);
  else if (unasked)
    set_standing(self, SEQ_STANDING_NOT_CONNECTED, _("not connected"));
  else
    describe_position(self, sequence, sharers);
  if (self->problem != NULL && seq_sequence_get_state_path(sequence) != NULL)
    self->position.exists = g_file_test(seq_sequence_get_state_path(sequence), G_FILE_TEST_EXISTS);
  return self;
}
