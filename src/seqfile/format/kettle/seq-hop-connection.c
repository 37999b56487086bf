/* Hop keeps each connection in rdbms/NAME.json in a project's metadata folder. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/format/kettle/seq-json-private.h"
#include "seqfile/format/kettle/seq-kettle-connection-private.h"
#include "seqfile/format/kettle/seq-kettle-scope-private.h"

#define EXTENSION ".json"

static const struct {
  const char *key;
  const char *member;
} settings[] = {
  { SEQ_FORM_DATABASE, "databaseName" }, { SEQ_LINK_PRODUCT, "pluginId" },
  { SEQ_FORM_SERVER, "hostname" },       { SEQ_FORM_PORT, "port" },
  { SEQ_LINK_URL, "manualUrl" },         { SEQ_FORM_USER, "username" },
};

static char *
dup_path(const char *metadata_folder, const char *name)
{
  return g_strconcat(metadata_folder, "/rdbms/", name, EXTENSION, NULL);
}

static void
list(SeqKettleDocument *document, GPtrArray *names)
{
  GPtrArray *folders = seq_kettle_get_scope(document)->metadata_folders;

  for (guint i = 0; i < folders->len; i++) {
    g_autofree char *folder = g_build_filename(g_ptr_array_index(folders, i), "rdbms", NULL);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    const char *entry;

    while (entries != NULL && (entry = g_dir_read_name(entries)) != NULL) {
      if (g_str_has_suffix(entry, EXTENSION) && g_utf8_validate(entry, -1, NULL))
        g_ptr_array_add(names, g_strndup(entry, strlen(entry) - strlen(EXTENSION)));
    }
  }
}

static const SeqJson *
find_file(SeqKettleDocument *document, const char *name, GError **error)
{
  const SeqKettleScope *scope = seq_kettle_get_scope(document);

  for (guint i = 0; strchr(name, '/') == NULL && i < scope->metadata_folders->len; i++) {
    g_autofree char *path = dup_path(g_ptr_array_index(scope->metadata_folders, i), name);
    g_autoptr(GError) cause = NULL;
    const SeqJson *json =
        seq_document_parse_input(&document->parent_instance, &seq_json_parser, path, &cause);

    if (json != NULL)
      return json;
    if (!g_error_matches(cause, SEQ_ERROR, SEQ_ERROR_NOT_FOUND)) {
      g_propagate_error(error, g_steal_pointer(&cause));
      return NULL;
    }
  }
  if (scope->knows_all_folders)
    seq_fail(error, SEQ_ERROR_NOT_FOUND,
             _("the project has no metadata/rdbms/%s.json; add that connection, or choose another"), name);
  else
    seq_fail(error, SEQ_ERROR_UNRESOLVED,
             _("“%s” is unresolved: it may belong to a Hop project that is not known here; keep the file "
               "under its "
               "project-config.json, and set HOP_CONFIG_FOLDER for a parent project"),
             name);
  return NULL;
}

/* "rdbms" has one member, called after the database. */
static const char *
get_product(const SeqJson *json, GError **error)
{
  JsonNode *rdbms = seq_json_member(json->root, "rdbms");
  g_autoptr(GList) members = rdbms != NULL && JSON_NODE_HOLDS_OBJECT(rdbms)
                                 ? json_object_get_members(json_node_get_object(rdbms))
                                 : NULL;

  if (members != NULL)
    return members->data;
  seq_fail(error, SEQ_ERROR_MALFORMED, _("%s: it describes no database; save it again in Hop"),
           json->source->label);
  return NULL;
}

static SeqFields *
read_connection(SeqKettleDocument *document, const char *name, GError **error)
{
  const SeqJson *json = find_file(document, name, error);
  const char *product = json != NULL ? get_product(json, error) : NULL;
  JsonNode *database;
  SeqFields *link;

  if (product == NULL)
    return NULL;
  database = seq_json_member(seq_json_member(json->root, "rdbms"), product);
  link = seq_fields_new();
  seq_fields_set(link, SEQ_FIELD_NAME, name);
  seq_fields_set(link, SEQ_LINK_FILE, json->source->label);
  for (guint i = 0; i < G_N_ELEMENTS(settings); i++)
    seq_fields_set(link, settings[i].key, seq_json_text(database, settings[i].member));
  seq_fields_set(link, SEQ_LINK_PRODUCT, product);
  for (const char *const *code = seq_kettle_naming_attributes; *code != NULL; code++)
    seq_fields_set(link, *code, seq_json_text(seq_json_member(database, "attributes"), *code));
  return link;
}

static char *
make_text(const char *name, const SeqFields *fields)
{
  GString *text = g_string_new(NULL);
  g_autofree char *quoted_name = seq_json_quote(name);

  g_string_append_printf(text, "{\n  \"rdbms\": {\n    \"%s\": {\n",
                         seq_fields_get(fields, SEQ_LINK_PRODUCT));
  for (guint i = 0; i < G_N_ELEMENTS(settings); i++) {
    const char *value = seq_fields_get(fields, settings[i].key);
    g_autofree char *quoted = seq_json_quote(value != NULL ? value : "");

    g_string_append_printf(text, "      \"%s\": %s,\n", settings[i].member, quoted);
  }
  g_string_append_printf(
      text, "      \"accessType\": 0,\n      \"attributes\": {}\n    }\n  },\n  \"name\": %s\n}\n",
      quoted_name);
  return g_string_free(text, FALSE);
}

static gboolean
add(SeqKettleDocument *document, const char *name, const SeqFields *fields, SeqEdits *edits, GError **error)
{
  GPtrArray *folders = seq_kettle_get_scope(document)->metadata_folders;
  g_autofree char *text = make_text(name, fields);
  g_autofree char *path = NULL;
  g_autoptr(SeqSource) source = NULL;

  if (folders->len == 0)
    return seq_fail(
        error, SEQ_ERROR_REFUSED,
        _("%s: Hop keeps connections in a project, and no project-config.json lies above this file"),
        document->parent_instance.label);
  if (strpbrk(name, "/\\") != NULL)
    return seq_fail(error, SEQ_ERROR_INVALID,
                    _("Hop names a file after the connection, so “%s” cannot hold a slash"), name);
  path = dup_path(g_ptr_array_index(folders, 0), name);
  source = seq_source_new(path, seq_path_relative(document->parent_instance.root, path), NULL, NULL, error);
  if (source != NULL)
    seq_edits_splice(edits, source, 0, 0, text);
  return source != NULL;
}

static gboolean
set(SeqKettleDocument *document, const char *name, const SeqFields *changes, SeqEdits *edits, GError **error)
{
  const SeqJson *json = find_file(document, name, error);
  const char *path[] = { "rdbms", json != NULL ? get_product(json, error) : NULL, NULL };

  for (guint i = 0; path[1] != NULL && i < G_N_ELEMENTS(settings); i++) {
    const char *text = seq_fields_get(changes, settings[i].key);

    if (text != NULL && !seq_json_set_text(json, path, settings[i].member, text, edits))
      return seq_fail(error, SEQ_ERROR_MALFORMED, _("%s: it describes no database; save it again in Hop"),
                      json->source->label);
  }
  return path[1] != NULL;
}

const SeqConnectionOps seq_hop_connection_ops = { list, read_connection, add, set };
