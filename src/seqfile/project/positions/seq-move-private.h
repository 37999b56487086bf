/* The steps that move a position. Applying one records it in the history of the sequence's project. */
#pragma once

#include "seqfile/project/change/seq-plan-private.h"

/* For a sequence that an edit takes to another store: when applied, moves the store of `to` forward to
 * wherever that of `from` stands by then, creating it if need be. Busy while `from` is in use. */
SeqStep *seq_move_new_carry(SeqSequence *from, SeqSequence *to, GCancellable *cancellable, GError **error);
