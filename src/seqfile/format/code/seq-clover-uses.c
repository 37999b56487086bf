/* Searches the settings of a graph's nodes, and renames what their code calls. */
#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/format/clover/seq-clover-element-private.h"
#include "seqfile/format/clover/seq-ctl-name-private.h"
#include "seqfile/format/code/seq-use-finder-private.h"

/* No longer value is compared with the ids. */
#define ID_BYTES 255

static SeqToken
trim(const char *start, const char *end)
{
  while (start < end && g_ascii_isspace(*start))
    start++;
  while (end > start && g_ascii_isspace(end[-1]))
    end--;
  return (SeqToken){ SEQ_TOKEN_WORD, start, end };
}

static gboolean
is_id(SeqUseFinder *finder, SeqToken value)
{
  gsize length = (gsize)(value.end - value.start);
  char id[ID_BYTES + 1];

  if (length > ID_BYTES || finder->document->sequences->len == 0)
    return FALSE;
  memcpy(id, value.start, length);
  id[length] = '\0';
  return g_hash_table_contains(finder->by_id, id);
}

static void
search_code(SeqUseFinder *finder, SeqSettingKind kind, const SeqCode *code)
{
  SeqToken value = trim(code->text, code->text + code->length);
  g_autoptr(GArray) mentions = NULL;

  if (value.start == value.end)
    return;
  if (kind == SEQ_SETTING_CLASS) {
    seq_use_finder_add_unknown(
        finder, code, value,
        g_strdup_printf(_("The class %.*s is compiled"), (int)(value.end - value.start), value.start));
  } else if (kind == SEQ_SETTING_CODE_URL) {
    seq_use_finder_add(finder, code, &(SeqMention){ SEQ_MENTION_IMPORT, .whole = value, .target = value }, 1);
  } else if (kind == SEQ_SETTING_FIELD_LIST) {
    mentions = seq_mentions_in_field_list(code->text, code->length);
  } else if (is_id(finder, value)) {
    seq_use_finder_add(
        finder, code, &(SeqMention){ SEQ_MENTION_ID, SEQ_USE_REFERENCE, .whole = value, .target = value }, 1);
  } else if (seq_code_may_mention(code->text, code->length)) {
    mentions = seq_mentions_in_code(code->text, code->length);
  }
  if (mentions != NULL)
    seq_use_finder_add(finder, code, (const SeqMention *)(gpointer)mentions->data, mentions->len);
}

static void
search_value(SeqUseFinder *finder, SeqSettingKind kind, const SeqXmlText *value)
{
  search_code(finder, kind,
              &(SeqCode){ seq_xml_get_source(finder->xml), value->text->str, value->text->len, value });
}

static SeqSettingKind
begin_setting(SeqUseFinder *finder, gsize name_start, gsize name_end)
{
  const char *text = seq_xml_get_source(finder->xml)->text;

  finder->setting = (SeqToken){ SEQ_TOKEN_WORD, text + name_start, text + name_end };
  return seq_setting_kind_of(text + name_start, name_end - name_start);
}

static gboolean
is_overridden(SeqUseFinder *finder)
{
  g_autofree char *name =
      g_strndup(finder->setting.start, (gsize)(finder->setting.end - finder->setting.start));

  return seq_clover_find_attr(finder->xml, finder->node, name) != NULL;
}

static void
search_attributes(SeqUseFinder *finder)
{
  SeqSource *source = seq_xml_get_source(finder->xml);

  for (SeqAttribute attribute = { 0 }; seq_xml_next_attribute(finder->xml, finder->node, &attribute);) {
    SeqSettingKind kind = begin_setting(finder, attribute.name_start, attribute.name_end);
    SeqCode raw = { source, source->text + attribute.value_start,
                    attribute.value_end - attribute.value_start };
    guint found = finder->uses->len;

    if (kind == SEQ_SETTING_INERT)
      continue;
    if (strcspn(raw.text, "&\r\n\"'") >= raw.length) {
      search_code(finder, kind, &raw);
    } else {
      g_autoptr(SeqXmlText) value = seq_xml_text_of_attribute(finder->xml, &attribute);

      search_value(finder, kind, value);
    }
    if (finder->uses->len > found && !finder->is_out_of_memory && is_overridden(finder))
      g_ptr_array_set_size(finder->uses, (int)found);
  }
}

/* Most code is one CDATA section that mentions nothing, which shows without decoding it. */
static gboolean
is_plainly_silent(const char *content, gsize length)
{
  const char *end = content + length;

  return length > ID_BYTES + strlen(SEQ_CDATA_OPEN SEQ_CDATA_CLOSE) &&
         strncmp(content, SEQ_CDATA_OPEN, strlen(SEQ_CDATA_OPEN)) == 0 &&
         seq_text_find(content, end, SEQ_CDATA_CLOSE, 0) == end - strlen(SEQ_CDATA_CLOSE) &&
         !seq_code_may_mention(content, length);
}

static void
search_attr(SeqUseFinder *finder, const SeqElement *attr)
{
  const char *content = seq_xml_get_source(finder->xml)->text + attr->content_start;
  g_autoptr(SeqXmlText) value = NULL;
  SeqAttribute name;
  SeqSettingKind kind;

  if (!seq_xml_find_attribute(finder->xml, attr, "name", &name))
    return;
  kind = begin_setting(finder, name.value_start, name.value_end);
  if (kind == SEQ_SETTING_INERT || ((kind == SEQ_SETTING_CODE || kind == SEQ_SETTING_OTHER) &&
                                    is_plainly_silent(content, attr->content_end - attr->content_start)))
    return;
  value = seq_xml_text_of_content(finder->xml, attr);
  search_value(finder, kind, value);
}

/* Old graphs hold a reader's mapping as elements of the node. */
static void
search_elements(SeqUseFinder *finder, const SeqElement *element)
{
  SeqSource *source = seq_xml_get_source(finder->xml);

  finder->setting = (SeqToken){ 0 };
  search_code(finder, SEQ_SETTING_OTHER,
              &(SeqCode){ source, source->text + element->start, element->end - element->start });
}

static void
search_node(SeqUseFinder *finder)
{
  search_attributes(finder);
  for (const SeqElement *child = seq_element_child(finder->node, NULL); child != NULL;
       child = seq_element_next(child, NULL)) {
    if (seq_element_is(child, "attr"))
      search_attr(finder, child);
    else
      search_elements(finder, child);
  }
}

static void
search_parameter(SeqUseFinder *finder)
{
  const SeqElement *code = seq_clover_find_attr(finder->xml, finder->node, "dynamicValue");

  if (code != NULL)
    search_attr(finder, code);
}

static void
find_uses(SeqDocument *document, GPtrArray *uses)
{
  g_auto(SeqUseFinder) finder;
  const SeqElement *root;

  seq_use_finder_init(&finder, document, uses);
  root = seq_xml_get_root(finder.xml);
  for (finder.node = root; finder.node <= root + root->descendants; finder.node++) {
    if (finder.node->name[0] == 'N' && seq_element_is(finder.node, "Node"))
      search_node(&finder);
    else if (finder.node->descendants > 0 && seq_element_is(finder.node, "GraphParameter"))
      search_parameter(&finder);
  }
}

static gboolean
rename_use(SeqDocument *document, SeqUse *use, const char *name, SeqEdits *edits, GError **error)
{
  const char *label = seq_path_relative(document->root, use->path);
  const SeqCodeFile *file = NULL;

  if (!seq_ctl_can_spell(name))
    return seq_fail(error, SEQ_ERROR_REFUSED,
                    _("%s:%u: CTL2 calls this sequence by name, and cannot spell “%s”. Use ASCII letters, "
                      "digits and _, with no digit first, and no keyword."),
                    label, use->line, name);
  if (use->target_start == use->target_end)
    return seq_fail(error, SEQ_ERROR_REFUSED,
                    _("%s:%u: this call takes the name “%s” from a parameter or an entity, so it cannot be "
                      "rewritten. Write the name there first."),
                    label, use->line, use->target);
  if (strcmp(use->path, document->path) != 0 &&
      (file = seq_document_parse_input(document, &seq_code_file_parser, use->path, error)) == NULL)
    return FALSE;
  seq_edits_splice(edits, file != NULL ? file->source : document->source, use->target_start, use->target_end,
                   name);
  return TRUE;
}

const SeqUseOps seq_clover_use_ops = { find_uses, rename_use };
