/* A search reads a file, and the plan that follows needs the same one: the project keeps it in between. */
#pragma once

#include "seqfile/format/seq-document-private.h"
#include "seqfile/project/seq-project.h"

/* Replaces the one before. `generation` is the project's, from before the document's loader was made. */
void seq_handover_leave(SeqProject *project, guint generation, SeqDocument *document);

/* The document that was left, if it is that file's and would read the same now. */
SeqDocument *seq_handover_take(SeqProject *project, const char *path);
