#include "cli/ctl-paths.h"

#include <glib/gi18n-lib.h>

#include "cli/ctl-output.h"

void
ctl_paths_clear(CtlPaths *self)
{
  g_clear_pointer(&self->sequences, g_ptr_array_unref);
  g_clear_pointer(&self->projects, g_ptr_array_unref);
  g_clear_object(&self->index);
}

static void
add_sequences(CtlPaths *self, SeqProject *project, GPtrArray *sequences, const char *problem)
{
  if (problem != NULL)
    ctl_tell("%s", problem);
  for (guint i = 0; i < sequences->len; i++) {
    g_ptr_array_add(self->sequences, g_object_ref(sequences->pdata[i]));
    g_ptr_array_add(self->projects, project);
  }
}

static void
report_unreadable(CtlPaths *self, const GError *error)
{
  if (error != NULL)
    ctl_tell("seqctl: %s", error->message);
  self->unreadable |= error != NULL;
}

static void
add_file(CtlPaths *self, SeqProject *project, const char *path, GError **error)
{
  g_autoptr(SeqDocument) document = seq_project_load_document(project, path, error);

  if (document != NULL)
    add_sequences(self, project, seq_document_get_sequences(document), seq_document_get_problem(document));
}

static void
add_folder(CtlPaths *self, SeqProject *project, const char *folder, GError **error)
{
  GPtrArray *files;

  g_clear_object(&self->index);
  if ((self->index = seq_project_scan(project, NULL, error)) == NULL)
    return;
  files = seq_index_get_files(self->index);
  for (guint i = 0; i < files->len; i++) {
    SeqIndexedFile *file = files->pdata[i];

    if (g_path_is_absolute(seq_path_relative(folder, seq_indexed_file_get_path(file))))
      continue;
    report_unreadable(self, seq_indexed_file_get_error(file));
    add_sequences(self, project, seq_indexed_file_get_sequences(file), seq_indexed_file_get_problem(file));
  }
}

static gboolean
add_path(CtlPaths *self, CtlCall *call, const char *argument, GError **error)
{
  g_autofree char *path = ctl_call_dup_path(call, argument);
  SeqProject *project = ctl_call_get_project(call, path, error);
  g_autoptr(GError) cause = NULL;

  if (project == NULL)
    return FALSE;
  if (!g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    g_set_error(&cause, SEQ_ERROR, SEQ_ERROR_NOT_FOUND, _("%s does not exist"), argument);
  else if (g_file_test(path, G_FILE_TEST_IS_DIR))
    add_folder(self, project, path, &cause);
  else
    add_file(self, project, path, &cause);
  report_unreadable(self, cause);
  return TRUE;
}

gboolean
ctl_paths_read(CtlPaths *self, CtlCall *call, const char *const *paths, GError **error)
{
  g_autofree char *root =
      ctl_call_has(call, "project") ? g_canonicalize_filename(ctl_call_get(call, "project"), NULL) : NULL;

  *self = (CtlPaths){ g_ptr_array_new_with_free_func(g_object_unref), g_ptr_array_new() };
  if (*paths == NULL)
    return add_path(self, call, root != NULL ? root : ".", error);
  for (; *paths != NULL; paths++) {
    if (!add_path(self, call, *paths, error))
      return FALSE;
  }
  return TRUE;
}
