/* What the fields of a .sequence file mean, for each kind. */
#pragma once

#include "seqfile/format/seq-document-private.h"

typedef struct {
  const char *name;
  const char *const *fields; /* beside name and kind, in the order that they are written */
  const char *cached;        /* the default */
  /* Completes the definition from the resolved fields, or adds a problem. */
  void (*define)(SeqDocument *document, SeqSequence *sequence);
} SeqOwnKind;

/* Ends with an empty row. */
extern const SeqOwnKind seq_own_kinds[];

const SeqOwnKind *seq_own_kind_find(const char *name);
gboolean seq_own_kind_has(const SeqOwnKind *self, const char *field);

/* Fills in a sequence from its `fields`. */
void seq_own_define(SeqDocument *document, SeqSequence *sequence);

/* SeqDocumentClass.draft. */
SeqSequence *seq_own_draft(SeqDocument *document, SeqSequence *original, const SeqFields *fields,
                           SeqFields *hints);
