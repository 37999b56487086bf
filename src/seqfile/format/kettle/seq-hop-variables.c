/* The variables that Hop gives a pipeline, the weakest first: those of hop-config.json, of the parent
 * projects, of the environment, and of the project. */
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/format/kettle/seq-json-private.h"
#include "seqfile/format/kettle/seq-kettle-scope-private.h"

#define PROJECT_FILE "project-config.json"
#define PARENTS_AT_MOST 16

typedef struct {
  SeqKettleScope *scope;
  char *installation; /* what relative paths in hop-config.json start from */
  JsonNode *projects; /* its "projectsConfig", or NULL */
} Hop;

/* A file of settings. A project's has its variables under "config". */
typedef struct {
  SeqJson *json;
  GHashTable *variables;
} Config;

static void
free_config(gpointer data)
{
  Config *config = data;

  seq_json_parser.free(config->json);
  g_hash_table_unref(config->variables);
  g_free(config);
}

static gpointer
parse_config(const char *path, const char *label, GBytes *bytes, GError **error)
{
  Config config = { seq_json_parser.parse(path, label, bytes, error) };
  JsonNode *list;

  if (config.json == NULL)
    return NULL;
  list = seq_json_member(config.json->root, "variables");
  if (list == NULL)
    list = seq_json_member(seq_json_member(config.json->root, "config"), "variables");
  config.variables = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < seq_json_length(list); i++) {
    const char *name = seq_json_text(seq_json_element(list, i), "name");
    const char *value = seq_json_text(seq_json_element(list, i), "value");

    if (name != NULL && value != NULL)
      g_hash_table_insert(config.variables, (gpointer)name, (gpointer)value);
  }
  return g_memdup2(&config, sizeof config);
}

static const Config *
read_config(Hop *self, const char *path)
{
  static const SeqParser parser = { SEQ_LIMIT_SMALL_FILE_BYTES, parse_config, free_config };

  return seq_kettle_scope_read(self->scope, &parser, path);
}

static void
add_listed(Hop *self, const Config *config, const char *origin)
{
  if (config != NULL)
    seq_kettle_scope_add_table(self->scope, config->variables, origin);
}

/* NULL unless all its variables are known. */
static char *
resolve_path(Hop *self, const char *text, const char *base)
{
  g_autoptr(SeqKettleValue) value = seq_kettle_scope_substitute(self->scope, text != NULL ? text : "");

  if (value->text[0] == '\0' || value->unknown != NULL || value->failure != NULL)
    return NULL;
  return g_canonicalize_filename(value->text, base);
}

static JsonNode *
find_entry(Hop *self, const char *list, const char *key, const char *name)
{
  JsonNode *entries = seq_json_member(self->projects, list);

  for (guint i = 0; name != NULL && i < seq_json_length(entries); i++) {
    if (g_strcmp0(seq_json_text(seq_json_element(entries, i), key), name) == 0)
      return seq_json_element(entries, i);
  }
  return NULL;
}

/* The context picks the environment that has its name. */
static void
add_environment(Hop *self)
{
  const char *context = seq_loader_get_launch(self->scope->document->parent_instance.loader)->context;
  JsonNode *files =
      seq_json_member(find_entry(self, "lifecycleEnvironments", "name", context), "configurationFiles");

  for (guint i = 0; i < seq_json_length(files); i++) {
    g_autofree char *path =
        resolve_path(self, seq_json_string(seq_json_element(files, i)), self->installation);
    g_autofree char *name = path != NULL ? g_filename_display_basename(path) : NULL;

    if (path != NULL)
      add_listed(self, read_config(self, path), name);
  }
}

static void
add_metadata_folders(Hop *self, JsonNode *project, const char *home)
{
  const char *written = seq_json_text(project, "metadataBaseFolder");
  g_auto(GStrv) folders = g_strsplit(written != NULL ? written : "${PROJECT_HOME}/metadata", ",", -1);

  for (guint i = 0; folders[i] != NULL; i++) {
    char *folder = resolve_path(self, g_strstrip(folders[i]), home);

    if (folder != NULL)
      g_ptr_array_insert(self->scope->metadata_folders, 0, folder);
    else
      self->scope->knows_all_folders = FALSE;
  }
}

static void
add_project(Hop *self, const char *home, const char *file, guint depth)
{
  g_autofree char *path =
      home != NULL ? g_canonicalize_filename(file != NULL ? file : PROJECT_FILE, home) : NULL;
  const Config *config = path != NULL && depth < PARENTS_AT_MOST ? read_config(self, path) : NULL;
  JsonNode *project = config != NULL ? config->json->root : NULL;
  const char *parent_name = seq_json_text(project, "parentProjectName");

  if (project == NULL) {
    self->scope->knows_all_folders = FALSE;
    return;
  }
  if (parent_name != NULL && parent_name[0] != '\0') {
    JsonNode *parent = find_entry(self, "projectConfigurations", "projectName", parent_name);
    g_autofree char *parent_home =
        resolve_path(self, seq_json_text(parent, "projectHome"), self->installation);

    add_project(self, parent_home, seq_json_text(parent, "configFilename"), depth + 1);
  }
  seq_kettle_scope_set(self->scope, "PROJECT_HOME", home, "Hop");
  if (depth == 0)
    add_environment(self);
  add_metadata_folders(self, project, home);
  add_listed(self, config, seq_path_relative(self->scope->document->parent_instance.root, path));
}

static void
add_installation(Hop *self, const char *config_folder)
{
  g_autofree char *folder = g_canonicalize_filename(config_folder, NULL);
  g_autofree char *path = g_build_filename(folder, "hop-config.json", NULL);
  const Config *config = read_config(self, path);

  self->installation = g_path_get_dirname(folder);
  self->projects = config != NULL ? seq_json_member(config->json->root, "projectsConfig") : NULL;
  seq_kettle_scope_set(self->scope, "HOP_CONFIG_FOLDER", folder, "Hop");
  add_listed(self, config, "hop-config.json");
}

void
seq_hop_add_variables(SeqKettleScope *scope)
{
  const SeqDocument *document = &scope->document->parent_instance;
  const char *config_folder = g_getenv("HOP_CONFIG_FOLDER");
  g_autofree char *folder = g_path_get_dirname(document->path);
  g_autofree char *file = g_path_get_basename(document->path);
  Hop self = { .scope = scope };

  if (config_folder != NULL && config_folder[0] != '\0')
    add_installation(&self, config_folder);
  scope->knows_all_folders = TRUE;
  add_project(&self, document->root, NULL, 0);
  seq_kettle_scope_set(scope, "Internal.Pipeline.Filename.Name", file, "Hop");
  seq_kettle_scope_set(scope, "Internal.Pipeline.Filename.Directory", folder, "Hop");
  seq_kettle_scope_set(scope, "Internal.Entry.Current.Folder", folder, "Hop");
  g_free(self.installation);
}
