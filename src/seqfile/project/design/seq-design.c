/* Detaching and arranging, and what all design operations share. */
#include "seqfile/project/design/seq-design-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/project/edit/seq-review-private.h"

gboolean
seq_design_open(SeqDesign *self, SeqProject *project, const char *path, GCancellable *cancellable,
                GError **error)
{
  SeqDocument *document;

  self->plan = seq_plan_new(project, cancellable);
  document = seq_plan_load(self->plan, path, error);
  self->diagram = document != NULL ? seq_diagram_new(document, error) : NULL;
  if (self->diagram == NULL)
    return FALSE;
  self->ops = seq_diagram_get_ops(self->diagram);
  return TRUE;
}

void
seq_design_clear(SeqDesign *self)
{
  g_clear_object(&self->diagram);
  g_clear_pointer(&self->plan, seq_plan_free);
}

/**
 * seq_project_plan_detach:
 * @self: a project
 * @job_path: a graph or transformation
 * @node: the id of a numbering step
 * @cancellable: (nullable): stops the planning
 * @error: why it cannot be done
 *
 * Plans to remove the step and join its edges. A sequence that it draws from stays.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_detach(SeqProject *self, const char *job_path, const char *node, GCancellable *cancellable,
                        GError **error)
{
  g_auto(SeqDesign) design = { NULL };
  g_autofree char *title = NULL;
  const SeqNode *step;

  if (!seq_design_open(&design, self, job_path, cancellable, error) ||
      (step = seq_diagram_find_node(design.diagram, node, error)) == NULL)
    return NULL;
  if (!(step->flags & SEQ_NODE_DETACHABLE)) {
    seq_diagram_fail(
        design.diagram, step->line, error, SEQ_ERROR_REFUSED,
        _("“%s” is not just a numbering step, so removing it would change more than the numbers. "
          "Edit it in the tool that made it."),
        step->name);
    return NULL;
  }
  if (!design.ops->detach(design.diagram, step, design.plan->edits, error))
    return NULL;
  /* A step that is a sequence goes as one that is removed. */
  if (design.ops->insert != NULL && !seq_plan_review(design.plan, (SeqSequence **)step->sequences->pdata,
                                                     step->sequences->len, NULL, error))
    return NULL;
  title = g_strdup_printf(_("Detach “%s”"), step->name);
  return seq_plan_finish(design.plan, SEQ_GUARD_EDIT, title, error);
}

static gboolean
move_node(SeqDesign *design, const SeqNode *node, int dx, int dy, GError **error)
{
  gint64 x = (gint64)node->x + dx;
  gint64 y = (gint64)node->y + dy;

  if (ABS(x) > SEQ_DIAGRAM_EXTENT || ABS(y) > SEQ_DIAGRAM_EXTENT)
    return seq_diagram_fail(design->diagram, node->line, error, SEQ_ERROR_LIMIT,
                            _("“%s” would lie more than %d from the origin. Move it less far."), node->name,
                            SEQ_DIAGRAM_EXTENT);
  return design->ops->move(design->diagram, node, (int)x, (int)y, design->plan->edits, error);
}

/**
 * seq_project_plan_arrange:
 * @self: a project
 * @job_path: a graph or transformation
 * @nodes: (array zero-terminated=1): ids
 * @dx: how far to the right, in the file's units
 * @dy: how far down
 * @cancellable: (nullable): stops the planning
 * @error: why it cannot be done
 *
 * Plans to move nodes. Those without a place get the one that they are shown at, so that they stay there.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_arrange(SeqProject *self, const char *job_path, const char *const *nodes, int dx, int dy,
                         GCancellable *cancellable, GError **error)
{
  g_auto(SeqDesign) design = { NULL };
  g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
  g_autofree char *title = NULL;
  guint count;

  if (!seq_design_open(&design, self, job_path, cancellable, error))
    return NULL;
  for (; *nodes != NULL; nodes++) {
    const SeqNode *node = seq_diagram_find_node(design.diagram, *nodes, error);

    if (node == NULL)
      return NULL;
    g_hash_table_add(chosen, (gpointer)node);
  }
  for (guint i = 0; i < design.diagram->nodes->len; i++) {
    const SeqNode *node = seq_diagram_node_at(design.diagram, i);

    if (g_hash_table_contains(chosen, node)) {
      if (!move_node(&design, node, dx, dy, error))
        return NULL;
    } else if (node->flags & SEQ_NODE_UNPLACED) {
      move_node(&design, node, 0, 0, NULL); /* one that its format keeps off the canvas stays off it */
    }
  }
  count = g_hash_table_size(chosen);
  title = g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Move %u node", "Move %u nodes", count), count);
  return seq_plan_build(design.plan, title, error);
}
