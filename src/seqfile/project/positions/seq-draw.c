#include "seqfile/project/positions/seq-draw.h"

#include "seqfile/project/positions/seq-move-private.h"
#include "seqfile/store/seq-generator-private.h"

static gboolean
reset_and_record(GObject *sequence, GCancellable *cancellable, GError **error)
{
  SeqMove move = { SEQ_SEQUENCE(sequence), SEQ_ACTION_RESET, SEQ_MOVE_ANY_WAY };

  if (!seq_move_peek(move.sequence, TRUE, &move.before, cancellable, error))
    return FALSE;
  move.next = move.before.start;
  return seq_move_perform(&move, cancellable, error);
}

/**
 * seq_project_open_generator:
 * @self: a project
 * @sequence: one of its sequences
 * @typed_context: (nullable): the context's name, needed if that is protected and the sequence persistent
 * @error: return location for an error
 *
 * Refuses a sequence with a problem that could give wrong numbers. The generator's resets are recorded in
 * the project's history.
 *
 * Returns: (transfer full): a generator
 */
SeqGenerator *
seq_project_open_generator(SeqProject *self, SeqSequence *sequence, const char *typed_context, GError **error)
{
  const SeqDefinition *definition = seq_sequence_get_definition(sequence, error);
  SeqGenerator *generator;

  if (definition == NULL ||
      (definition->store_key != NULL && !seq_project_check_protection(self, typed_context, error)))
    return NULL;
  generator = seq_generator_new(definition, error);
  if (generator != NULL && definition->store_key != NULL)
    seq_generator_set_reset_func(generator, reset_and_record, G_OBJECT(sequence));
  return generator;
}
