#include "cli/ctl-paths.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "cli/ctl-output.h"

void
ctl_paths_clear(CtlPaths *self)
{
  g_clear_pointer(&self->sequences, g_ptr_array_unref);
  g_clear_pointer(&self->projects, g_ptr_array_unref);
  g_clear_pointer(&self->indexes, g_hash_table_unref);
}

SeqIndex *
ctl_paths_scan(CtlPaths *self, SeqProject *project, GError **error)
{
  SeqIndex *index = g_hash_table_lookup(self->indexes, project);

  if (index == NULL && (index = seq_project_scan(project, NULL, error)) != NULL)
    g_hash_table_insert(self->indexes, project, index);
  return index;
}

char *
ctl_dup_base(CtlCall *call)
{
  char *base = g_strdup(seq_project_get_root(call->projects->pdata[0]));

  for (guint i = 1; i < call->projects->len; i++) {
    const char *root = seq_project_get_root(call->projects->pdata[i]);

    while (seq_path_relative(base, root) == root && strcmp(base, "/") != 0) {
      g_autofree char *below = base;

      base = g_path_get_dirname(below);
    }
  }
  return base;
}

char *
ctl_dup_ref(SeqSequence *sequence, const char *base)
{
  const char *path = seq_sequence_get_path(sequence);
  g_autofree char *own = seq_sequence_dup_ref(sequence);
  const char *member = own + strlen(seq_path_relative(seq_sequence_get_root(sequence), path));

  return g_strconcat(seq_path_relative(base, path), member, NULL);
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
  SeqIndex *index = ctl_paths_scan(self, project, error);
  GPtrArray *files = index != NULL ? seq_index_get_files(index) : NULL;

  for (guint i = 0; files != NULL && i < files->len; i++) {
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

  *self = (CtlPaths){ g_ptr_array_new_with_free_func(g_object_unref), g_ptr_array_new(),
                      g_hash_table_new_full(NULL, NULL, NULL, g_object_unref) };
  if (*paths == NULL)
    return add_path(self, call, root != NULL ? root : ".", error);
  for (; *paths != NULL; paths++) {
    if (!add_path(self, call, *paths, error))
      return FALSE;
  }
  return TRUE;
}
