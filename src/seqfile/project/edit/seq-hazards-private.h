/* The guard's warnings: the ways in which an edit can repeat numbers that no move of a position prevents. */
#pragma once

#include "seqfile/project/change/seq-plan-private.h"

typedef struct _SeqHazards SeqHazards;

SeqHazards *seq_hazards_new(SeqPlan *plan, gboolean undoing);
void seq_hazards_free(SeqHazards *self);

/* `before` is NULL for a new sequence. */
void seq_hazards_compare(SeqHazards *self, SeqSequence *before, SeqSequence *after);

/* Adds the warnings that depend on the rest of the project, once every sequence has been compared. */
gboolean seq_hazards_finish(SeqHazards *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqHazards, seq_hazards_free)
