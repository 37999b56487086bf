#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-file-private.h"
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

void
seq_plan_warn_of_hidden_links(SeqPlan *self, SeqIndex *index, const char *shared_path)
{
  const char *root = seq_project_get_root(self->project);
  const char *label = seq_path_relative(root, shared_path);
  g_autofree char *name = g_path_get_basename(shared_path);

  for (guint i = 0; i < index->reach->len; i++) {
    SeqIndexedFile *file = index->reach->pdata[i];
    const char *job = seq_path_relative(root, file->path);

    if (has_unresolved_link(file, name))
      seq_plan_warn(self,
                    _("%s has a link that may mean %s once its parameters are given, and is not updated."),
                    job, label);
    else if (file->role == SEQ_FILE_JOB && file->error != NULL && seq_file_may_hold(file->path, name))
      seq_plan_warn(self, _("%s may link %s, but cannot be read, and so is not updated."), job, label);
  }
}

void
seq_plan_warn_of_second_counter(SeqPlan *self, SeqSequence *sequence, SeqDocument *shared,
                                const SeqFields *fields)
{
  g_autoptr(SeqFields) hints = seq_fields_new();
  g_autoptr(SeqSequence) there = SEQ_DOCUMENT_GET_CLASS(shared)->draft(shared, NULL, fields, hints);
  const char *key = there->definition->store_key;
  const char *path = seq_sequence_get_state_path(there);

  if (key != NULL && sequence->definition->store_key != NULL &&
      !g_str_equal(key, sequence->definition->store_key))
    seq_plan_warn(
        self,
        _("By itself, %s will keep its position in %s, not %s: that starts a second counter, which gives "
          "the same numbers."),
        seq_path_relative(sequence->root, shared->path),
        path != NULL ? seq_path_relative(sequence->root, path) : there->definition->store_label,
        sequence->definition->store_label);
}
