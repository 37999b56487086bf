#include "seqfile/project/kettle/seq-kettle-plan.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/format/kettle/seq-kettle-connection-private.h"
#include "seqfile/project/change/seq-plan-private.h"

/**
 * seq_project_plan_step_connection:
 * @self: a project
 * @path: (type filename): a transformation or pipeline
 * @name: the connection's name
 * @fields: those of a connection's form that are to be set; they may hold variables
 * @is_new: whether to add the connection, rather than change it
 * @cancellable: (nullable): stops the planning
 * @error: return location for an error
 *
 * Plans a connection where the file's tool keeps it: in the transformation, or in the Hop project's metadata.
 * A stored password stays as it is, and none is written.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_step_connection(SeqProject *self, const char *path, const char *name,
                                 const SeqFields *fields, gboolean is_new, GCancellable *cancellable,
                                 GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  SeqDocument *document = seq_plan_load(plan, path, error);
  g_autofree char *title =
      g_strdup_printf(is_new ? _("Add the connection “%s”") : _("Edit the connection “%s”"), name);

  if (document == NULL)
    return NULL;
  if (!seq_kettle_is_format(seq_document_get_format(document))) {
    seq_fail(error, SEQ_ERROR_WRONG_FORMAT, _("%s is no Pentaho or Hop file"), document->label);
    return NULL;
  }
  if (!seq_kettle_write_connection(SEQ_KETTLE_DOCUMENT(document), name, fields, is_new, plan->edits, error))
    return NULL;
  if (!is_new)
    seq_plan_note(plan, _("Every step that names “%s” follows. Positions in the databases stay as they are."),
                  name);
  return seq_plan_build(plan, title, error);
}
