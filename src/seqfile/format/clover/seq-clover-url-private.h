/* Clover's paths are URLs, and relative ones start at the project's root. */
#pragma once

#include "seqfile/format/seq-document-private.h"

/* `url` has its parameters substituted. */
char *seq_clover_url_to_path(SeqDocument *document, const char *url, GError **error);

/* With ${SEQ_DIR} or ${PROJECT} where the document defines them, and sandbox:// for another project. */
char *seq_clover_url_from_path(SeqDocument *document, const char *path);

/* The sandbox:// form, which means the same file in every project; `root` is that of the file's own. */
char *seq_clover_url_make_absolute(SeqDocument *document, const char *root, const char *path);
