/* Lists for messages, such as "graph/a.grf, graph/b.grf and 3 more". Paths are relative to `root`. */
#pragma once

#include <glib.h>

/* The files of SeqSequences, each once. */
char *seq_sequences_describe_files(GPtrArray *sequences, const char *root);

/* The "file:line" of SeqUses, each once. */
char *seq_uses_describe_places(GPtrArray *uses, const char *root);
