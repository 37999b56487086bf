/* Reading and splicing a Clover graph. */
#include <string.h>

#include "fuzz/fuzz-support.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  static const char config[] = "name=linked\nfileURL=l.seq\nstart=1\nstep=1\n";
  g_autoptr(SeqEdits) files = seq_edits_new();

  fuzz_add_file(files, "a.grf", data, size);
  fuzz_add_file(files, "l.cfg", config, strlen(config));
  fuzz_exercise(files, "a.grf");
  return 0;
}
