/* The guard's moves: a position follows its sequence to another store. */
#pragma once

#include "seqfile/project/change/seq-plan-private.h"

typedef struct _SeqCarry SeqCarry;

SeqCarry *seq_carry_new(SeqPlan *plan, gboolean undoing);
void seq_carry_free(SeqCarry *self);

/* `before` is NULL for a new sequence. */
gboolean seq_carry_compare(SeqCarry *self, SeqSequence *before, SeqSequence *after, GError **error);

/* The plan's change. Where a new store is behind, its alternative moves that forward. */
SeqChange *seq_carry_build(SeqCarry *self, const char *title, GError **error);

/* Adds the sequence's state folder to the plan, if it is missing. */
void seq_plan_make_state_folder(SeqPlan *plan, SeqSequence *sequence);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqCarry, seq_carry_free)
