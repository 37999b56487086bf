/* The parameters in force for one document, ranked and substituted as the engine does it. */
#pragma once

#include "seqfile/format/clover/seq-parameter-list-private.h"
#include "seqfile/format/seq-document-private.h"

typedef struct _SeqParameters SeqParameters;

/* Takes `own`, the document's list; with NULL, the project's workspace.prm stands in. What the engine
 * would refuse becomes the document's problem. */
SeqParameters *seq_parameters_new(SeqDocument *document, SeqParameterList *own, GError **error);
void seq_parameters_free(SeqParameters *self);

/* An unknown reference stays as it is, and the first sets `out_unknown`. A value that the engine misreads sets `out_flaw`. NULL for a cycle or past a limit. */
char *seq_parameters_substitute(const SeqParameters *self, const char *text, const char **out_flaw,
                                GError **out_unknown, GError **error);

/* The same, but an unknown reference is an error. */
char *seq_parameters_expand(const SeqParameters *self, const char *text, GError **error);

/* See seq_document_get_parameter(). */
const char *seq_parameters_get_written(const SeqParameters *self, const char *name);
