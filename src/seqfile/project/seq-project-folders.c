/* Where a project, and its user, keep shared sequences and our own files. */
#include <errno.h>
#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-os-private.h"
#include "seqfile/project/seq-project-private.h"

char *
seq_project_dup_sequence_folder_in(SeqProject *self, const char *root)
{
  g_autofree char *path = g_build_filename(root, "sequence.cfg", NULL);
  g_autoptr(SeqDocument) document = seq_project_new_document(self, path, NULL);

  return document != NULL ? seq_document_dup_sequence_folder(document) : g_build_filename(root, "seq", NULL);
}

/**
 * seq_project_dup_global_folder:
 *
 * Returns: (transfer full) (type filename): where the user's global sequences are
 */
char *
seq_project_dup_global_folder(void)
{
  return seq_dup_global_folder();
}

/**
 * seq_project_dup_global_path:
 * @name: (type filename): a sequence's name, or that of its file
 *
 * Returns: (transfer full) (type filename): the file of a global sequence called so
 */
char *
seq_project_dup_global_path(const char *name)
{
  g_autofree char *folder = seq_dup_global_folder();
  g_autofree char *file = g_path_get_basename(name);

  return g_strconcat(folder, "/", file, seq_file_role_for_path(file) == SEQ_FILE_OTHER ? ".sequence" : "",
                     NULL);
}

char *
seq_project_dup_private_path(const char *root, const char *name, gboolean create, GError **error)
{
  g_autofree char *folder = g_build_filename(root, ".seqedit", NULL);
  g_autofree char *ignore = g_build_filename(folder, ".gitignore", NULL);

  if (create && !seq_os_make_folders(folder, NULL)) {
    seq_fail_errno(error, errno, _("The folder %s cannot be created"), folder);
    return NULL;
  }
  /* In place, since a kill would leave a temporary file for good. */
  if (create && seq_stamp_read(ignore).size == 0 && !seq_os_write_in_place(ignore, "*\n")) {
    seq_fail_errno(error, errno, _("%s cannot be written"), ignore);
    return NULL;
  }
  return g_build_filename(folder, name, NULL);
}
