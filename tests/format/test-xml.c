/* Our reading of values, and our splices, beside libxml2's own tree. */
#include <libxml/parser.h>
#include <string.h>

#include "seqfile/format/xml/seq-xml-edit-private.h"
#include "support/test-support.h"

static const char *
pick(GRand *random, const char *const *choices)
{
  return choices[g_rand_int_range(random, 0, (int)g_strv_length((GStrv)choices))];
}

static void
append_some(GString *out, GRand *random, const char *const *choices)
{
  for (int left = g_rand_int_range(random, 0, 5); left > 0; left--)
    g_string_append(out, pick(random, choices));
}

static void
append_element(GString *out, GRand *random, int depth)
{
  static const char *const in_value[] = { "x",    "é",     " ",       "\t",    "\r\n", "\n", "&amp;",
                                          "&lt;", "&#10;", "&#x10D;", "&own;", ">",    "/>", NULL };
  static const char *const in_content[] = { "y",
                                            "é",
                                            "\r\n",
                                            "\r",
                                            "&gt;",
                                            "&own;",
                                            "<!-- <a> -->",
                                            "<?p <b> ?>",
                                            "\n  ",
                                            "<![CDATA[]]>",
                                            "<![CDATA[<c>&amp;\r\n]]]>",
                                            NULL };
  static const char *const blanks[] = { " ", "\n\t", "  ", NULL };

  g_string_append(out, "<e");
  for (int i = 0; i < 3; i++) {
    char quote = g_rand_boolean(random) ? '"' : '\'';

    if (g_rand_int_range(random, 0, 4) == 0)
      continue;
    g_string_append_printf(out, "%s%c%s%c", pick(random, blanks), "abc"[i],
                           g_rand_boolean(random) ? "=" : " = ", quote);
    append_some(out, random, in_value);
    g_string_append_c(out, quote);
  }
  if (g_rand_int_range(random, 0, 4) == 0) {
    g_string_append(out, g_rand_boolean(random) ? "/>" : " />");
    return;
  }
  g_string_append_c(out, '>');
  append_some(out, random, in_content);
  for (int left = depth > 0 ? g_rand_int_range(random, 0, 4) : 0; left > 0; left--) {
    append_element(out, random, depth - 1);
    append_some(out, random, in_content);
  }
  g_string_append(out, g_rand_boolean(random) ? "</e>" : "</e\n>");
}

static GBytes *
random_document(GRand *random)
{
  static const char *const encodings[] = { "UTF-8", "UTF-16", "ISO-8859-1", "windows-1252", NULL };
  const char *encoding = pick(random, encodings);
  g_autoptr(GString) text = g_string_new(NULL);
  gsize size;
  char *bytes;

  g_string_printf(text, "<?xml version='1.0' encoding='%s'?>\n<!DOCTYPE e [<!ENTITY own 'o&amp;n'>]>",
                  encoding);
  append_element(text, random, 3);
  bytes = g_convert(text->str, -1, encoding, "UTF-8", NULL, &size, NULL);
  return g_bytes_new_take(bytes, size);
}

static SeqXml *
parse(GBytes *bytes)
{
  g_autoptr(GError) error = NULL;
  SeqXml *xml = seq_xml_parse(test_path("a.xml"), "a.xml", bytes, &error);

  g_assert_no_error(error);
  return xml;
}

static void
assert_same_element(const SeqXml *xml, const SeqElement *element, const xmlNode *node)
{
  static const char *const names[] = { "a", "b", "c", "new" };
  g_autoptr(GString) own_text = g_string_new(NULL);
  g_autofree char *text = seq_xml_dup_text(xml, element);
  const SeqElement *child = seq_element_child(element, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *value = seq_xml_dup_attribute(xml, element, names[i]);
    xmlChar *expected = xmlGetProp(node, (const xmlChar *)names[i]);

    g_assert_cmpstr(value, ==, (const char *)expected);
    xmlFree(expected);
  }
  for (const xmlNode *part = node->children; part != NULL; part = part->next) {
    if (part->type == XML_TEXT_NODE || part->type == XML_CDATA_SECTION_NODE) {
      g_string_append(own_text, part->content != NULL ? (const char *)part->content : "");
    } else if (part->type == XML_ELEMENT_NODE) {
      g_assert_nonnull(child);
      assert_same_element(xml, child, part);
      child = seq_element_next(child, NULL);
    }
  }
  g_assert_null(child);
  g_assert_cmpstr(text, ==, own_text->str);
}

static void
assert_reads_as_libxml(const SeqXml *xml)
{
  gsize size;
  const char *data = g_bytes_get_data(seq_xml_get_source(xml)->bytes, &size);
  xmlDoc *tree = xmlReadMemory(data, (int)size, NULL, NULL, XML_PARSE_NOENT | XML_PARSE_NONET);

  g_assert_nonnull(tree);
  assert_same_element(xml, seq_xml_get_root(xml), xmlDocGetRootElement(tree));
  xmlFreeDoc(tree);
}

static SeqXml *
parse_edited(const SeqXml *xml, SeqEdits *edits)
{
  g_autoptr(GError) error = NULL;
  SeqXml *edited;

  seq_edits_seal(edits, &error);
  g_assert_no_error(error);
  edited = parse(edits->files->len > 0 ? ((SeqFileEdit *)edits->files->pdata[0])->after->bytes
                                       : seq_xml_get_source(xml)->bytes);
  assert_reads_as_libxml(edited);
  return edited;
}

static void
test_values_read_back(void)
{
  static const char *const typed[] = { "a",  "\"", "'",  "<", "&", "]]>", "]", ">",
                                       "\n", "\r", "\t", "€", "č", "😀",   NULL };
  g_autoptr(GRand) random = g_rand_new_with_seed(11);

  for (int round = 0; round < 600; round++) {
    g_autoptr(GBytes) bytes = random_document(random);
    g_autoptr(SeqXml) xml = parse(bytes);
    g_autoptr(SeqEdits) edits = seq_edits_new();
    g_autoptr(GString) value = g_string_new("v");
    guint last = seq_xml_get_root(xml)->descendants;
    const char *name = g_rand_boolean(random) ? "b" : "new";
    g_autoptr(SeqXml) edited = NULL;
    g_autofree char *attribute = NULL;
    g_autofree char *text = NULL;

    assert_reads_as_libxml(xml);
    append_some(value, random, typed);
    seq_xml_set_attribute(xml, seq_xml_get_root(xml) + last, name, value->str, edits);
    seq_xml_set_text(xml, seq_xml_get_root(xml) + last, value->str, edits);
    edited = parse_edited(xml, edits);
    attribute = seq_xml_dup_attribute(edited, seq_xml_get_root(edited) + last, name);
    text = seq_xml_dup_text(edited, seq_xml_get_root(edited) + last);
    g_assert_cmpstr(attribute, ==, value->str);
    g_assert_cmpstr(text, ==, value->str);
  }
}

static void
test_insert_then_remove(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(12);

  for (int round = 0; round < 600; round++) {
    g_autoptr(GBytes) bytes = random_document(random);
    g_autoptr(SeqXml) xml = parse(bytes);
    g_autoptr(SeqEdits) insertion = seq_edits_new();
    g_autoptr(SeqEdits) removal = seq_edits_new();
    g_autoptr(SeqXml) longer = NULL;
    g_autoptr(SeqXml) restored = NULL;
    const SeqElement *root = seq_xml_get_root(xml);
    const SeqElement *added;

    if (root->descendants == 0)
      continue;
    (g_rand_boolean(random) ? seq_xml_insert_after : seq_xml_insert_before)(
        xml, root + g_rand_int_range(random, 1, (int)root->descendants + 1), "<new/>", insertion);
    longer = parse_edited(xml, insertion);
    for (added = seq_xml_get_root(longer); !seq_element_is(added, "new");)
      added++;
    seq_xml_remove(longer, added, removal);
    restored = parse_edited(longer, removal);
    g_assert_cmpstr(seq_xml_get_source(restored)->text, ==, seq_xml_get_source(xml)->text);
  }
}

static void
test_replace_in_code(void)
{
  static const char text[] = "<e a='f(&quot;old&quot;)&#10;'>x<![CDATA[f(old)]]></e>";
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
  g_autoptr(SeqXml) xml = parse(bytes);
  g_autoptr(SeqEdits) edits = seq_edits_new();
  g_autoptr(SeqXmlText) content = seq_xml_text_of_content(xml, seq_xml_get_root(xml));
  g_autoptr(SeqXmlText) value = NULL;
  g_autoptr(SeqXml) edited = NULL;
  SeqAttribute attribute;

  g_assert_true(seq_xml_find_attribute(xml, seq_xml_get_root(xml), "a", &attribute));
  value = seq_xml_text_of_attribute(xml, &attribute);
  g_assert_true(seq_xml_replace_in_text(xml, value, 2, 7, "'<'", edits));
  g_assert_true(seq_xml_replace_in_text(xml, content, 3, 6, "<", edits));
  g_assert_false(seq_xml_replace_in_text(xml, content, 0, 2, "across", edits));
  edited = parse_edited(xml, edits);
  g_assert_cmpstr(seq_xml_get_source(edited)->text, ==,
                  "<e a='f(&apos;&lt;&apos;)&#10;'>x<![CDATA[f(<)]]></e>");
}

int
main(int argc, char **argv)
{
  test_init(&argc, &argv);
  g_test_add_func("/xml/values-read-back", test_values_read_back);
  g_test_add_func("/xml/insert-then-remove", test_insert_then_remove);
  g_test_add_func("/xml/replace-in-code", test_replace_in_code);
  return g_test_run();
}
