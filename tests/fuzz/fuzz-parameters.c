/* A parameter file in either form, which may name itself, and the values that come from it. */
#include <string.h>

#include "fuzz/fuzz-support.h"

static const char GRAPH[] =
    "<Graph name='g'><Global><Property fileURL='p.prm'/>"
    "<Sequence cached='${A}' fileURL='${SEQ_DIR}/${B}' id='S${C}' name='${B}' start='${A}' step='${C}' "
    "type='SIMPLE_SEQUENCE'/></Global></Graph>";

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  g_autoptr(SeqEdits) files = seq_edits_new();
  g_autoptr(SeqDocument) graph = NULL;
  g_autofree char *url = NULL;
  g_autofree char *path = NULL;

  fuzz_add_file(files, "a.grf", GRAPH, strlen(GRAPH));
  fuzz_add_file(files, "p.prm", data, size);
  graph = fuzz_load(files, "a.grf");
  g_assert_nonnull(graph);

  /* Whatever the parameters are, a path that we write reads back. */
  url = seq_document_make_url(graph, FUZZ_ROOT "/seq/100% ${A}#.seq");
  path = seq_document_resolve_url(graph, url, NULL);
  g_assert_cmpstr(path, ==, FUZZ_ROOT "/seq/100% ${A}#.seq");
  return 0;
}
