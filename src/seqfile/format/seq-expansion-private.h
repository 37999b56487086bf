/* The limits on replacing parameters by their values, whatever the syntax.
 *
 * Many values that each keep to the limits could still fill the memory. So what a value costs beyond a usual
 * amount comes out of a budget: the loader's while documents load, since they keep the results, and afterwards
 * the document's own. Once that is spent, usual values still work. */
#pragma once

#include "seqfile/base/seq-limits-private.h"
#include "seqfile/format/seq-document-private.h"

#define SEQ_EXPANSION_BUDGET (16 * (int)SEQ_MIB)

/* One value on its way. It starts zeroed, but for the document. */
typedef struct {
  SeqDocument *document;
  const char *active[SEQ_LIMIT_PARAMETER_DEPTH]; /* the names whose values are being read */
  guint depth;
  guint references;
  gssize size;
  gsize cost;
} SeqExpansion;

/* These go around the reading of a parameter's value. The first fails for a cycle, or past a limit. */
gboolean seq_expansion_enter(SeqExpansion *self, const char *name, const char *value, GError **error);
void seq_expansion_leave(SeqExpansion *self);

/* Pays for a copy of other text that can be named many times, such as a linked file's setting. */
gboolean seq_expansion_charge(SeqExpansion *self, const char *text, GError **error);

/* For the start of each pass over a whole document. */
void seq_document_renew_budget(SeqDocument *self);
