#include "seqfile/project/positions/seq-draw.h"

#include "seqfile/base/seq-transaction-private.h"
#include "seqfile/project/index/seq-home-private.h"
#include "seqfile/project/positions/seq-move-private.h"
#include "seqfile/project/positions/seq-tether-private.h"
#include "seqfile/project/seq-project-private.h"
#include "seqfile/store/seq-generator-private.h"

static gboolean
reserve(GObject *tether, SeqStore *store, guint64 count, GArray *runs, GCancellable *cancellable,
        GError **error)
{
  return seq_tether_reserve(SEQ_TETHER(tether), store, count, runs, cancellable, error);
}

static gboolean
reset_and_record(GObject *tether, GCancellable *cancellable, GError **error)
{
  SeqMove move = { seq_tether_check(SEQ_TETHER(tether), cancellable, error), SEQ_ACTION_RESET,
                   SEQ_MOVE_ANY_WAY };
  g_autoptr(GHashTable) grounds = seq_grounds_new();
  g_autoptr(SeqEdits) no_edits = seq_edits_new();
  g_autoptr(SeqTransaction) keeps_edits_out = NULL;

  if (move.sequence == NULL)
    return FALSE;
  seq_grounds_add_sequence(grounds, move.sequence);
  keeps_edits_out = seq_transaction_prepare(move.sequence->root, no_edits, grounds, cancellable, error);
  if (keeps_edits_out == NULL || !seq_move_peek(move.sequence, TRUE, &move.before, cancellable, error))
    return FALSE;
  move.next = move.before.start;
  return seq_move_perform(&move, cancellable, error);
}

static const SeqSupervisor supervisor = { reserve, reset_and_record };

/**
 * seq_project_open_generator:
 * @self: a project
 * @sequence: one of its sequences
 * @typed_context: (nullable): the context's name, needed if that is protected and the sequence persistent
 * @error: return location for an error
 *
 * Refuses a sequence with a problem that could give wrong numbers. The generator's resets are recorded in
 * the project's history. Once an edit has taken the sequence to another store, turned it round or removed it,
 * the generator reserves nothing more and fails with %SEQ_ERROR_CHANGED: find the sequence and open it again.
 *
 * Returns: (transfer full): a generator
 */
SeqGenerator *
seq_project_open_generator(SeqProject *self, SeqSequence *sequence, const char *typed_context, GError **error)
{
  const SeqDefinition *definition = seq_sequence_get_definition(sequence, error);
  SeqGenerator *generator;

  if (definition == NULL || !seq_project_check_home(self, sequence, NULL, error) ||
      (definition->store_key != NULL && !seq_project_check_protection(self, typed_context, error)))
    return NULL;
  generator = seq_generator_new(definition, error);
  if (generator != NULL && definition->store_key != NULL)
    seq_generator_set_supervisor(generator, &supervisor, G_OBJECT(seq_tether_new(self, sequence)));
  return generator;
}
