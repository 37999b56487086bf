/* A numbering step is its own use. A lookup step uses the database sequence that it takes its keys from. */
#include "seqfile/format/kettle/seq-kettle-connection-private.h"
#include "seqfile/format/kettle/seq-kettle-scope-private.h"
#include "seqfile/format/uses/seq-use-ops-private.h"

static SeqUse *
add_use(SeqKettleDocument *self, const SeqKettleStep *step, const SeqElement *element, GPtrArray *uses)
{
  SeqDocument *document = &self->parent_instance;
  SeqUse *use = seq_use_new(document, document->source, element->start, SEQ_USE_NEXT);

  use->node = g_ref_string_new(step->name);
  use->state = seq_kettle_step_is_idle(step) ? SEQ_USE_DISABLED : SEQ_USE_LIVE;
  g_ptr_array_add(uses, use);
  return use;
}

static void
add_own_use(SeqKettleDocument *self, const SeqKettleStep *step, GPtrArray *uses)
{
  SeqUse *use = add_use(self, step, step->element, uses);
  const char *name = seq_fields_get(step->sequence->fields, SEQ_FIELD_NAME);

  use->sequence = g_object_ref(step->sequence);
  use->target = g_strdup(seq_fields_get(step->sequence->resolved, SEQ_FIELD_OBJECT));
  use->text = g_strdup_printf("%s → %s", step->type, name != NULL ? name : "");
}

static SeqKettleValue *
read_value(SeqKettleDocument *self, const SeqElement *parent, const char *name)
{
  g_autofree char *written = seq_kettle_dup_text(self->xml, parent, name);

  return seq_kettle_substitute(self, written);
}

static char *
dup_store_key(SeqKettleDocument *self, const SeqKettleStep *step, const char *object)
{
  g_autoptr(SeqKettleValue) connection = read_value(self, step->element, "connection");
  g_autoptr(SeqKettleValue) schema = read_value(self, step->element, "schema");
  g_autoptr(SeqDefinition) definition = seq_definition_new(NULL, 1, 1);

  seq_kettle_define_native(self, connection->text, schema->text, object, definition, NULL);
  return g_strdup(definition->store_key);
}

/* Old files have no creation method; there, a name means that the sequence is used. Newer Hop keeps the
 * name of a Combination lookup's sequence one level down. */
static void
add_lookup_use(SeqKettleDocument *self, const SeqKettleStep *step, GPtrArray *uses)
{
  g_autofree char *method = seq_kettle_dup_text(self->xml, step->element, "fields/return/creation_method");
  g_autofree char *outer = seq_kettle_dup_text(self->xml, step->element, "sequence");
  const char *path = outer[0] != '\0' ? "sequence" : "fields/sequence";
  g_autofree char *written = seq_kettle_dup_text(self->xml, step->element, path);
  g_autoptr(SeqKettleValue) object = seq_kettle_substitute(self, written);
  SeqUse *use;

  if (written[0] == '\0' || (method[0] != '\0' && g_ascii_strcasecmp(method, "sequence") != 0))
    return;
  use = add_use(self, step, seq_kettle_find(step->element, path), uses);
  use->target = g_strdup(object->text);
  use->unresolved = object->unknown != NULL;
  use->store_key = dup_store_key(self, step, object->text);
  use->text = g_strdup_printf("<sequence>%s</sequence>", written);
}

static void
find(SeqDocument *document, GPtrArray *uses)
{
  SeqKettleDocument *self = SEQ_KETTLE_DOCUMENT(document);

  for (guint i = 0; i < self->steps->len; i++) {
    const SeqKettleStep *step = g_ptr_array_index(self->steps, i);

    if (step->sequence != NULL)
      add_own_use(self, step, uses);
    else if (g_str_equal(step->type, "DimensionLookup") || g_str_equal(step->type, "CombinationLookup"))
      add_lookup_use(self, step, uses);
  }
}

const SeqUseOps seq_kettle_use_ops = { .find = find };
