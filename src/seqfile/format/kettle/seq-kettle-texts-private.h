/* Where a text stands in a transformation. The first call reads the whole file, so that further ones are quick. */
#pragma once

#include "seqfile/format/kettle/seq-kettle-document-private.h"

/* The SeqElements that have just that text, in any letter case, in file order. A <valuename> is left out: it makes a field, and refers to nothing. */
GPtrArray *seq_kettle_find_text(SeqKettleDocument *self, const char *text);

/* The SeqElements of scripts, SQL and formulas that have the word somewhere. */
GPtrArray *seq_kettle_find_in_scripts(SeqKettleDocument *self, const char *word);

/* The step that the element lies in, or NULL. */
const SeqKettleStep *seq_kettle_find_owner(SeqKettleDocument *self, const SeqElement *element);

void seq_kettle_texts_free(SeqKettleTexts *self);
