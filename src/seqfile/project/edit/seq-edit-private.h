/* What the operations of this folder share. */
#pragma once

#include "seqfile/project/change/seq-plan-private.h"

/* The sequence that `original` (nullable) would be with `fields`, with all its problems. `hints` is
 * nullable. */
SeqSequence *seq_draft_sequence(SeqDocument *document, SeqSequence *original, const SeqFields *fields,
                                SeqFields *hints);

/* The first problem of a draft that keeps it from being saved: one that `original` had too, in a field that
 * stays, does not, so that a sequence can be repaired a field at a time. */
const SeqProblem *seq_draft_find_refusal(SeqSequence *drafted, SeqSequence *original);

/* Adds links to the sequences of shared files, or refuses. */
gboolean seq_plan_add_links(SeqPlan *plan, SeqDocument *job, GPtrArray *shared, GError **error);

/* The plan's reading of each sequence, once however often it is listed. */
GPtrArray *seq_plan_refresh_all(SeqPlan *plan, GPtrArray *sequences, GError **error);
