/* Reading and splicing Pentaho and Hop files. */
#include <string.h>

#include "fuzz/fuzz-support.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  const char *name = memmem(data, size, "<pipeline", 9) != NULL ? "a.hpl" : "a.ktr";
  g_autoptr(SeqEdits) files = seq_edits_new();

  fuzz_add_file(files, name, data, size);
  fuzz_exercise(files, name);
  return 0;
}
