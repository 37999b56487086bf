#include "seqfile/format/clover/seq-parameter-list-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/format/clover/seq-clover-element-private.h"
#include "seqfile/format/clover/seq-properties-private.h"

static void
clear_part(gpointer data)
{
  SeqParameterPart *part = data;

  g_clear_pointer(&part->values, g_hash_table_unref);
  g_free(part->file_url);
}

static SeqParameterList *
list_new(const char *label)
{
  SeqParameterList *self = g_new0(SeqParameterList, 1);

  self->label = g_strdup(label);
  self->texts = g_string_chunk_new(256);
  self->parts = g_array_new(FALSE, TRUE, sizeof(SeqParameterPart));
  g_array_set_clear_func(self->parts, clear_part);
  return self;
}

void
seq_parameter_list_free(SeqParameterList *self)
{
  g_array_unref(self->parts);
  g_string_chunk_free(self->texts);
  g_free(self->label);
  g_free(self->problem);
  g_free(self);
}

static char *
keep(SeqParameterList *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert(self->texts, text) : NULL;
}

/* The first definition of a name wins. */
static void
add_value(SeqParameterList *self, const char *name, const char *value, const char *flaw)
{
  GHashTable *values =
      self->parts->len > 0 ? g_array_index(self->parts, SeqParameterPart, self->parts->len - 1).values : NULL;

  if (values == NULL) {
    SeqParameterPart part = { g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free) };

    values = part.values;
    g_array_append_val(self->parts, part);
  }
  if (!g_hash_table_contains(values, name))
    g_hash_table_insert(
        values, keep(self, name),
        g_memdup2(&(SeqParameter){ keep(self, value), keep(self, flaw) }, sizeof(SeqParameter)));
}

static guint
line_of(const SeqXml *xml, const SeqElement *element)
{
  return seq_source_line_at(seq_xml_get_source(xml), element->start);
}

static void
set_problem(SeqParameterList *self, const SeqXml *xml, const SeqElement *element, const char *cause)
{
  if (self->problem == NULL)
    self->problem = g_strdup_printf("%s:%u: %s", self->label, line_of(xml, element), cause);
}

static void
add_element(SeqParameterList *self, const SeqXml *xml, const SeqElement *element)
{
  g_autofree char *file_url = seq_clover_dup_setting(xml, element, "fileURL");
  g_autofree char *name = file_url == NULL ? seq_clover_dup_setting(xml, element, "name") : NULL;

  if (file_url != NULL) {
    SeqParameterPart part = { NULL, g_steal_pointer(&file_url), line_of(xml, element) };

    g_array_append_val(self->parts, part);
  } else if (name != NULL) {
    g_autofree char *value = seq_clover_dup_setting(xml, element, "value");
    g_autofree char *code = seq_clover_dup_setting(xml, element, "dynamicValue");
    g_autofree char *secure = seq_clover_dup_setting(xml, element, "secure");
    gboolean unknown = code != NULL || (secure != NULL && g_ascii_strcasecmp(secure, "true") == 0);

    add_value(self, name,
              unknown         ? NULL
              : value != NULL ? value
                              : "",
              value != NULL && self->garbling != NULL && !g_str_is_ascii(value) ? self->garbling : NULL);
  }
}

static void
add_children(SeqParameterList *self, const SeqXml *xml, const SeqElement *parameters)
{
  for (const SeqElement *child = seq_element_child(parameters, NULL); child != NULL;
       child = seq_element_next(child, NULL)) {
    if (seq_element_is(child, "GraphParameter") || seq_element_is(child, "GraphParameterFile"))
      add_element(self, xml, child);
    else
      set_problem(self, xml, child,
                  _("the engine refuses this element in <GraphParameters>; move or remove it"));
  }
}

/* <Property> files whose path holds a parameter count after the others. */
static gboolean
add_properties(SeqParameterList *self, const SeqXml *xml, gboolean late)
{
  const SeqElement *root = seq_xml_get_root(xml);
  gboolean passed_over = FALSE;

  for (const SeqElement *element = root; element <= root + root->descendants; element++) {
    g_autofree char *url = NULL;

    if (!seq_element_is(element, "Property"))
      continue;
    url = seq_clover_dup_setting(xml, element, "fileURL");
    if (late == (url != NULL && strstr(url, "${") != NULL))
      add_element(self, xml, element);
    else
      passed_over = TRUE;
  }
  return passed_over;
}

SeqParameterList *
seq_parameter_list_of_graph(const SeqXml *xml)
{
  SeqParameterList *self = list_new(seq_xml_get_source(xml)->label);
  const SeqElement *parameters =
      seq_element_child(seq_element_child(seq_xml_get_root(xml), "Global"), "GraphParameters");
  const SeqElement *second = seq_element_next(parameters, "GraphParameters");

  if (add_properties(self, xml, FALSE))
    add_properties(self, xml, TRUE);
  add_children(self, xml, parameters);
  if (second != NULL)
    set_problem(self, xml, second, _("the engine refuses a second <GraphParameters>; merge the two"));
  return self;
}

static SeqParameterList *
list_of_xml(const SeqXml *xml)
{
  SeqParameterList *self = list_new(seq_xml_get_source(xml)->label);
  gboolean refused;
  g_autofree char *mislabel = seq_xml_describe_mislabel(xml, &refused);

  if (refused)
    self->problem = g_steal_pointer(&mislabel);
  self->garbling = keep(self, mislabel);
  add_children(self, xml, seq_xml_get_root(xml));
  return self;
}

static SeqParameterList *
list_of_properties(const SeqProperties *properties)
{
  SeqParameterList *self = list_new(properties->source->label);

  self->problem = g_strdup(properties->damage);
  for (guint i = properties->entries->len; i-- > 0;) {
    const SeqProperty *entry = &g_array_index(properties->entries, SeqProperty, i);
    g_autofree char *flaw = seq_properties_describe_flaw(properties, entry);

    add_value(self, entry->key, entry->value, flaw);
  }
  return self;
}

static gpointer
parse_file(const char *path, const char *label, GBytes *bytes, GError **error)
{
  g_autoptr(GError) not_xml = NULL;
  g_autoptr(SeqXml) xml = seq_xml_parse(path, label, bytes, &not_xml);
  g_autoptr(SeqProperties) properties = NULL;

  if (xml != NULL && seq_element_is(seq_xml_get_root(xml), "GraphParameters"))
    return list_of_xml(xml);
  if (not_xml != NULL && g_bytes_get_size(bytes) > 0 &&
      strstr(g_bytes_get_data(bytes, NULL), "<GraphParameter") != NULL) {
    SeqParameterList *self = list_new(label);

    self->problem = g_strdup(not_xml->message);
    return self;
  }
  /* As the engine does, whatever is not that XML is read as properties. */
  properties = seq_properties_parse(path, label, bytes, error);
  return properties != NULL ? list_of_properties(properties) : NULL;
}

const SeqParser seq_parameter_file_parser = { SEQ_LIMIT_SMALL_FILE_BYTES, parse_file,
                                              (GDestroyNotify)seq_parameter_list_free };
