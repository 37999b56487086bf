#pragma once

#include "seqfile/project/index/seq-index.h"
#include "seqfile/store/seq-store.h"

G_BEGIN_DECLS

#define SEQ_TYPE_DRAFT (seq_draft_get_type())

/**
 * SeqDraft:
 *
 * What a form's fields would mean if they were saved: for each field what is wrong with it or worth
 * knowing, and the values that the sequence would give.
 */
SEQ_API
G_DECLARE_FINAL_TYPE(SeqDraft, seq_draft, SEQ, DRAFT, GObject)

SEQ_API SeqDraft *seq_draft_new(SeqDocument *document, SeqSequence *original, const SeqFields *fields,
                                SeqIndex *index);
SEQ_API gboolean seq_draft_is_valid(SeqDraft *self);
SEQ_API const char *seq_draft_get_error(SeqDraft *self, const char *field);
SEQ_API const char *seq_draft_get_hint(SeqDraft *self, const char *field);
SEQ_API const SeqDefinition *seq_draft_get_definition(SeqDraft *self);
SEQ_API const SeqPosition *seq_draft_get_position(SeqDraft *self);

G_END_DECLS
