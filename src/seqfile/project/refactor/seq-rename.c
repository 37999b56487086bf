#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error.h"
#include "seqfile/format/seq-sequence-private.h"
#include "seqfile/project/edit/seq-edit.h"
#include "seqfile/project/refactor/seq-refactor.h"

/**
 * seq_project_plan_rename:
 * @self: a project
 * @sequence: a sequence; a link renames its shared file's, for every job
 * @name: the new name
 * @cancellable: (nullable): stops the planning
 * @error: return location for an error
 *
 * Changes the name and every call by name, and no id, file or position.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_rename(SeqProject *self, SeqSequence *sequence, const char *name, GCancellable *cancellable,
                        GError **error)
{
  g_autoptr(SeqFields) fields = seq_fields_new();

  if (name[strspn(name, " \t\r\n")] == '\0') {
    seq_sequence_fail(sequence, error, SEQ_ERROR_INVALID, _("the new name is empty"));
    return NULL;
  }
  seq_fields_set(fields, SEQ_FIELD_NAME, name);
  return seq_project_plan_set(self, sequence, fields, cancellable, error);
}
