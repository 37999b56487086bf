#include "seqfile/format/clover/seq-clover-graph-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/format/clover/seq-clover-definition-private.h"
#include "seqfile/format/clover/seq-clover-element-private.h"
#include "seqfile/format/clover/seq-clover-graph-edit-private.h"
#include "seqfile/format/clover/seq-clover-url-private.h"

struct _SeqCloverGraph {
  SeqCloverDocument parent_instance;
  SeqXml *xml;
  GPtrArray *elements; /* each sequence's SeqElement */
};

G_DEFINE_FINAL_TYPE(SeqCloverGraph, seq_clover_graph, SEQ_TYPE_CLOVER_DOCUMENT)

const SeqXml *
seq_clover_graph_get_xml(SeqCloverGraph *self)
{
  return self->xml;
}

const SeqElement *
seq_clover_graph_get_element(SeqCloverGraph *self, SeqSequence *sequence)
{
  return self->elements->pdata[sequence->ordinal];
}

static gboolean
is_valid_id(const char *id)
{
  for (const char *at = id; *at != '\0'; at++) {
    if (!g_ascii_isalnum(*at) && *at != '_')
      return FALSE;
  }
  return *id != '\0';
}

static void
read_id(SeqCloverGraph *self, SeqSequence *sequence, const SeqElement *element)
{
  g_autofree char *written = seq_clover_dup_setting(self->xml, element, "id");
  gboolean known;

  if (written == NULL) {
    seq_sequence_add_invalid(sequence, "id",
                             _("it has no id, so the engine refuses the graph; any edit gives it one"));
    return;
  }
  sequence->id = seq_clover_resolve(SEQ_DOCUMENT(self), sequence, "id", written, TRUE, &known);
  if (known && !is_valid_id(sequence->id))
    seq_sequence_add_invalid(
        sequence, "id", _("the engine refuses the id “%s”; use only letters, digits and “_”"), sequence->id);
}

/* Returns whether the element has a type that the engine knows. */
static gboolean
read_type(SeqCloverGraph *self, SeqSequence *sequence, const SeqElement *element)
{
  g_autofree char *written = seq_clover_dup_setting(self->xml, element, "type");
  g_autofree char *type = NULL;
  gboolean known = FALSE;

  if (written == NULL) {
    seq_sequence_add_invalid(sequence, "type",
                             _("it has no type, so the engine refuses the graph; any edit sets it"));
    return FALSE;
  }
  type = seq_clover_resolve(SEQ_DOCUMENT(self), sequence, "type", written, TRUE, &known);
  if (!known)
    return FALSE;
  sequence->persistent =
      strcmp(type, SEQ_CLOVER_PERSISTENT) == 0 || strcmp(type, "org.jetel.sequence.SimpleSequence") == 0;
  if (sequence->persistent || strcmp(type, SEQ_CLOVER_IN_MEMORY) == 0 ||
      strcmp(type, "org.jetel.sequence.PrimitiveSequence") == 0)
    return TRUE;
  seq_sequence_add_invalid(sequence, "type",
                           _("the engine knows no sequence of type “%s”; any edit sets a known one"), type);
  return FALSE;
}

static const SeqProperties *
open_config(SeqDocument *document, SeqSequence *sequence)
{
  g_autoptr(GError) error = NULL;
  const SeqProperties *config = NULL;
  gboolean known;
  g_autofree char *url =
      seq_clover_resolve(document, sequence, "seqConfig", sequence->config_url, TRUE, &known);

  if (!known)
    return NULL;
  sequence->config_path = seq_clover_url_to_path(document, url, &error);
  if (sequence->config_path != NULL)
    config = seq_document_parse_input(document, &seq_properties_parser, sequence->config_path, &error);
  if (sequence->config_path == NULL)
    seq_sequence_add_problem(sequence, SEQ_PROBLEM_MISSING_CONFIG, "seqConfig", TRUE,
                             _("the link to “%s” is broken: %s"), sequence->config_url, error->message);
  else if (config == NULL)
    seq_sequence_add_problem(sequence, SEQ_PROBLEM_MISSING_CONFIG, "seqConfig", TRUE,
                             _("the link to “%s” is broken: %s; restore that file, or remove the link"),
                             sequence->config_url, error->message);
  return config;
}

static void
read_link(SeqDocument *document, SeqSequence *sequence, gboolean has_type)
{
  const SeqProperties *config = open_config(document, sequence);
  gboolean names_file;

  if (config == NULL) {
    sequence->definition->kind = sequence->persistent ? SEQ_KIND_FILE : SEQ_KIND_COUNTER;
    return;
  }
  names_file = g_strcmp0(seq_properties_get(config, "fileURL"), "") > 0;
  if (!has_type)
    sequence->persistent = names_file;
  else if (sequence->persistent && !names_file)
    seq_sequence_add_problem(sequence, SEQ_PROBLEM_LINK_TYPE_MISMATCH, "type", TRUE,
                             _("the link is persistent but %s names no state file, so the engine refuses the "
                               "graph; choose a state file, or none"),
                             config->source->label);
  else if (!sequence->persistent && names_file)
    seq_sequence_add_problem(sequence, SEQ_PROBLEM_LINK_TYPE_MISMATCH, "type", FALSE,
                             _("the link is not persistent, so each run restarts although %s names a state "
                               "file; choose a state file, or none"),
                             config->source->label);
  seq_clover_define_from_config(document, sequence, config);
}

static void
read_internal(SeqCloverGraph *self, SeqSequence *sequence, const SeqElement *element, gboolean has_type)
{
  g_autoptr(SeqFields) written = seq_fields_new();

  for (gsize i = 0; i < G_N_ELEMENTS(seq_clover_settings); i++) {
    g_autofree char *value = seq_clover_dup_setting(self->xml, element, seq_clover_settings[i].key);

    seq_fields_set(written, seq_clover_settings[i].field, value);
  }
  if (!has_type)
    sequence->persistent = seq_fields_is_filled(written, SEQ_FIELD_FILE);
  if (!sequence->persistent)
    seq_fields_set(written, SEQ_FIELD_FILE, NULL);
  seq_clover_define(SEQ_DOCUMENT(self), sequence, written, SEQ_CLOVER_IN_XML);
}

static void
read_sequence(SeqCloverGraph *self, const SeqElement *element)
{
  SeqSequence *sequence = seq_document_add_sequence(SEQ_DOCUMENT(self), element->start);
  gboolean has_type;

  g_ptr_array_add(self->elements, (gpointer)element);
  read_id(self, sequence, element);
  has_type = read_type(self, sequence, element);
  sequence->config_url = seq_clover_dup_setting(self->xml, element, "seqConfig");
  if (sequence->config_url != NULL)
    read_link(SEQ_DOCUMENT(self), sequence, has_type);
  else
    read_internal(self, sequence, element, has_type);
}

/* The sequences that the engine ends up with: the last of each id, in the place of the first. */
static GPtrArray *
list_live(GPtrArray *sequences)
{
  g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
  GPtrArray *live = g_ptr_array_sized_new(sequences->len);

  for (guint i = 0; i < sequences->len; i++) {
    SeqSequence *sequence = sequences->pdata[i];
    guint place = sequence->id != NULL ? GPOINTER_TO_UINT(g_hash_table_lookup(places, sequence->id)) : 0;

    if (place > 0) {
      SeqSequence *hidden = live->pdata[place - 1];

      seq_sequence_add_problem(
          hidden, SEQ_PROBLEM_DUPLICATE_ID, "id", TRUE,
          _("the sequence at line %u has the id “%s” too, and hides this one; remove this one"),
          sequence->line, sequence->id);
      hidden->id_repeats = sequence->id_repeats = TRUE;
      live->pdata[place - 1] = sequence;
    } else if (sequence->id != NULL) {
      g_ptr_array_add(live, sequence);
      g_hash_table_insert(places, sequence->id, GUINT_TO_POINTER(live->len));
    }
  }
  return live;
}

/* The first sequence to name a missing state file creates it, and the last of a name is the one CTL2 gets. */
static void
relate_sequences(GPtrArray *sequences)
{
  g_autoptr(GPtrArray) live = list_live(sequences);
  g_autoptr(GHashTable) by_store = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint i = 0; i < live->len; i++) {
    SeqSequence *sequence = live->pdata[i];
    char *store = sequence->definition->store_key;
    const char *name = seq_sequence_get_name(sequence);
    SeqSequence *first = store != NULL ? g_hash_table_lookup(by_store, store) : NULL;
    SeqSequence *namesake = name != NULL ? g_hash_table_lookup(by_name, name) : NULL;

    if (first != NULL)
      sequence->definition->initial = first->definition->start;
    else if (store != NULL)
      g_hash_table_insert(by_store, store, sequence);
    if (namesake != NULL)
      namesake->name_is_taken = TRUE;
    if (name != NULL)
      g_hash_table_insert(by_name, (gpointer)name, sequence);
  }
}

static gboolean
load(SeqDocument *document, GBytes *bytes, GError **error)
{
  SeqCloverGraph *self = SEQ_CLOVER_GRAPH(document);
  const SeqElement *root;
  const SeqElement *global;

  if ((self->xml = seq_xml_parse(document->path, document->label, bytes, error)) == NULL)
    return FALSE;
  document->source = seq_source_ref(seq_xml_get_source(self->xml));
  root = seq_xml_get_root(self->xml);
  if (!seq_element_is(root, "Graph"))
    return seq_fail(error, SEQ_ERROR_WRONG_FORMAT,
                    _("%s:%u: this is not a graph: its root is <%s>, not <Graph>"), document->label,
                    seq_source_line_at(document->source, root->start), root->name);

  global = seq_element_child(root, "Global");
  document->problem = seq_xml_describe_mislabel(self->xml, NULL);
  if (document->problem == NULL && (global == NULL || !seq_xml_find_attribute(self->xml, root, "name", NULL)))
    document->problem =
        g_strdup_printf(_("%s:%u: the engine refuses a <Graph> without a name and a <Global>"),
                        document->label, seq_source_line_at(document->source, root->start));
  self->parent_instance.parameters =
      seq_parameters_new(document, seq_parameter_list_of_graph(self->xml), error);
  if (self->parent_instance.parameters == NULL)
    return FALSE;

  if (!seq_document_check_room(document, seq_element_count(global, "Sequence"), error))
    return FALSE;
  for (guint i = 1; global != NULL && i <= global->descendants; i++) {
    if (seq_element_is(global + i, "Sequence"))
      read_sequence(self, global + i);
  }
  if (document->sequences->len > 1)
    relate_sequences(document->sequences);
  return TRUE;
}

static void
seq_clover_graph_finalize(GObject *object)
{
  SeqCloverGraph *self = SEQ_CLOVER_GRAPH(object);

  g_clear_pointer(&self->xml, seq_xml_free);
  g_ptr_array_unref(self->elements);
  G_OBJECT_CLASS(seq_clover_graph_parent_class)->finalize(object);
}

static void
seq_clover_graph_class_init(SeqCloverGraphClass *klass)
{
  SeqDocumentClass *document_class = SEQ_DOCUMENT_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = seq_clover_graph_finalize;
  document_class->format_name = "clover-graph";
  document_class->load = load;
  document_class->uses = &seq_clover_use_ops;
  document_class->diagram = &seq_clover_diagram_ops;
  seq_clover_graph_install_edits(document_class);
}

static void
seq_clover_graph_init(SeqCloverGraph *self)
{
  self->elements = g_ptr_array_new();
}
