/* A node's code, for reading: what stands in the graph, the files that it names, and the uses in both. */
#include "seqfile/format/clover-diagram/seq-clover-diagram-private.h"
#include "seqfile/format/code/seq-code-file-private.h"
#include "seqfile/format/uses/seq-use-ops-private.h"

typedef struct {
  SeqDiagram *diagram;
  GPtrArray *pieces;
  GHashTable *known; /* a setting's name or a file's absolute path, to its piece */
  const SeqNodeCode *measured;
  gsize length; /* of its text */
} Listing;

const char *
seq_clover_guess_language(const char *code)
{
  code += strspn(code, " \t\r\n");
  if (g_str_has_prefix(code, "//#"))
    return "ctl";
  if (*code == '<')
    return "xml";
  if (g_regex_match_simple("^(select|insert|update|delete|create|drop|with)\\s", code,
                           G_REGEX_CASELESS | G_REGEX_RAW, 0))
    return "sql";
  return g_regex_match_simple("\\bclass\\s+\\w", code, G_REGEX_RAW, 0) ? "java" : NULL;
}

static SeqNodeCode *
add_piece(Listing *self, const char *key, const char *title, const char *text)
{
  SeqNodeCode *piece = seq_node_code_add(self->pieces, title, text, -1, seq_clover_guess_language(text));

  g_hash_table_insert(self->known, g_strdup(key), piece);
  return piece;
}

static SeqNodeCode *
get_file(Listing *self, const char *path)
{
  SeqNodeCode *piece = g_hash_table_lookup(self->known, path);
  const SeqCodeFile *file;

  if (piece != NULL)
    return piece;
  file = seq_document_parse_input(self->diagram->document, &seq_code_file_parser, path, NULL);
  return file != NULL ? add_piece(self, path, file->source->label, file->source->text) : NULL;
}

static SeqNodeCode *
get_setting(Listing *self, const SeqElement *node, const char *name)
{
  SeqNodeCode *piece = g_hash_table_lookup(self->known, name);
  g_autofree char *text =
      piece == NULL ? seq_clover_dup_setting(seq_clover_diagram_xml(self->diagram), node, name) : NULL;

  return text == NULL ? piece : add_piece(self, name, name, text);
}

static void
add_if_code(Listing *self, const SeqElement *node, const char *name)
{
  SeqSettingKind kind = seq_setting_kind_of(name, strlen(name));
  g_autofree char *value = seq_clover_dup_setting(seq_clover_diagram_xml(self->diagram), node, name);
  g_autofree char *path = NULL;

  if (value == NULL || kind == SEQ_SETTING_INERT)
    return;
  if (kind == SEQ_SETTING_CODE_URL && (path = seq_document_resolve_url(self->diagram->document, value, NULL)))
    get_file(self, path);
  else if (kind == SEQ_SETTING_CODE || seq_clover_guess_language(value) != NULL)
    get_setting(self, node, name);
}

static void
mark_use(Listing *self, const SeqNode *node, SeqUse *use)
{
  guint range[] = { (guint)use->code_start, (guint)use->code_end };
  SeqNodeCode *piece;

  if (g_strcmp0(use->node, node->id) != 0 || use->setting == NULL || use->action == SEQ_USE_UNKNOWN ||
      !seq_use_is_code(use))
    return;
  piece = g_str_equal(use->path, use->job_path) ? get_setting(self, node->element, use->setting)
                                                : get_file(self, use->path);
  if (piece != NULL && piece != self->measured) {
    self->measured = piece;
    self->length = strlen(piece->text);
  }
  if (piece != NULL && range[1] <= self->length)
    g_array_append_vals(piece->marks, range, 2);
}

void
seq_clover_list_code(SeqDiagram *diagram, const SeqNode *node, GPtrArray *pieces)
{
  const SeqXml *xml = seq_clover_diagram_xml(diagram);
  g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GPtrArray) uses = seq_document_list_uses(diagram->document);
  Listing listing = { diagram, pieces, known };
  SeqAttribute attribute = { 0 };

  for (const SeqElement *child = seq_element_child(node->element, "attr"); child != NULL;
       child = seq_element_next(child, "attr")) {
    g_autofree char *name = seq_xml_dup_attribute(xml, child, "name");

    if (name != NULL)
      add_if_code(&listing, node->element, name);
  }
  while (seq_xml_next_attribute(xml, node->element, &attribute)) {
    g_autofree char *name = g_strndup(seq_xml_get_source(xml)->text + attribute.name_start,
                                      attribute.name_end - attribute.name_start);

    add_if_code(&listing, node->element, name);
  }
  for (guint i = 0; i < uses->len; i++)
    mark_use(&listing, node, g_ptr_array_index(uses, i));
  seq_node_code_add_settings(pieces, diagram, node->element);
}
