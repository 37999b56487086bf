/* Where a file names a step, apart from its hops. A step often has the name of a field, so equal text alone
 * is no reference. */
#pragma once

#include "seqfile/format/kettle/seq-kettle-document-private.h"

#define SEQ_STEP_INJECTION "MetaInject"

typedef struct {
  const SeqElement *element;
  /* The step whose rows come from the named one, or go to it, along a hop; NULL for a mere mention, as in a
   * step that waits for another. */
  const SeqKettleStep *neighbour;
} SeqKettleReference;

/* SeqKettleReference. */
GArray *seq_kettle_find_references(SeqKettleDocument *self, const SeqKettleStep *step);

/* The elements of `self` that inject settings into a step of another file, or read its rows: those that are
 * `certain` to, or else those that may, since their path to that file starts with an unknown variable. */
GPtrArray *seq_kettle_find_injections(SeqKettleDocument *self, SeqSequence *template_step, gboolean certain);

/* The names of the later steps that take a field by that name: in a setting or script, or `as_column`, where they store all fields. */
GPtrArray *seq_kettle_find_readers(SeqKettleDocument *self, const SeqKettleStep *step, const char *field,
                                   gboolean as_column);
