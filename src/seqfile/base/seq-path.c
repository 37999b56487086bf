#include "seqfile/base/seq-path.h"

#include <stdlib.h>
#include <string.h>

#include "seqfile/base/seq-file-private.h"
#include "seqfile/base/seq-os-private.h"

/**
 * seq_path_relative:
 * @root: (type filename): an absolute folder
 * @path: (type filename): an absolute path
 *
 * Returns: (transfer none) (type filename): the part of @path below @root, or all of it if it lies outside
 */
const char *
seq_path_relative(const char *root, const char *path)
{
  gsize length = strlen(root);

  if (strncmp(path, root, length) != 0)
    return path;
  if (path[length] == '\0')
    return ".";
  return path[length] == G_DIR_SEPARATOR ? path + length + 1 : path;
}

static char *
resolve(const char *path, int links_left)
{
  g_autofree char *folder = NULL;
  g_autofree char *real_folder = NULL;
  g_autofree char *target = NULL;
  g_autofree char *name = NULL;
  char *real = realpath(path, NULL);

  if (real != NULL)
    return real;

  folder = g_path_get_dirname(path);
  real_folder = strcmp(folder, path) == 0 ? g_strdup(folder) : resolve(folder, links_left);
  target = links_left > 0 ? g_file_read_link(path, NULL) : NULL;
  if (target != NULL) {
    g_autofree char *followed = g_canonicalize_filename(target, real_folder);

    return resolve(followed, links_left - 1);
  }
  name = g_path_get_basename(path);
  return g_build_filename(real_folder, name, NULL);
}

char *
seq_path_real(const char *path)
{
  /* realpath() asks about each part in turn. */
  if (strstr(path, "./") == NULL && !g_str_has_suffix(path, ".") && strstr(path, "//") == NULL &&
      g_path_is_absolute(path) && !g_str_has_suffix(path, "/") && seq_os_is_free_of_symlinks(path))
    return g_strdup(path);
  return resolve(path, 4);
}

/**
 * seq_path_has_extension:
 * @path: (type filename): a path
 * @extension: an extension with its dot
 *
 * Returns: whether @path ends in @extension, in any letter case
 */
gboolean
seq_path_has_extension(const char *path, const char *extension)
{
  const char *dot = strrchr(path, '.');

  return dot != NULL && g_ascii_strcasecmp(dot, extension) == 0;
}
