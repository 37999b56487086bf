#include "seqfile/format/clover/seq-clover-graph-edit-private.h"

#include <string.h>

#include "seqfile/format/clover/seq-clover-definition-private.h"
#include "seqfile/format/clover/seq-clover-element-private.h"
#include "seqfile/format/clover/seq-clover-graph-private.h"

#define ID_PREFIX "Sequence"

/* As Clover Designer orders them. */
static const char *const ATTRIBUTES[] = { "cached",    "fileURL", "id",   "name",
                                          "seqConfig", "start",   "step", "type" };

static const SeqXml *
xml_of(SeqDocument *document)
{
  return seq_clover_graph_get_xml(SEQ_CLOVER_GRAPH(document));
}

static const char *
type_name(gboolean persistent)
{
  return persistent ? SEQ_CLOVER_PERSISTENT : SEQ_CLOVER_IN_MEMORY;
}

/* Every number that follows "Sequence" anywhere in the file. An id that only code still mentions is taken
 * too: a new sequence must not start to serve that code. */
static GHashTable *
find_taken_ids(SeqDocument *document)
{
  GHashTable *taken = g_hash_table_new(NULL, NULL);

  for (const char *at = document->source->text; (at = strstr(at, ID_PREFIX)) != NULL;) {
    at += strlen(ID_PREFIX);
    if (g_ascii_isdigit(*at))
      g_hash_table_add(taken, GUINT_TO_POINTER((guint)g_ascii_strtoull(at, NULL, 10)));
  }
  for (guint i = 0; i < document->sequences->len; i++) {
    const char *id = seq_sequence_get_id(document->sequences->pdata[i]);

    if (id != NULL && g_str_has_prefix(id, ID_PREFIX))
      g_hash_table_add(taken, GUINT_TO_POINTER((guint)g_ascii_strtoull(id + strlen(ID_PREFIX), NULL, 10)));
  }
  return taken;
}

static void
set_free_id(SeqFields *attributes, GHashTable *taken, guint *number)
{
  g_autofree char *id = NULL;

  while (!g_hash_table_add(taken, GUINT_TO_POINTER(*number)))
    ++*number;
  id = g_strdup_printf(ID_PREFIX "%u", *number);
  seq_fields_set(attributes, "id", id);
}

static SeqFields *
dup_attributes(const SeqFields *fields)
{
  SeqFields *attributes = seq_fields_new();

  for (gsize i = 0; i < G_N_ELEMENTS(seq_clover_settings); i++) {
    const SeqCloverSetting *setting = &seq_clover_settings[i];
    const char *text = seq_fields_get(fields, setting->field);
    g_autofree char *value =
        text != NULL ? seq_clover_write_field(setting->field, text, SEQ_CLOVER_IN_XML) : NULL;

    seq_fields_set(attributes, setting->key, value);
  }
  return attributes;
}

static char *
make_element(const SeqXml *xml, const SeqFields *attributes)
{
  const char *pairs[2 * G_N_ELEMENTS(ATTRIBUTES) + 1] = { NULL };

  for (gsize i = 0; i < G_N_ELEMENTS(ATTRIBUTES); i++) {
    pairs[2 * i] = ATTRIBUTES[i];
    if (seq_fields_is_filled(attributes, ATTRIBUTES[i]))
      pairs[2 * i + 1] = seq_fields_get(attributes, ATTRIBUTES[i]);
  }
  return g_string_free(g_string_append(seq_xml_open_tag(xml, "Sequence", seq_xml_get_root(xml), pairs), "/>"),
                       FALSE);
}

/* Designer puts sequences after the parameters, and before these. */
static const SeqElement *
find_follower(const SeqElement *global)
{
  static const char *const followers[] = { "LookupTable", "Note", "RichTextNote", "Dictionary", NULL };
  const SeqElement *child = seq_element_child(global, NULL);

  while (child != NULL && !g_strv_contains(followers, child->name))
    child = seq_element_next(child, NULL);
  return child;
}

/* New sequences go last, since a component may use "the graph's first sequence". */
static void
insert_elements(SeqDocument *document, GPtrArray *markups, SeqEdits *edits)
{
  const SeqXml *xml = xml_of(document);
  const SeqElement *root = seq_xml_get_root(xml);
  const SeqElement *global = seq_element_child(root, "Global");
  const SeqElement *follower = find_follower(global);
  GPtrArray *sequences = document->sequences;
  g_autofree char *joined = NULL;
  g_autofree char *wrapped = NULL;

  if (global != NULL && global->descendants > 0) {
    for (guint i = 0; i < markups->len; i++) {
      if (sequences->len > 0)
        seq_xml_insert_after(
            xml,
            seq_clover_graph_get_element(SEQ_CLOVER_GRAPH(document), sequences->pdata[sequences->len - 1]),
            markups->pdata[i], edits);
      else if (follower != NULL)
        seq_xml_insert_before(xml, follower, markups->pdata[i], edits);
      else
        seq_xml_append_child(xml, global, markups->pdata[i], edits);
    }
    return;
  }
  g_ptr_array_add(markups, NULL);
  joined = g_strjoinv("\n", (GStrv)markups->pdata);
  wrapped = g_strconcat("<Global>\n", joined, "\n</Global>", NULL);
  if (global != NULL)
    seq_xml_append_child(xml, global, joined, edits);
  else if (root->descendants > 0)
    seq_xml_insert_before(xml, root + 1, wrapped, edits);
  else
    seq_xml_append_child(xml, root, wrapped, edits);
}

static gboolean
add(SeqDocument *document, const SeqFields *fields, SeqEdits *edits, GError **error)
{
  g_autoptr(GPtrArray) markups = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) taken = find_taken_ids(document);
  g_autoptr(SeqFields) attributes = dup_attributes(fields);
  guint number = 0;

  set_free_id(attributes, taken, &number);
  seq_fields_set(attributes, "type", type_name(seq_fields_is_filled(fields, SEQ_FIELD_FILE)));
  g_ptr_array_add(markups, make_element(xml_of(document), attributes));
  insert_elements(document, markups, edits);
  return TRUE;
}

static gboolean
add_links(SeqDocument *document, GPtrArray *shared, SeqEdits *edits, GError **error)
{
  g_autoptr(GPtrArray) markups = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) taken = find_taken_ids(document);
  guint number = 0;

  for (guint i = 0; i < shared->len; i++) {
    SeqSequence *sequence = shared->pdata[i];
    g_autoptr(SeqFields) attributes = seq_fields_new();
    g_autofree char *url = seq_document_make_url(document, sequence->path);

    set_free_id(attributes, taken, &number);
    seq_fields_set(attributes, "seqConfig", url);
    seq_fields_set(attributes, "type", type_name(sequence->persistent));
    g_ptr_array_add(markups, make_element(xml_of(document), attributes));
  }
  insert_elements(document, markups, edits);
  return TRUE;
}

/* Sets the attributes, removing the empty ones; and mends a wrong type or a missing id on the way. */
static void
update_element(SeqDocument *document, SeqSequence *sequence, SeqFields *attributes, gboolean persistent,
               SeqEdits *edits)
{
  const SeqElement *element = seq_clover_graph_get_element(SEQ_CLOVER_GRAPH(document), sequence);

  if (persistent != sequence->persistent ||
      seq_sequence_has_problem_like(sequence, &(SeqProblem){ SEQ_PROBLEM_INVALID_DEFINITION, "type" }))
    seq_fields_set(attributes, "type", type_name(persistent));
  if (sequence->id == NULL) {
    g_autoptr(GHashTable) taken = find_taken_ids(document);
    guint number = sequence->ordinal;

    set_free_id(attributes, taken, &number);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(ATTRIBUTES); i++) {
    const char *value = seq_fields_get(attributes, ATTRIBUTES[i]);

    if (value != NULL)
      seq_clover_set_setting(xml_of(document), element, ATTRIBUTES[i], *value != '\0' ? value : NULL, edits);
  }
}

static gboolean
set(SeqDocument *document, SeqSequence *sequence, const SeqFields *changes, SeqEdits *edits, GError **error)
{
  g_autoptr(SeqFields) attributes =
      seq_sequence_is_linked(sequence) ? seq_fields_new() : dup_attributes(changes);
  gboolean persistent = seq_fields_get(changes, SEQ_FIELD_FILE) != NULL
                            ? seq_fields_is_filled(changes, SEQ_FIELD_FILE)
                            : sequence->persistent;

  update_element(document, sequence, attributes, persistent, edits);
  return TRUE;
}

static gboolean
remove_sequence(SeqDocument *document, SeqSequence *sequence, SeqEdits *edits, GError **error)
{
  seq_xml_remove(xml_of(document), seq_clover_graph_get_element(SEQ_CLOVER_GRAPH(document), sequence), edits);
  return TRUE;
}

/* Attributes that are not part of the definition stay on the link, so that internalizing finds them. */
static gboolean
set_link(SeqDocument *document, SeqSequence *sequence, const char *path, gboolean persistent, SeqEdits *edits,
         GError **error)
{
  g_autoptr(SeqFields) attributes = seq_fields_new();

  for (gsize i = 0; i < G_N_ELEMENTS(seq_clover_settings) && !seq_sequence_is_linked(sequence); i++) {
    if (seq_fields_is_filled(sequence->fields, seq_clover_settings[i].field))
      seq_fields_set(attributes, seq_clover_settings[i].key, "");
  }
  if (g_strcmp0(sequence->config_path, path) != 0) {
    g_autofree char *url = seq_document_make_url(document, path);

    seq_fields_set(attributes, "seqConfig", url);
  }
  update_element(document, sequence, attributes, persistent, edits);
  return TRUE;
}

static gboolean
embed(SeqDocument *document, SeqSequence *sequence, SeqEdits *edits, GError **error)
{
  g_autoptr(SeqFields) fields = seq_fields_new();
  g_autoptr(SeqFields) attributes = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS(seq_clover_settings); i++) {
    const char *field = seq_clover_settings[i].field;
    /* What a .cfg leaves out is 0 to the engine, while an element must say so. */
    const char *text = seq_fields_is_filled(sequence->fields, field)
                           ? seq_fields_get(sequence->fields, field)
                           : seq_fields_get(sequence->resolved, field);

    seq_fields_set(fields, field, text != NULL ? text : "");
  }
  if (!sequence->persistent)
    seq_fields_set(fields, SEQ_FIELD_FILE, NULL);
  else if (!seq_fields_is_filled(fields, SEQ_FIELD_NAME))
    seq_fields_set(fields, SEQ_FIELD_NAME, sequence->id);
  attributes = dup_attributes(fields);
  seq_fields_set(attributes, "seqConfig", "");
  update_element(document, sequence, attributes, sequence->persistent, edits);
  return TRUE;
}

void
seq_clover_graph_install_edits(SeqDocumentClass *klass)
{
  klass->add = add;
  klass->set = set;
  klass->remove = remove_sequence;
  klass->add_links = add_links;
  klass->set_link = set_link;
  klass->embed = embed;
}
