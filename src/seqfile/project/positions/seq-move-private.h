/* The steps that move a position. Applying one records it in the history of the sequence's project. */
#pragma once

#include "seqfile/project/change/seq-plan-private.h"
#include "seqfile/project/positions/seq-history-private.h"

typedef enum {
  SEQ_MOVE_FORWARD, /* does nothing if the store is there or beyond by then */
  SEQ_MOVE_ANY_WAY,
  SEQ_MOVE_DELETE,
} SeqMoveWay;

typedef struct {
  SeqSequence *sequence;
  const char *action; /* SEQ_ACTION_* */
  SeqMoveWay way;
  SeqPosition before; /* as last seen */
  gint64 next;
} SeqMove;

/* Where a sequence stands. With `for_reset`, a truncated, spent or missing position is no error. */
gboolean seq_move_peek(SeqSequence *sequence, gboolean for_reset, SeqPosition *out_position,
                       GCancellable *cancellable, GError **error);

/* The same for a definition that may have problems, as one that an edit repairs. */
gboolean seq_move_peek_store(const SeqDefinition *definition, gboolean for_reset, SeqPosition *out_position,
                             GCancellable *cancellable, GError **error);

SeqPosition seq_move_get_after(const SeqMove *move);
/* Whether a forward move finds nothing to do. */
gboolean seq_move_is_there(const SeqMove *move);
gboolean seq_move_goes_back(const SeqMove *move);
gboolean seq_move_is_repair(const SeqMove *move);

/* Records the move and makes it. Afterwards `before` is the position that it really replaced. */
gboolean seq_move_perform(SeqMove *self, GCancellable *cancellable, GError **error);

/* The same for several, which share their syncs. Stops at a failure, and adds those that it made to `done`. */
gboolean seq_move_perform_all(GPtrArray *moves, guint *done, GCancellable *cancellable, GError **error);

/* Adds the step, with what the store has to say about it. One that is not forward warns, and names who shares
 * the store. A plan moves a store once: of forward moves the furthest counts, and of others the first. */
gboolean seq_plan_add_move(SeqPlan *plan, const SeqMove *move, GError **error);

/* For a sequence that an edit takes to another store: when applied, moves the store of `to` forward to
 * wherever that of `from` stands by then, creating it if need be. Busy while `from` is in use. */
SeqStep *seq_move_new_carry(SeqSequence *from, SeqSequence *to, GCancellable *cancellable, GError **error);

/* For one that needs no carry, since `from` has no position or that of `to` is as far: refuses the change with
 * SEQ_ERROR_CHANGED if draws have made that untrue by then. */
void seq_plan_assume_no_carry(SeqPlan *plan, SeqSequence *from, SeqSequence *to);

/* Plans to move `sequence` forward, in line with its step, to its first value beyond `bound`. If it is there
 * already, the plan gets a note instead. */
gboolean seq_plan_advance_past(SeqPlan *plan, SeqSequence *sequence, gint64 bound, GError **error);
