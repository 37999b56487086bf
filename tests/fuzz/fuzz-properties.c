/* Reading and splicing .cfg and .sequence files. */
#include <string.h>

#include "fuzz/fuzz-support.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  const char *name = size > 0 && data[0] == '[' ? "a.sequence" : "a.cfg";
  g_autoptr(SeqEdits) files = seq_edits_new();

  fuzz_add_file(files, name, data, size);
  fuzz_exercise(files, name);
  return 0;
}
