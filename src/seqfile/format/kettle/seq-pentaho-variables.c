/* The variables that Pentaho gives a transformation. */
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

void
seq_pentaho_add_variables(SeqKettleScope *scope)
{
  const SeqKettleDocument *document = scope->document;
  g_autofree char *path = seq_pentaho_dup_user_path("kettle.properties");
  const SeqProperties *properties = seq_kettle_scope_read(scope, &seq_properties_parser, path);
  g_autofree char *folder = g_path_get_dirname(document->parent_instance.path);
  g_autofree char *file = g_path_get_basename(document->parent_instance.path);
  g_autofree char *name = seq_kettle_dup_text(document->xml, seq_xml_get_root(document->xml), "info/name");

  for (guint i = 0; properties != NULL && i < properties->entries->len; i++) {
    const SeqProperty *property = &g_array_index(properties->entries, SeqProperty, i);

    seq_kettle_scope_set(scope, property->key, property->value, "kettle.properties");
  }
  seq_kettle_scope_set(scope, "Internal.Transformation.Name", name, "Pentaho");
  seq_kettle_scope_set(scope, "Internal.Transformation.Filename.Name", file, "Pentaho");
  seq_kettle_scope_set(scope, "Internal.Transformation.Filename.Directory", folder, "Pentaho");
  seq_kettle_scope_set(scope, "Internal.Entry.Current.Directory", folder, "Pentaho");
}
