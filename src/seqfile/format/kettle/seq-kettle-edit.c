#include "seqfile/format/kettle/seq-kettle-edit-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/format/diagram/seq-diagram-private.h"
#include "seqfile/format/kettle/seq-kettle-markup-private.h"
#include "seqfile/format/kettle/seq-kettle-references-private.h"
#include "seqfile/format/kettle/seq-kettle-step-private.h"
#include "seqfile/format/kettle/seq-kettle-texts-private.h"
#include "seqfile/format/xml/seq-xml-edit-private.h"

/* Between the steps of a tidy transformation. */
#define SPACING 96

/* NULL if `fields` do not decide it. */
static const char *
get_text(const SeqStepSetting *setting, const SeqFields *fields)
{
  const char *kind = seq_fields_get(fields, SEQ_FIELD_KIND);

  if (setting->key != NULL)
    return seq_fields_get(fields, setting->key);
  if (kind == NULL)
    return NULL;
  return g_str_equal(kind, setting->initial) ? "Y" : "N";
}

static void
add_keys(SeqMarkup *markup, char **names)
{
  for (; *names != NULL; names++) {
    seq_markup_open(markup, "field");
    seq_markup_add(markup, "name", *names);
    seq_markup_close(markup);
  }
}

static void
add_settings(SeqMarkup *markup, const SeqStepType *type, const SeqFields *fields)
{
  g_auto(GStrv) keys = seq_kettle_split_keys(seq_fields_get(fields, SEQ_FIELD_KEYS));

  for (const SeqStepSetting *setting = type->settings; setting->element != NULL; setting++) {
    const char *text = get_text(setting, fields);

    seq_markup_add(markup, setting->element, text != NULL ? text : setting->initial);
  }
  if (type->keys != NULL) {
    seq_markup_open(markup, type->keys);
    add_keys(markup, keys);
    seq_markup_close(markup);
  }
}

static void
add_frame(SeqMarkup *markup)
{
  seq_markup_add(markup, "description", NULL);
  seq_markup_add(markup, "distribute", "Y");
  seq_markup_add(markup, "custom_distribution", NULL);
  seq_markup_add(markup, "copies", "1");
  seq_markup_open(markup, "partitioning");
  seq_markup_add(markup, "method", "none");
  seq_markup_add(markup, "schema_name", NULL);
  seq_markup_close(markup);
}

static const SeqElement *
find_step_place(SeqKettleDocument *self)
{
  const SeqElement *root = seq_xml_get_root(self->xml);

  if (self->steps->len > 0)
    return ((const SeqKettleStep *)g_ptr_array_index(self->steps, self->steps->len - 1))->element;
  return seq_element_child(root, seq_element_child(root, "order") != NULL ? "order" : "info");
}

gboolean
seq_kettle_add_step(SeqKettleDocument *self, const SeqFields *fields, int x, int y, SeqEdits *edits,
                    GError **error)
{
  const SeqStepType *type = seq_step_type_find(seq_fields_get(fields, SEQ_FIELD_STEP_TYPE));
  const SeqElement *sibling = find_step_place(self);
  g_autoptr(SeqMarkup) markup = NULL;

  if (sibling == NULL)
    return seq_kettle_refuse(self, seq_xml_get_root(self->xml), error,
                             _("the file has no <info>, so %s cannot open it; save it there first"),
                             self->tool->name);
  markup = seq_markup_new(self->xml, sibling);
  seq_markup_open(markup, self->tool->step);
  seq_markup_add(markup, "name", seq_fields_get(fields, SEQ_FIELD_ID));
  seq_markup_add(markup, "type", type->type);
  add_frame(markup);
  add_settings(markup, type, fields);
  seq_markup_add(markup, self->tool->is_hop ? "attributes" : "cluster_schema", NULL);
  seq_markup_open(markup, "GUI");
  seq_markup_add_number(markup, "xloc", MAX(x, 0));
  seq_markup_add_number(markup, "yloc", MAX(y, 0));
  if (!self->tool->is_hop)
    seq_markup_add(markup, "draw", "Y");
  seq_xml_insert_after(self->xml, sibling, seq_markup_finish(markup), edits);
  return TRUE;
}

/* Keeps the fields that stay as they are. */
static void
set_keys(SeqKettleDocument *self, const SeqElement *step, const char *list_name, const char *keys,
         SeqEdits *edits)
{
  g_auto(GStrv) names = seq_kettle_split_keys(keys);
  const SeqElement *list = seq_element_child(step, list_name);
  const SeqElement *type = seq_element_child(step, "type");
  const SeqElement *last = NULL;
  g_autoptr(SeqMarkup) markup = NULL;
  char **rest = names;

  for (const SeqElement *field = seq_element_child(list, "field"); field != NULL;
       field = seq_element_next(field, "field")) {
    if (*rest != NULL)
      seq_kettle_set_child(self->xml, field, "name", *rest++, edits);
    else
      seq_xml_remove(self->xml, field, edits);
    last = field;
  }
  if (*rest == NULL)
    return;
  markup = seq_markup_new(self->xml, last != NULL ? last : type);
  if (last == NULL)
    seq_markup_open(markup, list_name);
  add_keys(markup, rest);
  if (last == NULL && list != NULL)
    seq_xml_replace(self->xml, list, seq_markup_finish(markup), edits);
  else
    seq_xml_insert_after(self->xml, last != NULL ? last : type, seq_markup_finish(markup), edits);
}

static void
set_settings(SeqKettleDocument *self, const SeqKettleStep *step, const SeqFields *changes, SeqEdits *edits)
{
  const SeqStepType *type = seq_step_type_find(step->type);

  for (const SeqStepSetting *setting = type->settings; setting->element != NULL; setting++) {
    const char *text = get_text(setting, changes);

    if (text != NULL)
      seq_kettle_set_child(self->xml, step->element, setting->element, text, edits);
  }
  if (type->keys != NULL && seq_fields_get(changes, SEQ_FIELD_KEYS) != NULL)
    set_keys(self, step->element, type->keys, seq_fields_get(changes, SEQ_FIELD_KEYS), edits);
}

/* Also in those whose other end is missing. */
static void
rename_in_hops(SeqKettleDocument *self, const SeqKettleStep *step, const char *name, SeqEdits *edits)
{
  const SeqElement *order = seq_element_child(seq_xml_get_root(self->xml), "order");
  g_autoptr(GPtrArray) elements = seq_kettle_find_text(self, step->name);

  for (guint i = 0; order != NULL && i < elements->len; i++) {
    const SeqElement *end = elements->pdata[i];

    if (seq_element_parent(seq_element_parent(end)) == order &&
        (seq_element_is(end, "from") || seq_element_is(end, "to")))
      seq_xml_set_text(self->xml, end, name, edits);
  }
}

static void
rename_step(SeqKettleDocument *self, const SeqKettleStep *step, const char *name, SeqEdits *edits)
{
  g_autoptr(GArray) references = seq_kettle_find_references(self, step);

  seq_kettle_set_child(self->xml, step->element, "name", name, edits);
  if (seq_kettle_find_step(self, step->name) == step)
    rename_in_hops(self, step, name, edits);
  for (guint i = 0; i < references->len; i++)
    seq_xml_set_text(self->xml, g_array_index(references, SeqKettleReference, i).element, name, edits);
}

gboolean
seq_kettle_set(SeqDocument *document, SeqSequence *sequence, const SeqFields *changes, SeqEdits *edits,
               GError **error)
{
  SeqKettleDocument *self = SEQ_KETTLE_DOCUMENT(document);
  const SeqKettleStep *step = seq_kettle_get_step(self, sequence);

  if (seq_fields_is_filled(changes, SEQ_FIELD_ID))
    rename_step(self, step, seq_fields_get(changes, SEQ_FIELD_ID), edits);
  set_settings(self, step, changes, edits);
  return TRUE;
}

static int
find_bottom(SeqKettleDocument *self)
{
  int bottom = 0;

  for (guint i = 0; i < self->steps->len; i++) {
    const SeqKettleStep *step = g_ptr_array_index(self->steps, i);
    g_autofree char *y = seq_kettle_dup_text(self->xml, step->element, "GUI/yloc");

    bottom = MAX(bottom, seq_diagram_parse_coordinate(y, 0));
  }
  return bottom;
}

gboolean
seq_kettle_add(SeqDocument *document, const SeqFields *fields, SeqEdits *edits, GError **error)
{
  SeqKettleDocument *self = SEQ_KETTLE_DOCUMENT(document);
  const SeqKettleStep *group_by = seq_kettle_find_step(self, seq_fields_get(fields, SEQ_FIELD_ID));
  g_autoptr(SeqFields) settings = NULL;

  if (group_by == NULL)
    return seq_kettle_add_step(self, fields, SPACING, find_bottom(self) + SPACING, edits, error);
  settings = seq_fields_copy(fields);
  seq_fields_set(settings, SEQ_FIELD_KEYS, NULL);
  set_settings(self, group_by, settings, edits);
  return TRUE;
}

gboolean
seq_kettle_remove(SeqDocument *document, SeqSequence *sequence, SeqEdits *edits, GError **error)
{
  SeqKettleDocument *self = SEQ_KETTLE_DOCUMENT(document);
  const SeqKettleStep *step = seq_kettle_get_step(self, sequence);

  if (!g_str_equal(step->type, SEQ_STEP_GROUP_BY))
    return seq_kettle_remove_step(self, step, edits, error);
  seq_kettle_set_child(self->xml, step->element, "add_linenr", "N", edits);
  return TRUE;
}
