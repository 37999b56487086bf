#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-limits-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/project/index/seq-index-private.h"
#include "seqfile/project/uses/seq-plan-uses-private.h"

static gboolean
has_unresolved_link(SeqIndexedFile *file, const char *name)
{
  for (guint i = 0; i < file->sequences->len; i++) {
    SeqSequence *link = file->sequences->pdata[i];

    if (link->config_url != NULL && link->config_path == NULL &&
        (g_str_has_suffix(link->config_url, name) || g_str_has_suffix(link->config_url, "}")))
      return TRUE;
  }
  return FALSE;
}

static gboolean
may_hold(SeqIndexedFile *file, const char *name)
{
  g_autoptr(GBytes) bytes = seq_file_read(file->path, file->path, SEQ_LIMIT_DOCUMENT_BYTES, NULL, NULL);
  const char *text = bytes != NULL ? g_bytes_get_data(bytes, NULL) : NULL;

  return text == NULL || strlen(text) != g_bytes_get_size(bytes) || strstr(text, name) != NULL;
}

void
seq_plan_warn_of_hidden_links(SeqPlan *self, SeqIndex *index, const char *shared_path)
{
  const char *root = seq_project_get_root(self->project);
  const char *label = seq_path_relative(root, shared_path);
  g_autofree char *name = g_path_get_basename(shared_path);

  for (guint i = 0; i < index->files->len; i++) {
    SeqIndexedFile *file = index->files->pdata[i];
    const char *job = seq_path_relative(root, file->path);

    if (has_unresolved_link(file, name))
      seq_plan_warn(self,
                    _("%s has a link that may mean %s once its parameters are given, and is not updated."),
                    job, label);
    else if (file->role == SEQ_FILE_JOB && file->error != NULL && may_hold(file, name))
      seq_plan_warn(self, _("%s may link %s, but cannot be read, and so is not updated."), job, label);
  }
}
