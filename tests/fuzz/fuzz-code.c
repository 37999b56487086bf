/* CTL, Java and mappings: inside a graph, in an attribute, and in a file. */
#include <string.h>

#include "fuzz/fuzz-support.h"

#define GRAPH                                                                                                \
  "<Graph name='g'><Global><Property name='P' value='orders'/>"                                              \
  "<Sequence id='Sequence0' name='orders' type='PRIMITIVE_SEQUENCE'/></Global><Phase>"                       \
  "<Node id='A' type='REFORMAT' transformURL='t.ctl'/><Node id='B' type='XML_EXTRACT' mapping='%s'/>"        \
  "<Node id='C' type='REFORMAT'><attr name='transform'><![CDATA[%s]]></attr></Node></Phase></Graph>"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  g_autoptr(SeqEdits) files = seq_edits_new();
  g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
  g_autofree char *escaped = NULL;
  g_autofree char *graph = NULL;

  for (char *at = text; *at != 0; at++)
    *at = g_ascii_iscntrl(*at) && strchr("\t\r\n", *at) == NULL ? ' ' : *at;
  escaped = g_markup_escape_text(text, -1);
  graph = g_strdup_printf(GRAPH, escaped, text);
  fuzz_add_file(files, "a.grf", graph, strlen(graph));
  fuzz_add_file(files, "t.ctl", data, size);
  fuzz_exercise(files, "a.grf");
  return 0;
}
