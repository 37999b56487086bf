#include "seqfile/format/kettle/seq-kettle-connection-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-secrets.h"
#include "seqfile/format/kettle/seq-kettle-scope-private.h"
#include "seqfile/store/database/seq-catalog.h"
#include "seqfile/store/database/seq-connection-form-private.h"
#include "seqfile/store/database/seq-database-definition-private.h"

#define QUOTE_ALL "QUOTE_ALL_FIELDS"
#define FORCE_LOWER "FORCE_IDENTIFIERS_TO_LOWERCASE"
#define FORCE_UPPER "FORCE_IDENTIFIERS_TO_UPPERCASE"
#define PREFERRED_SCHEMA "PREFERRED_SCHEMA_NAME"

/* The tools quote a name that has one of these. */
#define SPECIAL " /-+,*(){}[]%@?."

const char *const seq_kettle_naming_attributes[] = { QUOTE_ALL, FORCE_LOWER, FORCE_UPPER, PREFERRED_SCHEMA,
                                                     NULL };

typedef char *(*FoldFunc)(const char *text, gssize length);

typedef struct {
  const char *code;
  const char *hop_code; /* where it differs */
  const char *type;     /* of a connection's form */
  const char *quotes;
  FoldFunc fold; /* what the database does to a name without quotes */
} Product;

/* The first of each type is the one for new connections. */
static const Product products[] = {
  { "POSTGRESQL", NULL, "postgresql", "\"\"", g_ascii_strdown },
  { "MARIADB", NULL, "mariadb", "``", NULL },
  { "MYSQL", NULL, "mariadb", "``", NULL },
  { "SQLITE", NULL, "sqlite", "\"\"", NULL },
  { "ORACLE", NULL, "oracle", "\"\"", g_ascii_strup },
  { "MSSQLNATIVE", NULL, "sqlserver", "[]", NULL },
  { "MSSQL", NULL, "sqlserver", "[]", NULL },
  { "SNOWFLAKEHV", "SNOWFLAKE", "snowflake", "\"\"", g_ascii_strup },
};

static const char *const form_keys[] = { SEQ_FORM_SERVER, SEQ_FORM_PORT, SEQ_FORM_DATABASE, SEQ_FORM_USER,
                                         NULL };

static const Product *
find_product(const SeqFields *link)
{
  const char *code = seq_fields_get(link, SEQ_LINK_PRODUCT);

  for (guint i = 0; code != NULL && i < G_N_ELEMENTS(products); i++) {
    if (g_str_equal(products[i].code, code) || g_strcmp0(products[i].hop_code, code) == 0)
      return &products[i];
  }
  return NULL;
}

static gboolean
has_attribute(const SeqFields *link, const char *code)
{
  return g_strcmp0(seq_fields_get(link, code), "Y") == 0;
}

/* The name in the database's catalog that the tool's SQL would come to. */
static char *
spell(const SeqFields *link, const char *name)
{
  const Product *product = find_product(link);
  const char *quotes = product != NULL ? product->quotes : "\"\"";
  gsize length = strlen(name);
  g_autofree char *forced = has_attribute(link, FORCE_LOWER)   ? g_utf8_strdown(name, -1)
                            : has_attribute(link, FORCE_UPPER) ? g_utf8_strup(name, -1)
                                                               : g_strdup(name);

  if (length > 2 && name[0] == quotes[0] && name[length - 1] == quotes[1])
    return g_strndup(forced + 1, strlen(forced) - 2);
  if (product == NULL || product->fold == NULL || has_attribute(link, QUOTE_ALL) ||
      strpbrk(name, SPECIAL) != NULL)
    return g_steal_pointer(&forced);
  return product->fold(forced, -1);
}

static SeqFields *
read_link(SeqKettleDocument *document, const char *name, GError **error)
{
  SeqFields *link = document->tool->connections->read(document, name, error);
  const Product *product = link != NULL ? find_product(link) : NULL;

  if (product != NULL)
    seq_fields_set(link, SEQ_FORM_TYPE, product->type);
  return link;
}

static gboolean
expand_key(SeqKettleDocument *document, SeqFields *link, const char *key, GError **error)
{
  g_autofree char *value = NULL;

  if (!seq_fields_is_filled(link, key))
    return TRUE;
  value = seq_kettle_expand(&document->parent_instance, seq_fields_get(link, key), error);
  seq_fields_set(link, key, value);
  return value != NULL;
}

/* SEQ_ERROR_REFUSED is for a sound connection that only the tool itself can use. */
static char *
make_odbc(SeqKettleDocument *document, SeqFields *link, GError **error)
{
  const char *access = seq_fields_get(link, SEQ_LINK_ACCESS);

  if (access != NULL || (find_product(link) == NULL && !seq_fields_is_filled(link, SEQ_LINK_URL))) {
    seq_fail(error, SEQ_ERROR_REFUSED, _("it uses %s, which only %s itself can reach"),
             access != NULL ? access : seq_fields_get(link, SEQ_LINK_PRODUCT), document->tool->name);
    return NULL;
  }
  if (seq_fields_is_filled(link, SEQ_LINK_URL)) {
    if (!expand_key(document, link, SEQ_LINK_URL, error) || !expand_key(document, link, SEQ_FORM_USER, error))
      return NULL;
    return seq_connection_form_jdbc_to_odbc(seq_fields_get(link, SEQ_LINK_URL),
                                            seq_fields_get(link, SEQ_FORM_USER), error);
  }
  for (const char *const *key = form_keys; *key != NULL; key++) {
    if (!expand_key(document, link, *key, error))
      return NULL;
  }
  /* Pentaho writes -1 for "the usual port". */
  if (g_strcmp0(seq_fields_get(link, SEQ_FORM_PORT), "-1") == 0)
    seq_fields_set(link, SEQ_FORM_PORT, NULL);
  return seq_connection_form_to_odbc(link, error);
}

static SeqConnection *
open_link(SeqKettleDocument *document, SeqFields *link, GError **error)
{
  const char *name = seq_fields_get(link, SEQ_FIELD_NAME);
  g_autofree char *odbc = make_odbc(document, link, error);
  SeqConnection *connection =
      odbc != NULL ? seq_connection_new(name, document->parent_instance.root, odbc, 0, error) : NULL;

  if (connection == NULL)
    g_prefix_error(error, _("in “%s”, "), name);
  return connection;
}

static void
name_store(SeqKettleDocument *document, const char *connection, const char *schema, const char *object,
           SeqDefinition *definition)
{
  g_autofree char *names = g_strjoin("\n", connection, schema != NULL ? schema : "", object, NULL);
  g_autofree char *folded = seq_kettle_fold(names);

  g_free(definition->store_key);
  definition->store_key = g_strconcat("kettle\n", document->parent_instance.root, "\n", folded, NULL);
  g_free(definition->store_label);
  definition->store_label = g_strdup(object);
  seq_fields_set(definition->settings, SEQ_FIELD_CONNECTION, connection);
}

static gboolean
define(SeqKettleDocument *document, SeqFields *link, const char *schema, const char *object,
       SeqDefinition *definition, GError **error)
{
  g_autoptr(SeqConnection) connection = open_link(document, link, error);
  g_autofree char *exact_object = spell(link, object);
  g_autofree char *escaped = seq_sql_name_escape(exact_object);
  g_autofree char *exact_schema = NULL;

  if (connection == NULL)
    return FALSE;
  if (schema == NULL || schema[0] == '\0') {
    if (!expand_key(document, link, PREFERRED_SCHEMA, error))
      return FALSE;
    schema = seq_fields_get(link, PREFERRED_SCHEMA);
  }
  exact_schema = schema != NULL && schema[0] != '\0' ? spell(link, schema) : NULL;
  return seq_definition_set_native(definition, connection, exact_schema, escaped, error);
}

gboolean
seq_kettle_define_native(SeqKettleDocument *document, const char *connection, const char *schema,
                         const char *object, SeqDefinition *definition, GError **error)
{
  g_autoptr(SeqFields) link = read_link(document, connection, error);
  g_autoptr(GError) cause = NULL;

  if (object == NULL)
    return link != NULL;
  name_store(document, connection, schema, object, definition);
  if (link == NULL)
    return FALSE;
  if (define(document, link, schema, object, definition, &cause))
    return TRUE;
  /* What keeps us from connecting need not trouble the tool. */
  if (cause->code != SEQ_ERROR_UNRESOLVED && cause->code != SEQ_ERROR_LIMIT) {
    g_autofree char *reason = seq_secrets_mask(cause->message);

    seq_fields_set(definition->settings, SEQ_SETTING_UNREACHABLE, reason);
    return TRUE;
  }
  g_propagate_error(error, g_steal_pointer(&cause));
  return FALSE;
}

static gboolean
set_product(SeqKettleDocument *document, SeqFields *changes, GError **error)
{
  const char *type = seq_fields_get(changes, SEQ_FORM_TYPE);

  for (guint i = 0; i < G_N_ELEMENTS(products); i++) {
    if (g_strcmp0(products[i].type, type) == 0) {
      seq_fields_set(changes, SEQ_LINK_PRODUCT,
                     document->tool->is_hop && products[i].hop_code != NULL ? products[i].hop_code
                                                                            : products[i].code);
      return TRUE;
    }
  }
  return seq_fail(
      error, SEQ_ERROR_INVALID,
      _("the connection needs a type: postgresql, mariadb, sqlite, oracle, sqlserver or snowflake"));
}

static gboolean
check_text(const char *text, GError **error)
{
  if (seq_xml_can_hold(text) && strpbrk(text, "\r\n") == NULL)
    return TRUE;
  return seq_fail(error, SEQ_ERROR_INVALID, _("each setting of a connection must be one line of text"));
}

static SeqFields *
find_changes(const SeqFields *old, const SeqFields *fields, GError **error)
{
  g_autoptr(SeqFields) changes = seq_fields_new();

  for (guint i = 0; i < seq_fields_get_count(fields); i++) {
    const char *key = seq_fields_get_key(fields, i);
    const char *before = seq_fields_is_filled(old, key) ? seq_fields_get(old, key) : "";
    g_autofree char *value = g_strstrip(g_strdup(seq_fields_get(fields, key)));

    if (g_str_equal(before, seq_fields_get(fields, key)) || g_str_equal(before, value) ||
        (!g_strv_contains(form_keys, key) && !g_str_equal(key, SEQ_FORM_TYPE)))
      continue;
    if (!check_text(value, error))
      return NULL;
    seq_fields_set(changes, key, value);
  }
  return g_steal_pointer(&changes);
}

static gboolean
add_link(SeqKettleDocument *document, const char *name, SeqFields *fields, SeqEdits *edits, GError **error)
{
  g_autoptr(SeqFields) namesake = read_link(document, name, NULL);

  if (name[0] == '\0')
    return seq_fail(error, SEQ_ERROR_INVALID, _("the connection needs a name"));
  if (namesake != NULL)
    return seq_fail(error, SEQ_ERROR_REFUSED,
                    _("%s already defines the connection “%s”; choose another name"),
                    seq_fields_get(namesake, SEQ_LINK_FILE), seq_fields_get(namesake, SEQ_FIELD_NAME));
  if (!check_text(name, error) || !set_product(document, fields, error))
    return FALSE;
  if (!seq_fields_is_filled(fields, SEQ_FORM_PORT)) {
    g_autoptr(SeqFields) usual = seq_connection_form_make(seq_fields_get(fields, SEQ_FORM_TYPE));

    seq_fields_set(fields, SEQ_FORM_PORT, seq_fields_get(usual, SEQ_FORM_PORT));
  }
  return document->tool->connections->add(document, name, fields, edits, error);
}

gboolean
seq_kettle_write_connection(SeqKettleDocument *document, const char *name, const SeqFields *fields,
                            gboolean is_new, SeqEdits *edits, GError **error)
{
  g_autoptr(SeqFields) old = is_new ? seq_fields_new() : read_link(document, name, error);
  g_autoptr(SeqFields) changes = old != NULL ? find_changes(old, fields, error) : NULL;

  if (changes == NULL)
    return FALSE;
  if (is_new)
    return add_link(document, name, changes, edits, error);
  if (seq_fields_get(changes, SEQ_FORM_TYPE) != NULL)
    return seq_fail(
        error, SEQ_ERROR_REFUSED,
        _("the options of “%s” belong to its kind of database; add a new connection for another kind"), name);
  if (seq_fields_get_count(changes) > 0 &&
      (seq_fields_is_filled(old, SEQ_LINK_URL) || seq_fields_is_filled(old, SEQ_LINK_ACCESS)))
    return seq_fail(error, SEQ_ERROR_REFUSED,
                    _("“%s” is not given by a server and database; change it in %s"), name,
                    document->tool->name);
  return document->tool->connections->set(document, name, changes, edits, error);
}

static int
compare_names(gconstpointer a, gconstpointer b)
{
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/**
 * seq_kettle_dup_connection_names:
 * @document: a transformation or pipeline
 *
 * Returns: (transfer full): the connections that its steps can name, sorted
 */
GStrv
seq_kettle_dup_connection_names(SeqDocument *document)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GStrvBuilder) unique = g_strv_builder_new();

  g_return_val_if_fail(seq_kettle_is_format(seq_document_get_format(document)), NULL);

  SEQ_KETTLE_DOCUMENT(document)->tool->connections->list(SEQ_KETTLE_DOCUMENT(document), names);
  g_ptr_array_sort(names, compare_names);
  for (guint i = 0; i < names->len; i++) {
    if (i == 0 || !g_str_equal(g_ptr_array_index(names, i - 1), g_ptr_array_index(names, i)))
      g_strv_builder_add(unique, g_ptr_array_index(names, i));
  }
  return g_strv_builder_end(unique);
}

static SeqFields *
read_written(SeqDocument *document, const char *name, GError **error)
{
  g_autofree char *resolved = seq_kettle_expand(document, name, error);

  return resolved != NULL ? read_link(SEQ_KETTLE_DOCUMENT(document), resolved, error) : NULL;
}

/**
 * seq_kettle_dup_connection:
 * @document: a transformation or pipeline
 * @name: the name of a connection, which may hold variables
 * @error: return location for an error
 *
 * Returns: (transfer full): the fields of its form as they are written, its "name", the tool's code for its
 *   "product", and the "file" that defines it. The password is not among them.
 */
SeqFields *
seq_kettle_dup_connection(SeqDocument *document, const char *name, GError **error)
{
  SeqFields *link;

  g_return_val_if_fail(seq_kettle_is_format(seq_document_get_format(document)), NULL);

  link = read_written(document, name, error);
  /* A URL may hold a password. */
  if (link != NULL)
    seq_fields_set(link, SEQ_LINK_URL, NULL);
  return link;
}

/**
 * seq_kettle_open_connection:
 * @document: a transformation or pipeline
 * @name: the name of a connection, which may hold variables
 * @error: return location for an error
 *
 * Returns: (transfer full): the way to that database, without the file's password; nothing is connected yet
 */
SeqConnection *
seq_kettle_open_connection(SeqDocument *document, const char *name, GError **error)
{
  g_autoptr(SeqFields) link = NULL;

  g_return_val_if_fail(seq_kettle_is_format(seq_document_get_format(document)), NULL);

  link = read_written(document, name, error);
  return link != NULL ? open_link(SEQ_KETTLE_DOCUMENT(document), link, error) : NULL;
}

/**
 * seq_kettle_convert_name:
 * @document: a transformation or pipeline
 * @connection: the name of a connection, which may hold variables
 * @name: the name of a schema or sequence
 * @to_step: whether @name is as the database lists it, and is wanted as a step must spell it; or the reverse
 *
 * The tools leave most names without quotes, and some databases then change their letter case.
 *
 * Returns: (transfer full): the other form of the name
 */
char *
seq_kettle_convert_name(SeqDocument *document, const char *connection, const char *name, gboolean to_step)
{
  g_autoptr(SeqFields) link = NULL;
  g_autofree char *spelled = NULL;
  const Product *product;

  g_return_val_if_fail(seq_kettle_is_format(seq_document_get_format(document)), NULL);

  link = read_written(document, connection, NULL);
  product = link != NULL ? find_product(link) : NULL;
  if (product == NULL)
    return g_strdup(name);
  spelled = spell(link, name);
  if (!to_step || g_str_equal(spelled, name))
    return g_steal_pointer(&spelled);
  return g_strdup_printf("%c%s%c", product->quotes[0], name, product->quotes[1]);
}
