/* Projects that exist only in memory, and what must hold for any document that loads. */
#pragma once

#include <stdint.h>

#include "seqfile/format/seq-document-private.h"

#define FUZZ_ROOT "/nonexistent/project"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void fuzz_add_file(SeqEdits *files, const char *name, const void *data, gsize size);

/* NULL if it is refused. */
SeqDocument *fuzz_load(SeqEdits *files, const char *name);

/* Asks everything that can be asked, and makes each kind of edit, whose result must load. */
void fuzz_exercise(SeqEdits *files, const char *name);
