/* The two formats, and how a file of either is read. */
#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/format/kettle/seq-kettle-connection-private.h"
#include "seqfile/format/kettle/seq-kettle-edit-private.h"
#include "seqfile/format/kettle/seq-kettle-references-private.h"
#include "seqfile/format/kettle/seq-kettle-scope-private.h"
#include "seqfile/format/kettle/seq-kettle-step-private.h"
#include "seqfile/format/kettle/seq-kettle-texts-private.h"

static const SeqKettleTool pentaho = {
  .name = "Pentaho",
  .root = "transformation",
  .step = "step",
  .add_variables = seq_pentaho_add_variables,
  .connections = &seq_pentaho_connection_ops,
};

static const SeqKettleTool hop = {
  .name = "Hop",
  .root = "pipeline",
  .step = "transform",
  .is_hop = TRUE,
  .add_variables = seq_hop_add_variables,
  .connections = &seq_hop_connection_ops,
};

static void
free_step(gpointer data)
{
  SeqKettleStep *step = data;

  g_free(step->name);
  g_free(step->type);
  g_ptr_array_unref(step->inputs);
  g_ptr_array_unref(step->outputs);
  g_free(step);
}

static void
index_first(GHashTable *table, const char *name, gconstpointer value)
{
  g_autofree char *folded = seq_kettle_fold(name);

  if (!g_hash_table_contains(table, folded))
    g_hash_table_insert(table, g_steal_pointer(&folded), (gpointer)value);
}

static void
read_step(SeqKettleDocument *self, const SeqElement *element)
{
  SeqKettleStep *step = g_new0(SeqKettleStep, 1);

  step->element = element;
  step->name = seq_kettle_dup_text(self->xml, element, "name");
  step->type = seq_kettle_dup_text(self->xml, element, "type");
  step->inputs = g_ptr_array_new();
  step->outputs = g_ptr_array_new();
  g_ptr_array_add(self->steps, step);
  index_first(self->steps_by_name, step->name, step);
}

static void
read_hop(SeqKettleDocument *self, const SeqElement *element)
{
  g_autofree char *from = seq_kettle_dup_text(self->xml, element, "from");
  g_autofree char *to = seq_kettle_dup_text(self->xml, element, "to");
  SeqKettleHop read = {
    .element = element,
    .from = seq_kettle_find_step(self, from),
    .to = seq_kettle_find_step(self, to),
    .enabled = seq_element_child(element, "enabled") == NULL || seq_kettle_is_true(self, element, "enabled"),
  };
  SeqKettleHop *kept;

  if (read.from == NULL || read.to == NULL || from[0] == '\0' || to[0] == '\0')
    return;
  kept = g_memdup2(&read, sizeof read);
  g_ptr_array_add(self->hops, kept);
  g_ptr_array_add(read.from->outputs, kept);
  g_ptr_array_add(read.to->inputs, kept);
}

static void
read_frame(SeqKettleDocument *self, const SeqElement *root)
{
  const SeqElement *element;

  for (element = seq_element_child(root, NULL); element != NULL; element = seq_element_next(element, NULL)) {
    if (seq_element_is(element, self->tool->step)) {
      read_step(self, element);
    } else if (seq_element_is(element, "connection")) {
      g_autofree char *name = seq_kettle_dup_text(self->xml, element, "name");

      index_first(self->connections, name, element);
    }
  }
  for (element = seq_kettle_find(root, "order/hop"); element != NULL;
       element = seq_element_next(element, "hop"))
    read_hop(self, element);
}

static gboolean
load(SeqDocument *document, GBytes *bytes, GError **error)
{
  SeqKettleDocument *self = SEQ_KETTLE_DOCUMENT(document);
  const SeqElement *root;

  self->xml = seq_xml_parse(document->path, document->label, bytes, error);
  if (self->xml == NULL)
    return FALSE;
  document->source = seq_source_ref(seq_xml_get_source(self->xml));
  root = seq_xml_get_root(self->xml);
  if (!seq_element_is(root, self->tool->root))
    return seq_fail(error, SEQ_ERROR_WRONG_FORMAT,
                    _("%s:%u: %s cannot open this file: its root element is <%s>, not <%s>"), document->label,
                    seq_source_line_at(document->source, root->start), self->tool->name, root->name,
                    self->tool->root);
  document->problem = seq_xml_describe_mislabel(self->xml, NULL);
  if (!seq_document_check_room(document, seq_element_count(root, self->tool->step), error))
    return FALSE;
  read_frame(self, root);
  seq_kettle_read_sequences(self);
  return TRUE;
}

/* Variables are resolved, since a shared file does not have the tool's. */
static SeqFields *
dup_shared_fields(SeqDocument *document, SeqSequence *sequence, GError **error)
{
  static const char *const keys[] = { SEQ_FIELD_NAME, SEQ_FIELD_KIND, SEQ_FIELD_START, SEQ_FIELD_STEP,
                                      SEQ_FIELD_MAX };
  SeqFields *fields;

  if (seq_sequence_get_definition(sequence, error) == NULL)
    return NULL;
  if (!g_str_equal(sequence->definition->kind, SEQ_KIND_COUNTER)) {
    seq_sequence_fail(sequence, error, SEQ_ERROR_REFUSED,
                      _("“%s” is no counter, and only counters can be exported"), sequence->id);
    return NULL;
  }
  fields = seq_fields_new();
  for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
    seq_fields_set(fields, keys[i], seq_fields_get(sequence->resolved, keys[i]));
  return fields;
}

typedef SeqDocumentClass SeqKettleDocumentClass;
GType seq_kettle_document_get_type(void);
G_DEFINE_ABSTRACT_TYPE(SeqKettleDocument, seq_kettle_document, SEQ_TYPE_DOCUMENT)

static void
seq_kettle_document_finalize(GObject *object)
{
  SeqKettleDocument *self = SEQ_KETTLE_DOCUMENT(object);

  g_clear_pointer(&self->scope, seq_kettle_scope_free);
  g_clear_pointer(&self->texts, seq_kettle_texts_free);
  g_hash_table_unref(self->connections);
  g_clear_pointer(&self->counters, g_hash_table_unref);
  g_ptr_array_unref(self->numbering_steps);
  g_hash_table_unref(self->steps_by_name);
  g_ptr_array_unref(self->hops);
  g_ptr_array_unref(self->steps);
  g_clear_pointer(&self->xml, seq_xml_free);
  G_OBJECT_CLASS(seq_kettle_document_parent_class)->finalize(object);
}

static void
seq_kettle_document_class_init(SeqKettleDocumentClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = seq_kettle_document_finalize;
  klass->shared_extension = ".sequence";
  klass->load = load;
  klass->expand = seq_kettle_expand;
  klass->draft = seq_kettle_draft;
  klass->add = seq_kettle_add;
  klass->set = seq_kettle_set;
  klass->remove = seq_kettle_remove;
  klass->review = seq_kettle_review;
  klass->follow = seq_kettle_follow;
  klass->follower_mark = SEQ_STEP_INJECTION;
  klass->dup_shared_fields = dup_shared_fields;
  klass->uses = &seq_kettle_use_ops;
  klass->diagram = &seq_kettle_diagram_ops;
}

static void
seq_kettle_document_init(SeqKettleDocument *self)
{
  self->steps = g_ptr_array_new_with_free_func(free_step);
  self->hops = g_ptr_array_new_with_free_func(g_free);
  self->steps_by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  self->numbering_steps = g_ptr_array_new();
  self->connections = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

typedef SeqKettleDocument SeqPentahoDocument;
typedef SeqKettleDocumentClass SeqPentahoDocumentClass;
GType seq_pentaho_document_get_type(void);
G_DEFINE_FINAL_TYPE(SeqPentahoDocument, seq_pentaho_document, seq_kettle_document_get_type())

static void
seq_pentaho_document_class_init(SeqPentahoDocumentClass *klass)
{
  klass->format_name = SEQ_FORMAT_PENTAHO;
}

static void
seq_pentaho_document_init(SeqPentahoDocument *self)
{
  self->tool = &pentaho;
}

typedef SeqKettleDocument SeqHopDocument;
typedef SeqKettleDocumentClass SeqHopDocumentClass;
GType seq_hop_document_get_type(void);
G_DEFINE_FINAL_TYPE(SeqHopDocument, seq_hop_document, seq_kettle_document_get_type())

static void
seq_hop_document_class_init(SeqHopDocumentClass *klass)
{
  klass->format_name = SEQ_FORMAT_HOP;
}

static void
seq_hop_document_init(SeqHopDocument *self)
{
  self->tool = &hop;
}

const SeqFormat seq_kettle_formats[] = {
  { ".ktr", SEQ_FILE_JOB, SEQ_LIMIT_DOCUMENT_BYTES, seq_pentaho_document_get_type },
  { ".hpl", SEQ_FILE_JOB, SEQ_LIMIT_DOCUMENT_BYTES, seq_hop_document_get_type },
  { NULL },
};
