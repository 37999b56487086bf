/* Edits of steps and hops, as splices. */
#pragma once

#include "seqfile/format/kettle/seq-kettle-document-private.h"

gboolean seq_kettle_add(SeqDocument *document, const SeqFields *fields, SeqEdits *edits, GError **error);
gboolean seq_kettle_set(SeqDocument *document, SeqSequence *sequence, const SeqFields *changes,
                        SeqEdits *edits, GError **error);
gboolean seq_kettle_remove(SeqDocument *document, SeqSequence *sequence, SeqEdits *edits, GError **error);

/* SeqDocumentClass.review and follow. */
void seq_kettle_review(SeqDocument *document, SeqSequence *sequence, const SeqFields *changes,
                       SeqReview *review);
void seq_kettle_follow(SeqDocument *injector, SeqSequence *sequence, const char *new_id, SeqReview *review);

/* Writes a new step, with no hop. `fields` have been through the draft. */
gboolean seq_kettle_add_step(SeqKettleDocument *self, const SeqFields *fields, int x, int y, SeqEdits *edits,
                             GError **error);

/* Leads a hop through the step of that name, and back: removes a step and joins its hops. */
void seq_kettle_split_hop(SeqKettleDocument *self, const SeqKettleHop *hop, const char *name,
                          SeqEdits *edits);
gboolean seq_kettle_remove_step(SeqKettleDocument *self, const SeqKettleStep *step, SeqEdits *edits,
                                GError **error);
