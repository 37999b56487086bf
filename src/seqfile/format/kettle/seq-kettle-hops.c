/* Putting a step on a hop, and taking it off again. Every row keeps going where it went. */
#include <glib/gi18n-lib.h>

#include "seqfile/format/kettle/seq-kettle-edit-private.h"
#include "seqfile/format/kettle/seq-kettle-markup-private.h"
#include "seqfile/format/kettle/seq-kettle-references-private.h"

static void
redirect(SeqKettleDocument *self, const SeqKettleStep *neighbour, const SeqKettleStep *named,
         const char *name, SeqEdits *edits)
{
  g_autoptr(GArray) references = seq_kettle_find_references(self, named);

  for (guint i = 0; i < references->len; i++) {
    const SeqKettleReference *reference = &g_array_index(references, SeqKettleReference, i);

    if (reference->neighbour == neighbour)
      seq_xml_set_text(self->xml, reference->element, name, edits);
  }
}

void
seq_kettle_split_hop(SeqKettleDocument *self, const SeqKettleHop *hop, const char *name, SeqEdits *edits)
{
  const SeqElement *to = seq_element_child(hop->element, "to");
  g_autoptr(SeqMarkup) markup = seq_markup_new(self->xml, hop->element);

  seq_markup_open(markup, "hop");
  seq_markup_add(markup, "from", name);
  seq_markup_add_copy(markup, "to", to);
  seq_markup_add(markup, "enabled", hop->enabled ? "Y" : "N");
  seq_xml_set_text(self->xml, to, name, edits);
  seq_xml_insert_after(self->xml, hop->element, seq_markup_finish(markup), edits);
  redirect(self, hop->from, hop->to, name, edits);
  redirect(self, hop->to, hop->from, name, edits);
}

static const SeqKettleHop *
hop_at(GPtrArray *hops, guint position)
{
  return g_ptr_array_index(hops, position);
}

/* A step that forks can hand that job to the one before it, if that sends rows nowhere else. */
static gboolean
can_fork_earlier(const SeqKettleStep *step)
{
  return step->inputs->len == 1 && hop_at(step->inputs, 0)->from->outputs->len == 1;
}

static gboolean
check_joinable(SeqKettleDocument *self, const SeqKettleStep *step, GError **error)
{
  if (step->outputs->len > 1 && step->inputs->len > 0 && !can_fork_earlier(step))
    return seq_kettle_refuse(self, step->element, error,
                             _("“%s” sends its rows to several steps, which would get other rows without it; "
                               "rewire it in %s"),
                             step->name, self->tool->name);
  for (guint i = 0; i < step->inputs->len; i++) {
    const SeqKettleStep *from = hop_at(step->inputs, i)->from;

    for (guint j = 0; j < step->outputs->len; j++) {
      const SeqKettleStep *to = hop_at(step->outputs, j)->to;

      if (seq_kettle_find_hop(from, to) != NULL || from == to)
        return seq_kettle_refuse(
            self, step->element, error,
            _("“%s” already has a hop to “%s”, so the rows that pass “%s” would have no way; "
              "rewire it in %s"),
            from->name, to->name, step->name, self->tool->name);
    }
  }
  return TRUE;
}

static gboolean
is_going(SeqKettleDocument *self, const SeqKettleStep *step, SeqEdits *edits)
{
  const SeqFileEdit *edit = seq_edits_lookup(edits, self->parent_instance.path);
  const SeqSplice *splice = edit != NULL && step->removal < edit->splices->len
                                ? &g_array_index(edit->splices, SeqSplice, step->removal)
                                : NULL;

  return splice != NULL && splice->start <= step->element->start && splice->end >= step->element->end;
}

/* A step that the same change removes, and that is next to this one or beside it after a fork. */
static const SeqKettleStep *
find_going_nearby(SeqKettleDocument *self, const SeqKettleStep *step, SeqEdits *edits)
{
  for (guint i = 0; i < step->outputs->len; i++) {
    if (is_going(self, hop_at(step->outputs, i)->to, edits))
      return hop_at(step->outputs, i)->to;
  }
  for (guint i = 0; i < step->inputs->len; i++) {
    const SeqKettleStep *from = hop_at(step->inputs, i)->from;

    if (is_going(self, from, edits))
      return from;
    for (guint j = 0; j < from->outputs->len; j++) {
      if (is_going(self, hop_at(from->outputs, j)->to, edits))
        return hop_at(from->outputs, j)->to;
    }
  }
  return NULL;
}

/* A neighbour that names the step will name the one on its other side, if there is exactly one. */
static gboolean
hand_on_references(SeqKettleDocument *self, const SeqKettleStep *step, SeqEdits *edits, GError **error)
{
  g_autoptr(GArray) references = seq_kettle_find_references(self, step);

  for (guint i = 0; i < references->len; i++) {
    const SeqKettleReference *reference = &g_array_index(references, SeqKettleReference, i);
    gboolean is_before =
        reference->neighbour != NULL && seq_kettle_find_hop(reference->neighbour, step) != NULL;
    GPtrArray *beyond = is_before ? step->outputs : step->inputs;

    if (reference->neighbour == NULL || beyond->len != 1)
      return seq_kettle_refuse(
          self, reference->element, error,
          _("<%s> names “%s”, and no other step can take its place; change that in %s first"),
          reference->element->name, step->name, self->tool->name);
    seq_kettle_copy_content(self->xml, reference->element,
                            seq_element_child(hop_at(beyond, 0)->element, is_before ? "to" : "from"), edits);
  }
  return TRUE;
}

/* Stretches each of `kept` over `dropped`, whose `end` it takes. */
static void
join_hops(SeqKettleDocument *self, GPtrArray *kept, const SeqKettleHop *dropped, const char *end,
          SeqEdits *edits)
{
  for (guint i = 0; i < kept->len; i++) {
    const SeqKettleHop *hop = hop_at(kept, i);

    seq_kettle_copy_content(self->xml, seq_element_child(hop->element, end),
                            seq_element_child(dropped->element, end), edits);
    if (hop->enabled && !dropped->enabled)
      seq_kettle_set_child(self->xml, hop->element, "enabled", "N", edits);
  }
  seq_xml_remove(self->xml, dropped->element, edits);
}

static void
copy_sending(SeqKettleDocument *self, const SeqKettleStep *step, const SeqKettleStep *model, SeqEdits *edits)
{
  g_autofree char *custom = seq_kettle_dup_text(self->xml, model->element, "custom_distribution");

  seq_kettle_set_child(self->xml, step->element, "distribute",
                       seq_kettle_is_true(self, model->element, "distribute") ? "Y" : "N", edits);
  seq_kettle_set_child(self->xml, step->element, "custom_distribution", custom, edits);
}

static void
remove_hops(SeqKettleDocument *self, GPtrArray *hops, SeqEdits *edits)
{
  for (guint i = 0; i < hops->len; i++)
    seq_xml_remove(self->xml, hop_at(hops, i)->element, edits);
}

gboolean
seq_kettle_remove_step(SeqKettleDocument *self, const SeqKettleStep *step, SeqEdits *edits, GError **error)
{
  const SeqKettleStep *nearby = find_going_nearby(self, step, edits);

  if (nearby != NULL)
    return seq_kettle_refuse(self, step->element, error,
                             _("the hops of “%s” and “%s” meet; remove these steps one at a time"),
                             nearby->name, step->name);
  if (!check_joinable(self, step, error) || !hand_on_references(self, step, edits, error))
    return FALSE;
  if (step->inputs->len == 0 || step->outputs->len == 0) {
    remove_hops(self, step->inputs, edits);
    remove_hops(self, step->outputs, edits);
  } else if (step->outputs->len == 1) {
    join_hops(self, step->inputs, hop_at(step->outputs, 0), "to", edits);
  } else {
    join_hops(self, step->outputs, hop_at(step->inputs, 0), "from", edits);
    copy_sending(self, hop_at(step->inputs, 0)->from, step, edits);
  }
  seq_xml_remove(self->xml, step->element, edits);
  ((SeqKettleStep *)step)->removal = seq_edits_lookup(edits, self->parent_instance.path)->splices->len - 1;
  return TRUE;
}
