/* The steps that move a position. Applying one records it in the history of the sequence's project. */
#pragma once

#include "seqfile/project/change/seq-plan-private.h"

/* For a sequence that an edit takes to another store: when applied, moves the store of `to` forward to
 * wherever that of `from` stands by then, creating it if need be. Busy while `from` is in use. */
SeqStep *seq_move_new_carry(SeqSequence *from, SeqSequence *to, GCancellable *cancellable, GError **error);

/* Plans to move `sequence` forward, in line with its step, to its first value beyond `bound`. If it is there
 * already, the plan gets a note instead. Sequences that share a store get one step, to the furthest value. */
gboolean seq_plan_advance_past(SeqPlan *plan, SeqSequence *sequence, gint64 bound, GError **error);
