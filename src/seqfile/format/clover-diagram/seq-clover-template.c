#include "seqfile/format/clover-diagram/seq-clover-template-private.h"

#include "seqfile/format/clover-diagram/seq-clover-diagram-private.h"

#define DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

/* The folders that Clover's own tools expect, by the parameters that name them. */
static const struct {
  const char *parameter;
  const char *folder;
} folders[] = {
  { "CONN_DIR", "conn" },        { "DATAIN_DIR", "data-in" }, { "DATAOUT_DIR", "data-out" },
  { "DATATMP_DIR", "data-tmp" }, { "GRAPH_DIR", "graph" },    { "LOOKUP_DIR", "lookup" },
  { "META_DIR", "meta" },        { "SEQ_DIR", "seq" },        { "TRANS_DIR", "trans" },
};

GStrv
seq_clover_dup_project_folders(void)
{
  GStrv names = g_new0(char *, G_N_ELEMENTS(folders) + 1);

  for (gsize i = 0; i < G_N_ELEMENTS(folders); i++)
    names[i] = g_strdup(folders[i].folder);
  return names;
}

char *
seq_clover_dup_workspace(void)
{
  GString *text =
      g_string_new(DECLARATION "<GraphParameters>\n<GraphParameter name=\"PROJECT\" value=\".\"/>\n");

  for (gsize i = 0; i < G_N_ELEMENTS(folders); i++)
    g_string_append_printf(text, "<GraphParameter name=\"%s\" value=\"${PROJECT}/%s\"/>\n",
                           folders[i].parameter, folders[i].folder);
  g_string_append(text, "</GraphParameters>\n");
  return g_string_free(text, FALSE);
}

static char *
dup_generator(const SeqCloverTemplate *template)
{
  g_autofree char *assignment = seq_clover_format_assignment(template->sequence, 0, "id", "long");

  return g_markup_printf_escaped(
      "<Node enabled=\"enabled\" guiName=\"Make rows\" guiX=\"40\" guiY=\"60\" id=\"MAKE_ROWS\" "
      "recordsNumber=\"10\" type=\"DATA_GENERATOR\">\n"
      "<attr name=\"generate\"><![CDATA[//#CTL2\nfunction integer generate() {\n\t%s\n\treturn ALL;\n}\n"
      "]]></attr>\n"
      "</Node>\n"
      "<Node enabled=\"enabled\" fileURL=\"%s\" guiName=\"Save\" guiX=\"440\" guiY=\"60\" id=\"SAVE\" "
      "type=\"DATA_WRITER\"/>\n"
      "<Edge fromNode=\"MAKE_ROWS:0\" guiBendpoints=\"\" guiRouter=\"Manhattan\" id=\"Edge0\" "
      "inPort=\"Port 0 (in)\" metadata=\"Metadata0\" outPort=\"Port 0 (out)\" toNode=\"SAVE:0\"/>\n",
      assignment, template->output_url);
}

static char *
dup_sequence(const SeqCloverTemplate *template)
{
  return g_markup_printf_escaped(
      "<Sequence cached=\"1\" fileURL=\"%s\" id=\"Sequence0\" name=\"%s\" start=\"1\" "
      "step=\"1\" type=\"SIMPLE_SEQUENCE\"/>\n",
      template->state_url, template->sequence);
}

char *
seq_clover_dup_graph(const SeqCloverTemplate *template)
{
  static const char metadata[] =
      "<Metadata id=\"Metadata0\">\n"
      "<Record fieldDelimiter=\"|\" name=\"row\" recordDelimiter=\"\\n\" type=\"delimited\">\n"
      "<Field name=\"id\" type=\"long\"/>\n"
      "</Record>\n"
      "</Metadata>\n";
  static const char parameters[] =
      "<GraphParameters>\n<GraphParameterFile fileURL=\"" SEQ_CLOVER_WORKSPACE "\"/>\n</GraphParameters>\n";
  gboolean generates = template->sequence != NULL;
  g_autofree char *name = g_markup_escape_text(template->name, -1);
  g_autofree char *sequence = generates ? dup_sequence(template) : g_strdup("");
  g_autofree char *nodes = generates ? dup_generator(template) : g_strdup("");

  return g_strdup_printf(DECLARATION "<Graph id=\"%" G_GINT64_FORMAT "\" name=\"%s\">\n"
                                     "<Global>\n%s%s%s<Dictionary/>\n</Global>\n"
                                     "<Phase number=\"0\">\n%s</Phase>\n</Graph>\n",
                         g_get_real_time() / 1000, name, generates ? metadata : "",
                         template->has_workspace ? parameters : "", sequence, nodes);
}
