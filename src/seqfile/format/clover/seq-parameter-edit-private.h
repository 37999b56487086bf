#pragma once

#include "seqfile/format/seq-loader-private.h"

/* Whether `${name}` is a reference to the engine. */
gboolean seq_parameter_name_is_valid(const char *name);

/* Adds a parameter that it lacks to the end of a .prm file, in the form that the file has. */
gboolean seq_parameter_file_add(SeqLoader *loader, const char *path, const char *label, const char *name,
                                const char *value, SeqEdits *edits, GError **error);
