/* The variables that Pentaho gives a transformation. */
#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/format/clover/seq-properties-private.h"
#include "seqfile/format/kettle/seq-kettle-scope-private.h"

char *
seq_pentaho_dup_user_path(const char *name)
{
  const char *home = g_getenv("KETTLE_HOME");
  g_autofree char *path =
      g_build_filename(home != NULL && home[0] != '\0' ? home : g_get_home_dir(), ".kettle", name, NULL);

  return g_canonicalize_filename(path, NULL);
}

/* A table of names and values. */
static gpointer
parse_variables(const char *path, const char *label, GBytes *bytes, GError **error)
{
  g_autoptr(SeqProperties) properties = seq_properties_parse(path, label, bytes, error);
  GHashTable *values;

  if (properties == NULL)
    return NULL;
  if (properties->damage != NULL) {
    seq_fail(error, SEQ_ERROR_MALFORMED, "%s", properties->damage);
    return NULL;
  }
  values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  for (guint i = 0; i < properties->entries->len; i++) {
    const SeqProperty *property = &g_array_index(properties->entries, SeqProperty, i);

    g_hash_table_insert(values, g_strdup(property->key), g_strdup(property->value));
  }
  return values;
}

void
seq_pentaho_add_variables(SeqKettleScope *scope)
{
  static const SeqParser parser = { SEQ_LIMIT_SMALL_FILE_BYTES, parse_variables,
                                    (GDestroyNotify)g_hash_table_unref };
  const SeqKettleDocument *document = scope->document;
  g_autofree char *path = seq_pentaho_dup_user_path("kettle.properties");
  gconstpointer values = seq_kettle_scope_read(scope, &parser, path);
  g_autofree char *folder = g_path_get_dirname(document->parent_instance.path);
  g_autofree char *file = g_path_get_basename(document->parent_instance.path);
  g_autofree char *name = seq_kettle_dup_text(document->xml, seq_xml_get_root(document->xml), "info/name");

  if (values != NULL)
    seq_kettle_scope_add_table(scope, (GHashTable *)values, "kettle.properties");
  seq_kettle_scope_set(scope, "Internal.Transformation.Name", name, "Pentaho");
  seq_kettle_scope_set(scope, "Internal.Transformation.Filename.Name", file, "Pentaho");
  seq_kettle_scope_set(scope, "Internal.Transformation.Filename.Directory", folder, "Pentaho");
  seq_kettle_scope_set(scope, "Internal.Entry.Current.Directory", folder, "Pentaho");
}
