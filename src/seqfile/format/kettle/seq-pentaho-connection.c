/* Pentaho keeps connections in the transformation itself, or in the user's shared.xml. */
#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/format/kettle/seq-kettle-connection-private.h"
#include "seqfile/format/kettle/seq-kettle-markup-private.h"
#include "seqfile/format/kettle/seq-kettle-scope-private.h"

static const struct {
  const char *key;
  const char *element;
} settings[] = {
  { SEQ_FORM_SERVER, "server" }, { SEQ_LINK_PRODUCT, "type" },  { SEQ_FORM_DATABASE, "database" },
  { SEQ_FORM_PORT, "port" },     { SEQ_FORM_USER, "username" },
};

static gpointer
parse_shared(const char *path, const char *label, GBytes *bytes, GError **error)
{
  return seq_xml_parse(path, label, bytes, error);
}

static const SeqParser shared_parser = { SEQ_LIMIT_SMALL_FILE_BYTES, parse_shared,
                                         (GDestroyNotify)seq_xml_free };

static const SeqXml *
read_shared(SeqKettleDocument *document, GError **error)
{
  g_autofree char *written =
      seq_kettle_dup_text(document->xml, seq_xml_get_root(document->xml), "info/shared_objects_file");
  g_autoptr(SeqKettleValue) chosen =
      seq_kettle_substitute(document, written[0] != '\0' ? written : "${KETTLE_SHARED_OBJECTS}");
  g_autofree char *folder = g_path_get_dirname(document->parent_instance.path);
  g_autofree char *path = chosen->unknown == NULL && chosen->text[0] != '\0'
                              ? g_canonicalize_filename(chosen->text, folder)
                              : seq_pentaho_dup_user_path("shared.xml");

  return seq_document_parse_input(&document->parent_instance, &shared_parser, path, error);
}

static const SeqElement *
first_in(const SeqXml *xml)
{
  return xml != NULL ? seq_element_child(seq_xml_get_root(xml), "connection") : NULL;
}

static void
list_in(const SeqXml *xml, GPtrArray *names)
{
  for (const SeqElement *element = first_in(xml); element != NULL;
       element = seq_element_next(element, "connection"))
    g_ptr_array_add(names, seq_kettle_dup_text(xml, element, "name"));
}

static void
list(SeqKettleDocument *document, GPtrArray *names)
{
  list_in(document->xml, names);
  list_in(read_shared(document, NULL), names);
}

static const SeqElement *
find_own(SeqKettleDocument *document, const char *name)
{
  g_autofree char *folded = seq_kettle_fold(name);

  return g_hash_table_lookup(document->connections, folded);
}

static const SeqElement *
find_shared(const SeqXml *xml, const char *name)
{
  for (const SeqElement *element = first_in(xml); element != NULL;
       element = seq_element_next(element, "connection")) {
    g_autofree char *found = seq_kettle_dup_text(xml, element, "name");

    if (seq_kettle_names_match(found, name))
      return element;
  }
  return NULL;
}

/* The element with the value of one of the connection's attributes, or NULL. */
static const SeqElement *
find_attribute(const SeqXml *xml, const SeqElement *connection, const char *code)
{
  for (const SeqElement *pair = seq_kettle_find(connection, "attributes/attribute"); pair != NULL;
       pair = seq_element_next(pair, "attribute")) {
    g_autofree char *found = seq_kettle_dup_text(xml, pair, "code");

    if (g_str_equal(found, code))
      return seq_element_child(pair, "attribute");
  }
  return NULL;
}

static void
take(SeqFields *link, const char *key, char *text)
{
  seq_fields_set(link, key, text);
  g_free(text);
}

static SeqFields *
read_element(const SeqXml *xml, const SeqElement *element)
{
  SeqFields *link = seq_fields_new();
  g_autofree char *access = seq_kettle_dup_text(xml, element, "access");

  take(link, SEQ_FIELD_NAME, seq_kettle_dup_text(xml, element, "name"));
  seq_fields_set(link, SEQ_LINK_FILE, seq_xml_get_source(xml)->label);
  for (guint i = 0; i < G_N_ELEMENTS(settings); i++)
    take(link, settings[i].key, seq_kettle_dup_text(xml, element, settings[i].element));
  for (const char *const *code = seq_kettle_naming_attributes; *code != NULL; code++)
    take(link, *code, seq_xml_dup_text(xml, find_attribute(xml, element, *code)));
  if (g_str_equal(seq_fields_get(link, SEQ_LINK_PRODUCT), "GENERIC"))
    take(link, SEQ_LINK_URL, seq_xml_dup_text(xml, find_attribute(xml, element, "CUSTOM_URL")));
  if (access[0] != '\0' && g_ascii_strcasecmp(access, "Native") != 0)
    seq_fields_set(link, SEQ_LINK_ACCESS, access);
  return link;
}

static SeqFields *
read_connection(SeqKettleDocument *document, const char *name, GError **error)
{
  const SeqElement *element = find_own(document, name);
  g_autoptr(GError) cause = NULL;
  const SeqXml *xml = element != NULL ? document->xml : read_shared(document, &cause);

  if (element == NULL)
    element = find_shared(xml, name);
  if (element != NULL)
    return read_element(xml, element);
  if (cause != NULL && cause->code != SEQ_ERROR_NOT_FOUND)
    g_propagate_error(error, g_steal_pointer(&cause));
  else
    seq_fail(error, SEQ_ERROR_NOT_FOUND,
             _("neither this file nor shared.xml defines “%s”; add that connection, or choose another"),
             name);
  return NULL;
}

static gboolean
add(SeqKettleDocument *document, const char *name, const SeqFields *fields, SeqEdits *edits, GError **error)
{
  const SeqElement *root = seq_xml_get_root(document->xml);
  const SeqElement *order = seq_element_child(root, "order");
  g_autoptr(SeqMarkup) markup = seq_markup_new(document->xml, root->descendants > 0 ? root + 1 : root);

  seq_markup_open(markup, "connection");
  seq_markup_add(markup, "name", name);
  for (guint i = 0; i < G_N_ELEMENTS(settings); i++)
    seq_markup_add(markup, settings[i].element, seq_fields_get(fields, settings[i].key));
  seq_markup_add(markup, "access", "Native");
  seq_markup_add(markup, "password", NULL);
  if (order != NULL)
    seq_xml_insert_before(document->xml, order, seq_markup_finish(markup), edits);
  else
    seq_xml_append_child(document->xml, root, seq_markup_finish(markup), edits);
  return TRUE;
}

static gboolean
set(SeqKettleDocument *document, const char *name, const SeqFields *changes, SeqEdits *edits, GError **error)
{
  const SeqElement *element = find_own(document, name);
  const SeqElement *port = find_attribute(document->xml, element, "PORT_NUMBER");

  if (element == NULL)
    return seq_fail(error, SEQ_ERROR_REFUSED,
                    _("“%s” is shared by all your transformations; change it in Pentaho"), name);
  for (guint i = 0; i < G_N_ELEMENTS(settings); i++) {
    const char *text = seq_fields_get(changes, settings[i].key);

    if (text != NULL)
      seq_kettle_set_child(document->xml, element, settings[i].element, text, edits);
  }
  /* The port stands twice. */
  if (port != NULL && seq_fields_get(changes, SEQ_FORM_PORT) != NULL)
    seq_xml_set_text(document->xml, port, seq_fields_get(changes, SEQ_FORM_PORT), edits);
  return TRUE;
}

const SeqConnectionOps seq_pentaho_connection_ops = { list, read_connection, add, set };
