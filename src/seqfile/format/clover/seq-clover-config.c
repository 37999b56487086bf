#include "seqfile/format/clover/seq-clover-config-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/format/clover/seq-clover-definition-private.h"

struct _SeqCloverConfig {
  SeqCloverDocument parent_instance;
  SeqProperties *properties;
};

G_DEFINE_FINAL_TYPE(SeqCloverConfig, seq_clover_config, SEQ_TYPE_CLOVER_DOCUMENT)

static gboolean
is_sequence_type(const char *type)
{
  return type != NULL && (strstr(type, "_SEQUENCE") != NULL || strstr(type, "Sequence") != NULL);
}

/* Connections, lookup tables and other programs' settings have the same extension. */
static gboolean
defines_sequence(const SeqProperties *properties)
{
  static const char UTF16_START[] = "s\0t\0a\0r\0t";
  const char *type = seq_properties_get(properties, "type");
  guint known = 0;

  if (is_sequence_type(type) || memmem(properties->source->text, properties->source->length, UTF16_START,
                                       sizeof UTF16_START - 1) != NULL)
    return TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS(seq_clover_settings); i++)
    known += seq_properties_get(properties, seq_clover_settings[i].key) != NULL;
  if (known > 0 && known == g_hash_table_size(properties->by_key))
    return TRUE;
  return type == NULL && known >= 2 && seq_properties_get(properties, "dbURL") == NULL &&
         (seq_properties_get(properties, "start") != NULL || seq_properties_get(properties, "step") != NULL);
}

static gboolean
load(SeqDocument *document, GBytes *bytes, GError **error)
{
  SeqCloverConfig *self = SEQ_CLOVER_CONFIG(document);
  SeqSequence *sequence;

  if ((self->properties = seq_properties_parse(document->path, document->label, bytes, error)) == NULL)
    return FALSE;
  if (bytes != NULL && !defines_sequence(self->properties))
    return seq_fail(
        error, SEQ_ERROR_WRONG_FORMAT,
        _("%s is not a sequence: it has no start or step, so it may be a connection or a lookup table"),
        document->label);
  document->source = seq_source_ref(self->properties->source);
  if ((self->parent_instance.parameters = seq_parameters_new(document, NULL, error)) == NULL)
    return FALSE;
  if (bytes == NULL)
    return TRUE;

  sequence = seq_document_add_sequence(document, 0);
  sequence->persistent = g_strcmp0(seq_properties_get(self->properties, "fileURL"), "") > 0;
  seq_clover_define_from_config(document, sequence, self->properties);
  return TRUE;
}

/* Keys are written in this order. */
static SeqFields *
dup_properties(const SeqFields *fields)
{
  static const char *const order[] = { SEQ_FIELD_NAME, SEQ_FIELD_FILE, SEQ_FIELD_START, SEQ_FIELD_STEP,
                                       SEQ_FIELD_CACHED };
  SeqFields *properties = seq_fields_new();

  for (gsize i = 0; i < G_N_ELEMENTS(order); i++) {
    const char *text = seq_fields_get(fields, order[i]);
    g_autofree char *value =
        text != NULL ? seq_clover_write_field(order[i], text, SEQ_CLOVER_IN_CONFIG) : NULL;

    seq_fields_set(properties, strcmp(order[i], SEQ_FIELD_FILE) == 0 ? "fileURL" : order[i], value);
  }
  return properties;
}

/* The engine ignores this key, but Clover Designer reads it when it links the file. */
static void
set_type(SeqFields *properties)
{
  seq_fields_set(properties, "type",
                 seq_fields_is_filled(properties, "fileURL") ? SEQ_CLOVER_PERSISTENT : SEQ_CLOVER_IN_MEMORY);
}

static gboolean
add(SeqDocument *document, const SeqFields *fields, SeqEdits *edits, GError **error)
{
  g_autoptr(SeqFields) properties = dup_properties(fields);

  set_type(properties);
  seq_properties_update(SEQ_CLOVER_CONFIG(document)->properties, properties, edits);
  return TRUE;
}

static gboolean
set(SeqDocument *document, SeqSequence *sequence, const SeqFields *changes, SeqEdits *edits, GError **error)
{
  SeqCloverConfig *self = SEQ_CLOVER_CONFIG(document);
  g_autoptr(SeqFields) properties = dup_properties(changes);

  if (seq_fields_get(properties, "fileURL") != NULL && seq_properties_get(self->properties, "type") != NULL)
    set_type(properties);
  seq_properties_update(self->properties, properties, edits);
  return TRUE;
}

static void
seq_clover_config_finalize(GObject *object)
{
  g_clear_pointer(&SEQ_CLOVER_CONFIG(object)->properties, seq_properties_free);
  G_OBJECT_CLASS(seq_clover_config_parent_class)->finalize(object);
}

static void
seq_clover_config_class_init(SeqCloverConfigClass *klass)
{
  SeqDocumentClass *document_class = SEQ_DOCUMENT_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = seq_clover_config_finalize;
  document_class->format_name = "clover-config";
  document_class->load = load;
  document_class->add = add;
  document_class->set = set;
}

static void
seq_clover_config_init(SeqCloverConfig *self)
{
}
