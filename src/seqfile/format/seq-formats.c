#include "seqfile/format/seq-document-private.h"

#include "seqfile/base/seq-path.h"

static const SeqFormat *const FAMILIES[] = { seq_clover_formats, seq_kettle_formats, seq_own_formats };

static const SeqFormat *
find_format(const char *path)
{
  for (gsize i = 0; i < G_N_ELEMENTS(FAMILIES); i++) {
    for (const SeqFormat *format = FAMILIES[i]; format->extension != NULL; format++) {
      if (seq_path_has_extension(path, format->extension))
        return format;
    }
  }
  return NULL;
}

const SeqFormat *
seq_format_for_path(const char *path)
{
  const SeqFormat *format = find_format(path);

  return format != NULL && format->get_type != NULL ? format : NULL;
}

/**
 * seq_file_role_for_path:
 * @path: (type filename): a path or file name
 *
 * Returns: what the file is, going by its extension alone
 */
SeqFileRole
seq_file_role_for_path(const char *path)
{
  const SeqFormat *format = find_format(path);

  return format != NULL ? format->role : SEQ_FILE_OTHER;
}

/**
 * seq_file_role_dup_extensions:
 * @role: a role
 *
 * Returns: (transfer full): the extensions of such files, each with its dot
 */
GStrv
seq_file_role_dup_extensions(SeqFileRole role)
{
  g_autoptr(GStrvBuilder) extensions = g_strv_builder_new();

  for (gsize i = 0; i < G_N_ELEMENTS(FAMILIES); i++) {
    for (const SeqFormat *format = FAMILIES[i]; format->extension != NULL; format++) {
      if (format->role == role)
        g_strv_builder_add(extensions, format->extension);
    }
  }
  return g_strv_builder_end(extensions);
}
