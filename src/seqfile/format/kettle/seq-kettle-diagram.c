/* Steps, hops and notes for the canvas. */
#include <glib/gi18n-lib.h>

#include "seqfile/format/diagram/seq-diagram-ops-private.h"
#include "seqfile/format/kettle/seq-kettle-edit-private.h"
#include "seqfile/format/kettle/seq-kettle-markup-private.h"
#include "seqfile/format/kettle/seq-kettle-step-private.h"
#include "seqfile/format/xml/seq-xml-edit-private.h"

static int
read_number(SeqKettleDocument *self, const SeqElement *parent, const char *name, int fallback)
{
  g_autofree char *text = seq_xml_dup_text(self->xml, seq_element_child(parent, name));

  return seq_diagram_parse_coordinate(text, fallback);
}

static void
add_step(SeqDiagram *diagram, SeqKettleDocument *self, const SeqKettleStep *step)
{
  SeqNode *node = seq_diagram_add_node(diagram, step->name, NULL, step->type, step, step->element->start);
  g_autofree char *x = seq_kettle_dup_text(self->xml, step->element, "GUI/xloc");
  g_autofree char *y = seq_kettle_dup_text(self->xml, step->element, "GUI/yloc");
  gboolean is_hidden = !self->tool->is_hop && seq_kettle_find(step->element, "GUI/draw") != NULL &&
                       !seq_kettle_is_true(self, step->element, "GUI/draw");

  if (!is_hidden)
    seq_node_place(node, x, y);
  if (seq_kettle_step_is_idle(step) || (is_hidden && step->inputs->len + step->outputs->len == 0))
    node->flags |= SEQ_NODE_DISABLED;
  if (step->sequence == NULL)
    return;
  seq_node_add_sequence(node, step->sequence);
  if (!g_str_equal(step->type, SEQ_STEP_GROUP_BY))
    node->flags |= SEQ_NODE_DETACHABLE;
}

static void
add_note(SeqDiagram *diagram, SeqKettleDocument *self, const SeqElement *element)
{
  static const char *const parts[] = { "backgroundcolorred", "backgroundcolorgreen", "backgroundcolorblue" };
  g_autofree char *text = seq_kettle_dup_text(self->xml, element, "note");
  SeqNote *note = seq_diagram_add_note(diagram, text);

  note->x = read_number(self, element, "xloc", 0);
  note->y = read_number(self, element, "yloc", 0);
  note->width = read_number(self, element, "width", 0);
  note->height = read_number(self, element, "heigth", read_number(self, element, "height", 0));
  note->color = 0;
  for (guint i = 0; i < G_N_ELEMENTS(parts) && note->color >= 0; i++) {
    int part = read_number(self, element, parts[i], -1);

    note->color = part >= 0 && part <= 0xff ? note->color << 8 | part : -1;
  }
}

static void
read_diagram(SeqDiagram *diagram)
{
  SeqKettleDocument *self = SEQ_KETTLE_DOCUMENT(diagram->document);

  for (guint i = 0; i < self->steps->len; i++)
    add_step(diagram, self, g_ptr_array_index(self->steps, i));
  for (guint i = 0; i < self->hops->len; i++) {
    const SeqKettleHop *hop = g_ptr_array_index(self->hops, i);
    SeqEdge *edge =
        seq_diagram_add_edge(diagram, NULL, hop->from->name, 0, hop->to->name, 0, hop, hop->element->start);

    edge->disabled = !hop->enabled;
  }
  for (const SeqElement *note = seq_kettle_find(seq_xml_get_root(self->xml), "notepads/notepad");
       note != NULL; note = seq_element_next(note, "notepad"))
    add_note(diagram, self, note);
}

static void
list_code(SeqDiagram *diagram, const SeqNode *node, GPtrArray *pieces)
{
  seq_node_code_add_settings(pieces, diagram, ((const SeqKettleStep *)node->element)->element);
}

/* The tools cannot show what lies left of or above the origin. */
static gboolean
move(SeqDiagram *diagram, const SeqNode *node, int x, int y, SeqEdits *edits, GError **error)
{
  SeqKettleDocument *self = SEQ_KETTLE_DOCUMENT(diagram->document);
  const SeqElement *step = ((const SeqKettleStep *)node->element)->element;
  const SeqElement *layout = seq_element_child(step, "GUI");
  g_autofree char *left = g_strdup_printf("%d", MAX(x, 0));
  g_autofree char *top = g_strdup_printf("%d", MAX(y, 0));
  g_autoptr(SeqMarkup) markup = NULL;

  if (seq_element_child(layout, "draw") != NULL && (node->flags & SEQ_NODE_UNPLACED) && !self->tool->is_hop &&
      !seq_kettle_is_true(self, layout, "draw"))
    return seq_kettle_refuse(self, step, error, _("“%s” is hidden from the canvas; show it in %s first"),
                             node->id, self->tool->name);
  if (layout != NULL && layout->descendants > 0) {
    seq_kettle_set_child(self->xml, layout, "xloc", left, edits);
    seq_kettle_set_child(self->xml, layout, "yloc", top, edits);
    return TRUE;
  }
  markup = seq_markup_new(self->xml, step->descendants > 0 ? step + 1 : step);
  seq_markup_open(markup, "GUI");
  seq_markup_add(markup, "xloc", left);
  seq_markup_add(markup, "yloc", top);
  if (!self->tool->is_hop)
    seq_markup_add(markup, "draw", "Y");
  if (layout != NULL)
    seq_xml_replace(self->xml, layout, seq_markup_finish(markup), edits);
  else
    seq_xml_append_child(self->xml, step, seq_markup_finish(markup), edits);
  return TRUE;
}

static gboolean
insert(SeqDiagram *diagram, const SeqEdge *edge, const SeqFields *fields, int x, int y, SeqEdits *edits,
       GError **error)
{
  SeqKettleDocument *self = SEQ_KETTLE_DOCUMENT(diagram->document);
  const SeqKettleHop *hop = edge->element;
  const char *name = seq_fields_get(fields, SEQ_FIELD_ID);

  if (seq_kettle_find_step(self, name) != NULL)
    return seq_kettle_refuse(self, hop->element, error,
                             _("another step is called “%s”; choose a different name"), name);
  seq_kettle_split_hop(self, hop, name, edits);
  return seq_kettle_add_step(self, fields, x, y, edits, error);
}

static gboolean
detach(SeqDiagram *diagram, const SeqNode *node, SeqEdits *edits, GError **error)
{
  return seq_kettle_remove_step(SEQ_KETTLE_DOCUMENT(diagram->document), node->element, edits, error);
}

const SeqDiagramOps seq_kettle_diagram_ops = {
  .node_width = 80,
  .node_height = 48,
  .read = read_diagram,
  .list_code = list_code,
  .move = move,
  .insert = insert,
  .detach = detach,
};
